// compile() outlives a failed allocation in any stage. This is a program of its own, since it
// replaces operator new.
#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "tests/support/layouts.hpp"

namespace {
std::atomic<bool> failsNext = false;
}

// Inlined, these would look to GCC like a mismatched pair.
[[gnu::noinline]] void* operator new(size_t size) {
  if (failsNext.exchange(false)) throw std::bad_alloc();
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}

int main() {
  const warren::Scene scene = warren::test::everyFeatureAndYard();
  const warren::test::Compiled whole(scene);
  int faults = whole.output.report.stages.empty() ? 1 : 0;
  for (const warren::StageTime& failing : whole.output.report.stages) {
    const auto result = warren::compile(scene, {}, [&](std::string_view stage, double done) {
      if (stage == failing.name && done == 0) failsNext = true;
      return true;
    });
    std::printf("%s: %s\n", failing.name.c_str(),
                result ? "no error" : result.error().message.c_str());
    faults += result || result.error().code != warren::ErrorCode::OutOfMemory ||
              result.error().message.find(failing.name) == std::string::npos;
  }
  return faults;
}
