// Runs natively, and answers each scene on its input with a level, or with no bytes and an error.
#include "tests/windows/wire.hpp"

int main() {
  using namespace warren;
  test::Receiver receive(stdin);
  test::Sender send(stdout);
  while (std::ungetc(std::getchar(), stdin) != EOF) {
    Scene scene;
    CompileSettings settings;
    receive(scene, settings);
    Result<Compilation> result = compile(scene, settings);
    Compilation compilation = result ? std::move(*result) : Compilation{};
    Error error = result.error();
    send(compilation, error);
  }
}
