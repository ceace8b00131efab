// Objects by name, their bounds, and a point in each cell.
#include "tests/runtime/visibility/house.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {

TEST_CASE("an object is found by name, and has its bounds whatever the contents") {
  constexpr Boundsd kBarrier{{1, 0, 1}, {2, 1, 3}};
  constexpr Boundsd kCrate{{5, 0, 1}, {6, 2, 2}};
  SceneBuilder builder = twoRooms();
  builder.object("thing", SurfaceKind::Clip).block(kBarrier).object("thing").block(kCrate);
  const auto contents =
      GENERATE(LevelContents::All, LevelContents::Visibility, LevelContents::Collision);
  const Compiled compiled(builder.scene, {.contents = contents});
  const Level& level = compiled.level;
  CHECK(level.findObject("thing") == 1);
  CHECK(level.findObject("thing", 2) == 2);
  CHECK(level.findObject("Thing") == kNone);
  for (const auto& [object, box] : {std::pair(1U, kBarrier), std::pair(2U, kCrate)}) {
    CHECK(level.objectBounds(object).min == Vec3(box.min));
    CHECK(level.objectBounds(object).max == Vec3(box.max));
  }
  CHECK(level.objectBounds(kNone).empty());
}

TEST_CASE("each cell that holds a random point gives a point of its own") {
  House house(GENERATE(range(0U, 4U)));
  for (int sample = 0; sample < 100; ++sample)
    if (const uint32_t cell = house.level.locate(house.inARoom()); cell != kNone)
      REQUIRE(house.level.locate(house.level.pointInCell(cell).value()) == cell);
  CHECK_FALSE(house.level.pointInCell(kNone));
}

TEST_CASE("a cell's point keeps clear of a prop in its middle") {
  SceneBuilder builder = SceneBuilder().rooms({{{0, 0, 0}, {6, 4, 6}}});
  builder.object("statue", SurfaceKind::Detail).block({{2, 0.5, 2}, {4, 3.5, 4}});
  const Compiled compiled(builder.scene);
  const Vec3 point = compiled.level.pointInCell(compiled.level.locate({1, 1, 1})).value();
  CHECK_FALSE(overlaps(compiled.level, Shape::sphere(0.25F), point));
  CHECK(compiled.level.locate(point) != kNone);
}

}  // namespace warren::test
