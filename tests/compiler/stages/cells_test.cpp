// Space is cut where the two sides see different things, and nowhere else.
#include <set>

#include "runtime/level/level_data.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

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

/// Counts the pairs of rooms that share a cell, among some that each have one copy at every offset.
size_t roomsSharingCells(const Level& level, std::span<const Boundsd> boxes,
                         std::span<const Vec3d> offsets) {
  std::multiset<uint32_t> cells;
  for (const Vec3d offset : offsets)
    for (const Boundsd& room : boxes)
      if (room.size().y >= 3) cells.insert(level.locate(Vec3(room.centre() + offset)));
  REQUIRE(!cells.contains(kNone));
  return cells.size() - std::set(cells.begin(), cells.end()).size();
}

TEST_CASE("the rooms of a house keep their cells in the middle of wide hills") {
  Random random(1);
  const std::vector<Boundsd> boxes = roomsAndDoorways(random, 4);
  SceneBuilder builder;
  builder.rooms(boxes).object("hills");
  addGrid(builder, 40, 40, [](int row, int column) {
    return Vec3d{25.0 * column - 500, 9 * std::sin(row) * std::sin(column) - 10, 25.0 * row - 500};
  });
  const Compiled compiled(builder.scene, {.seeds = {{2, 1, 2}, {100, 5, 100}}});
  CHECK(roomsSharingCells(compiled.level, boxes, std::array{Vec3d{}}) <= 2);
}

TEST_CASE("a room among thousands gets the cell and the view that it would alone", "[long]") {
  constexpr int kSide = 57;
  const std::vector<Boundsd> boxes = {kWestRoom, kEastRoom, {{4, 0, 0}, {4.2, 2, 1}}};
  SceneBuilder builder;
  std::vector<Vec3d> offsets;
  for (int index = 0; index < kSide * kSide; ++index) {
    const auto [row, column] = std::div(index, kSide);
    offsets.push_back({9.0 * row, 0, 5.0 * column});
    builder.place(Mat4d::translation(offsets.back())).rooms(boxes);
  }
  const Compiled many(builder.scene);
  const Compiled alone(SceneBuilder().rooms(boxes).scene);
  // Rooms are told apart by a few lines, which now and then all pass the doorway.
  CHECK(roomsSharingCells(many.level, boxes, offsets) < offsets.size() / 50);
  const Vec3 eye{1, 1.5F, 3};
  const Vec3 last(offsets.back());
  CHECK(listedFrom(many.level, eye + last).size() <= alone.level.info().triangles);
  CHECK(listedBy(many.level, camera(eye + last, last)).size() <=
        2 * listedBy(alone.level, camera(eye, {})).size());
  // A table of cells by cells would take eight times this by itself.
  const auto cells = double(many.level.info().cells);
  const LevelData& data = dataOf(many.level);
  CHECK(double(data.pvsBlocks.size_bytes() + data.pvsCellWords.size_bytes() +
               data.pvsClusterWords.size_bytes()) < cells * cells / 8 / 8);
}

TEST_CASE("a budget is about how many cells there are") {
  const uint32_t budget = GENERATE(1U, 10U, 100U);
  const Compiled compiled(pillarHall(100).scene, {.cellBudget = budget, .autoDetail = false});
  CHECK(compiled.level.info().cells == budget);
}

}  // namespace
}  // namespace warren::test
