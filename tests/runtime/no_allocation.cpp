// Queries allocate nothing. This is a program of its own, since it replaces operator new.
#include <cstdio>
#include <cstdlib>

#include "tests/support/every_query.hpp"
#include "warren/warren.hpp"

namespace {
size_t allocations = 0;
}

void* operator new(size_t size) {
  ++allocations;
  return std::malloc(size);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }

int main(int argc, char** argv) {
  const auto level = warren::Level::open(argc == 2 ? argv[1] : "");
  if (!level) return 1;
  allocations = 0;
  const warren::VisibleSet set(*level);
  const warren::SoundListener listener(*level);
  const warren::Parts parts(*level);
  const size_t forBuffers = allocations;
  allocations = 0;
  warren::test::askEveryQuery(*level);
  std::printf("%zu allocations, of which making the buffers takes %zu\n", allocations, forBuffers);
  return forBuffers > 0 && allocations == forBuffers ? 0 : 1;
}
