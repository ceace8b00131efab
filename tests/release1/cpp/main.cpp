// A program written against the C++ headers of release 1.
#include <cstdio>

#include "check.hpp"

namespace release1 {
namespace {

int checks = 0;
int failures = 0;

}  // namespace

void check(bool holds, const char* condition, const char* file, int line) {
  ++checks;
  if (holds) return;
  ++failures;
  std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
}

}  // namespace release1

int main() {
  release1::checkGeometry();
  release1::checkLevel();
  release1::checkCollision();
  release1::checkCharacter();
  release1::checkVisibility();
  release1::checkCompile();
  release1::checkImport();
  std::printf("%d of %d checks failed\n", release1::failures, release1::checks);
  return release1::failures == 0 ? 0 : 1;
}
