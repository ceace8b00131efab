// What games do to a level in passing: move it, reload it, overwrite its file, and ask about kNone.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/temp_folder.hpp"

namespace warren::test {
namespace {

static_assert(std::is_nothrow_move_constructible_v<Level> &&
              std::is_nothrow_move_assignable_v<Level>);

float ceilingOf(const Collider& collider) {
  return castRay(collider, {2, 1, 2}, {2, 9, 2}).value().point.y;
}

TEST_CASE("colliders, movers and visible sets follow a level that is moved") {
  const Compiled compiled(twoRooms().scene);
  auto first = std::make_unique<Level>(*Level::view(compiled.output.level));
  const Collider collider(*first);
  const Mover mover(*first, {});
  VisibleSet visible(*first);

  Level second = std::move(*first);
  first.reset();
  Level third = *Level::view(compiled.output.level);
  third = std::move(second);
  CHECK(&*collider.level == &third);
  CHECK(ceilingOf(collider) == 3);
  CHECK(mover.move({2, 2, 2}, {0, -9, 0}).position.y == Approx(0.902));
  visible.gather(third.locate({2, 1, 2}));
  CHECK_FALSE(visible.ranges().empty());
}

TEST_CASE("colliders of a level that is assigned to go on with the new one") {
  const Compiled low(twoRooms().scene);
  const Compiled high(SceneBuilder().rooms({{{0, 0, 0}, {4, 5, 4}}}).scene);
  Level level = *Level::view(low.output.level);
  const Collider early(level);
  level = *Level::view(high.output.level);
  const Collider late(level);
  CHECK(ceilingOf(early) == 5);
  level = *Level::view(low.output.level);
  CHECK(ceilingOf(early) == 3);
  CHECK(ceilingOf(late) == 3);
}

TEST_CASE("an open level keeps its answers when its file is overwritten or truncated") {
  auto bytesOf = [](const Scene& scene) {
    const Compiled compiled(scene);
    const auto& bytes = compiled.output.level;
    return std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  };
  const TempFolder folder;
  const std::u8string name = u8"höhle.wrn";
  const std::u8string path = folder.write(name, bytesOf(twoRooms().scene)).u8string();
  const Result<Level> level = Level::open(reinterpret_cast<const char*>(path.c_str()));
  REQUIRE(level);
  CHECK(reinterpret_cast<uintptr_t>(level->drawMesh().vertices.data()) % 64 == 0);

  folder.write(name, bytesOf(SceneBuilder().rooms({{{0, 0, 0}, {4, 5, 4}}}).scene));
  CHECK(ceilingOf(*level) == 3);
  folder.write(name, "");
  CHECK(ceilingOf(*level) == 3);
}

TEST_CASE("an index that is out of range gets an empty answer") {
  const Compiled compiled(everyFeature());
  const Level& level = compiled.level;
  const LevelInfo& info = level.info();
  const bool isNone = GENERATE(false, true);
  auto past = [&](uint32_t count) { return isNone ? kNone : count; };
  CHECK(level.triangle(past(info.triangles)).object == kNone);
  CHECK_FALSE(level.textureCoordinates(past(info.triangles), 0, 0));
  CHECK(level.objectName(past(info.objects)).empty());
  CHECK(level.materialName(past(info.materials)).empty());
  CHECK(level.doorName(past(info.doors)).empty());
  CHECK(level.marker(past(info.markers)).name.empty());
  CHECK(level.findMarker("spawn", past(info.markers)) == kNone);
  CHECK(level.marker(past(info.markers)).properties.size() == 0);
  CHECK(level.marker(0).properties[past(1)].key.empty());
  CHECK_FALSE(level.findProperty(past(info.markers), "team"));
  CHECK(level.cell(past(info.cells)).portals.empty());
  CHECK(level.portal(past(info.portals)).frontCell == kNone);
  CHECK_FALSE(level.passesThrough(past(info.portals), {2, 1, 2}, {7, 1, 2}));
  CHECK_FALSE(level.areConnected(past(info.cells), 0));
  CHECK(canSee(level, past(info.cells), 0));
}

}  // namespace
}  // namespace warren::test
