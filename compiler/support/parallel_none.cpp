// One thread alone, for WebAssembly, whose threads a page gets only with special server headers.
#include <algorithm>
#include <utility>

#include "compiler/support/parallel.hpp"

namespace warren {

void runOnThreads(uint32_t /*threads*/, Task work) { work(); }

uint32_t threadCount() { return 1; }

uint32_t threadIndex() { return 0; }

void runSideBySide(Task first, Task second) {
  first();
  second();
}

// An engine optimises a hot function while it runs, but only a later call gets the better code. So
// the body is called many times, and is kept from being inlined into one long call.
[[gnu::noinline]] void forEachRun(uint32_t count, Callback<void(uint32_t, uint32_t)> body) {
  constexpr uint32_t kRuns = 256;
  const uint32_t length = count / kRuns + 1;
  for (uint32_t first = 0; first < count;) {
    const uint32_t end = first + std::min(length, count - first);
    body(std::exchange(first, end), end);
  }
}

}  // namespace warren
