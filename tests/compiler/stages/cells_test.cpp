// Space is cut where the two sides see different things, and nowhere else.
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"

namespace warren::test {
namespace {

/// Rooms of 4 m in a square, each with a doorway at a random place to its east and its south.
std::vector<Boundsd> roomsAndDoorways(Random& random, int side) {
  std::vector<Boundsd> boxes;
  for (int index = 0; index < side * side; ++index) {
    const auto [row, column] = std::div(index, side);
    const Vec3d at{4.25 * row, 0, 4.25 * column};
    const double along = 0.25 * (1 + random.below(10));
    boxes.push_back({at, at + Vec3d{4, 3, 4}});
    if (row + 1 < side) boxes.push_back({at + Vec3d{4, 0, along}, at + Vec3d{4.25, 2, along + 1}});
    if (column + 1 < side)
      boxes.push_back({at + Vec3d{along, 0, 4}, at + Vec3d{along + 1, 2, 4.25}});
  }
  return boxes;
}

TEST_CASE("an empty room is about one cell, however finely it is scanned") {
  Random random(1);
  const Compiled compiled(scannedRoom(random, 20).scene);
  CHECK(compiled.level.info().sealed);
  const Level& level = compiled.level;
  CHECK(level.info().cells <= 5);
  CHECK(level.cell(level.locate({3, 1.5F, 3})).volume == Approx(108).epsilon(0.02));
}

TEST_CASE("rooms are cells, though the planes of far jambs run through them") {
  Random random(GENERATE(1U, 2U));
  constexpr int kSide = 3;
  const std::vector<Boundsd> boxes = roomsAndDoorways(random, kSide);
  const Compiled compiled(SceneBuilder().rooms(boxes).scene);
  std::set<uint32_t> all;
  size_t parts = 0;
  for (const Boundsd& room : boxes) {
    if (room.size().y < 3) continue;
    std::set<uint32_t> cells;
    for (int trial = 0; trial < 50; ++trial)
      cells.insert(compiled.level.locate(Vec3(random.inside(room.grown(-0.1)))));
    all.insert(cells.begin(), cells.end());
    parts += cells.size();
  }
  CHECK(all.size() == parts);  // no cell lies in two rooms
  CHECK(parts <= kSide * kSide + 2);
}

TEST_CASE("a budget is about how many cells there are") {
  const uint32_t budget = GENERATE(1U, 10U, 100U);
  const Compiled compiled(pillarHall(100).scene, {.cellBudget = budget, .autoDetail = false});
  CHECK(compiled.level.info().cells == budget);
}

}  // namespace
}  // namespace warren::test
