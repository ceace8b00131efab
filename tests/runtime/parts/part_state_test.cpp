#include "tests/runtime/parts/yard_of_parts.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/every_query.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

/// A hall with a lift's deck in it, and a doorway to a second room whose leaf hangs at z = 1.5.
Scene hallWithLiftAndDoor() {
  SceneBuilder builder = twoRooms();
  builder.object("lift", SurfaceKind::Part).block({{0.5, 0, 0.5}, {2, 0.1, 2}});
  builder.scene.objects.back().properties = {{"rise", "1"}};
  builder.object("gate", SurfaceKind::Door).block({{4.08, 0.01, 1.51}, {4.12, 1.99, 2.49}});
  builder.scene.objects.back().pivot = {4.1, 0, 1.5};
  return builder.scene;
}

TEST_CASE("a level describes its parts, doors first", "[parts]") {
  const Compiled compiled(hallWithLiftAndDoor(), {.origin = {1, 0, 0}});
  const Level& level = compiled.level;
  REQUIRE(level.info().parts == 2);
  REQUIRE(level.findPart("gate") == level.findDoor("gate"));
  CHECK(level.findPart("gate", 1) == kNone);
  const Part gate = level.part(0);
  const Part lift = level.part(level.findPart("lift"));
  CHECK((gate.isDoor && gate.hides && !lift.isDoor && !lift.hides));
  CHECK(gate.pivot == Vec3{3.1F, 0, 1.5F});
  CHECK(lift.pivot == lift.bounds.centre());
  CHECK(lift.bounds.max == Vec3{1, 0.1F, 2});
  CHECK(level.objectProperties(lift.object).find("rise") == "1");
  for (const Part& part : {gate, lift}) {
    REQUIRE(part.ranges.size() == 1);
    const auto drawn =
        level.drawMesh().triangles.subspan(part.ranges[0].first, part.ranges[0].count);
    CHECK(Triangles(drawn.begin(), drawn.end()) == trianglesOf(level, part.name));
  }
  CHECK(level.part(2).object == kNone);
  CHECK(askEveryQuery(level) > 0);
}

TEST_CASE("without their state, parts collide and are listed where they were built", "[parts]") {
  const Compiled compiled(hallWithLiftAndDoor());
  const Level& level = compiled.level;
  CHECK(castRay(level, {1, 1, 1}, {1, -1, 1})->part == level.findPart("lift"));
  CHECK_FALSE(isBlocked(level, {3, 1, 2}, {5, 1, 2}));
  const Triangles list = listedBy(level, camera({3, 2, 3}, {1, 0, 1}));
  CHECK(list.contains(castRay(level, {1, 1, 1}, {1, -1, 1})->triangle));
}

TEST_CASE("a part keeps its triangles' kinds, and neither seals nor hides", "[parts]") {
  SceneBuilder builder = twoRooms();
  const SurfaceKind kind = GENERATE(SurfaceKind::Solid, SurfaceKind::Clip, SurfaceKind::Decoration);
  builder.object("slab", kind).block({{4.05, -0.1, 1.4}, {4.15, 2.1, 2.6}});
  builder.scene.objects.back().isPart = true;
  builder.object("crate").block({{6, 0.5, 1.5}, {7, 1.5, 2.5}});
  const Compiled compiled(builder.scene, {.seeds = {{1, 1, 2}}, .autoDetail = false});
  const Level& level = compiled.level;
  Parts parts(level);
  parts.place(0, Mat4::translation({-1, 0, 0}));
  CHECK(level.part(0).ranges.empty() == (kind == SurfaceKind::Clip));
  CHECK(isBlocked(parts, {1, 1, 2}, {3.5F, 1, 2}) == (kind != SurfaceKind::Decoration));
  CHECK_FALSE(isBlocked(parts, {3.5F, 1, 2}, {5, 1, 2}));
  CHECK(listedFrom(level, {1, 1, 2}).contains(castRay(level, {5, 1, 2}, {8, 1, 2})->triangle));
}

TEST_CASE("a placement with no inverse is refused, and another level's parts are not used",
          "[parts]") {
  const Compiled compiled(hallWithLiftAndDoor());
  Parts parts(compiled.level);
  CHECK_FALSE(parts.place(1, Mat4::scaling({1, 0, 1})));
  CHECK_FALSE(parts.place(1, Mat4::translation({NAN, 0, 0})));
  CHECK_FALSE(parts.place(2));
  CHECK(parts.placement(1).elements == Mat4{}.elements);

  const Compiled other(hallWithLiftAndDoor());
  parts.switchOff(1);
  parts.place(0);
  CHECK(castRay(other.level, {1, 1, 1}, {1, -1, 1}, {.doors = parts})->part == 1);
  CHECK_FALSE(isBlocked(other.level, {3, 1, 2}, {5, 1, 2}, {.doors = parts}));
}

TEST_CASE("a character rides a lift, and is pushed by a swinging leaf", "[parts]") {
  const Compiled compiled(hallWithLiftAndDoor());
  const Level& level = compiled.level;
  Parts parts(level);
  const Mover mover(parts, {});
  const bool placesFirst = GENERATE(false, true);
  auto tick = [&](Vec3 position, uint32_t part, const Mat4& to) {
    const Mat4 from = parts.placement(part);
    if (placesFirst) parts.place(part, to);
    const Move carried = mover.carryByPart(position, part, from, to);
    REQUIRE_FALSE(carried.trapped);
    parts.place(part, to);
    return mover.move(carried.position, {0, -0.003F, 0});
  };

  Move rider{{1, 1.002F, 1}, {}};
  for (int step = 1; step <= 20; ++step) {
    rider = tick(rider.position, 1, Mat4::translation(Vec3{0.05F, 0.04F, 0} * float(step)));
    REQUIRE(rider.ground.value().part == 1);
  }
  CHECK(distance(rider.position, {2, 1.802F, 1}) < 0.005F);
  CHECK(mover.move(rider.position, {0, 1, 0}).touched.value().normal.y == -1);

  parts.place(0);
  CHECK(mover.move({5, 0.902F, 2}, {-2, 0, 0}).touched.value().part == 0);
  Move bystander{{4.6F, 0.902F, 2.1F}, {}};
  for (int step = 1; step <= 20; ++step) {
    bystander = tick(bystander.position, 0, level.part(0).turned({0, 1, 0}, 0.07F * float(step)));
    REQUIRE_FALSE(overlaps(parts, Shape::capsule(0.3F, {0, 0.6F, 0}), bystander.position));
  }
  CHECK(distance(bystander.position, {4.6F, 0.902F, 2.1F}) > 0.3F);
}

}  // namespace
}  // namespace warren::test
