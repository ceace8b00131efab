// Standard input and output lead to the compiler, so Catch2 reports on standard error.
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

#include <iostream>

#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>

int main(int argc, char** argv) {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  std::cout.rdbuf(std::cerr.rdbuf());
  return Catch::Session().run(argc, argv);
}
#endif
