// One thread alone, for WebAssembly, whose threads a page gets only with special server headers.
#include "compiler/support/parallel.hpp"

namespace warren {

void runOnThreads(uint32_t /*threads*/, Task work) { work(); }

uint32_t threadCount() { return 1; }

uint32_t threadIndex() { return 0; }

void runSideBySide(Task first, Task second) {
  first();
  second();
}

void forEachRun(uint32_t count, Callback<void(uint32_t, uint32_t)> body) {
  if (count > 0) body(0, count);
}

}  // namespace warren
