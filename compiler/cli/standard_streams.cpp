#include "compiler/cli/standard_streams.hpp"

#include <ios>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#endif

namespace warren {

void prepareStandardStreams() {
#ifdef _WIN32
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The console outlives the tool, so it gets its code page back.
  static const UINT codePage = GetConsoleOutputCP();
  std::atexit([] { SetConsoleOutputCP(codePage); });
  SetConsoleOutputCP(CP_UTF8);
#endif
  std::ios::sync_with_stdio(false);  // Only then does std::cin tell an error from the end.
}

}  // namespace warren
