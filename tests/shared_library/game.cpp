// A C++ program that has the runtime as a shared library. Usage: game LEVEL
#include <cstdio>

#include "tests/support/every_query.hpp"
#include "warren/warren.hpp"

int main(int argc, char** argv) {
  using namespace warren;
  int status = 0;
  auto expect = [&](bool holds, const char* what) {
    std::printf("%s: %s\n", holds ? "passed" : "FAILED", what);
    if (!holds) status = 1;
  };

  const auto missing = Level::open("missing.wrn");
  expect(!missing && missing.error().message.ends_with("No such file or directory"),
         "an error's text leaves the library");

  auto opened = Level::open(argc == 2 ? argv[1] : "");
  if (!opened) return 1;
  const Collider collider(*opened);
  const Level level = *std::move(opened);
  expect(castRay(collider, {2, 1, 2}, {2, 5, 2}).value().t == 0.5F,
         "a collider made here follows a level moved there");
  expect(test::askEveryQuery(level) > 0, "every query runs");
  return status;
}
