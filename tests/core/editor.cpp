// Compiles two rooms on two threads, and fails unless the level is what was drawn.
#include "tests/support/layouts.hpp"

int main() {
  const warren::test::Compiled compiled(warren::test::everyFeature(), {.threads = 2});
  const warren::Level& level = compiled.level;
  const uint32_t west = level.locate({2, 1, 2});
  const uint32_t east = level.locate({7, 2, 2});
  const bool hasWall = level.locate({4.1F, 1, 0.5F}) == warren::kNone;
  return level.info().sealed && hasWall && west != east && level.areConnected(west, east) ? 0 : 1;
}
