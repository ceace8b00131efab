// The C calls that came after the first release. tests/release1 has the rest.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "warren/warren.h"

namespace warren::test {
namespace {

TEST_CASE("C carries a rider, keeps a collider's doors, and forgives a wrong index") {
  const Compiled compiled(twoRooms().object("gate", SurfaceKind::Door).face(doorwayPane()).scene);
  WarrenLevel* level =
      warrenViewLevel(compiled.output.level.data(), compiled.output.level.size(), nullptr);
  const WarrenCollider collider{level, nullptr};
  WarrenMover* mover = warrenCreateMover(&collider, 1, warrenDefaultCharacter(), nullptr);
  const WarrenVec3 start{2, 0.902F, 2};

  const Mat4 before;
  const Mat4 after = Mat4::translation({1, -2, 0});
  const WarrenMove ride =
      warrenCarry(mover, start, 0, before.elements.data(), after.elements.data());
  CHECK(ride.grounded);
  CHECK(ride.position.x == Approx(3));
  CHECK(ride.position.y == Approx(-1.098));

  const uint8_t closed = 1;
  warrenSetColliderDoors(mover, WARREN_NONE, {&closed, 1});
  warrenSetCollider(mover, WARREN_NONE, collider);
  CHECK(warrenMove(mover, start, {5, 0, 0}).position.x == Approx(7));
  warrenSetColliderDoors(mover, 0, {&closed, 1});
  warrenSetCollider(mover, 0, collider);
  CHECK(warrenMove(mover, start, {5, 0, 0}).position.x == Approx(3.798));

  CHECK(*warrenObjectName(level, WARREN_NONE) == '\0');
  CHECK(*warrenProperty(level, WARREN_NONE, 0).key == '\0');
  warrenDestroyMover(mover);
  warrenCloseLevel(level);
}

TEST_CASE("C culls for any camera and for lights, and says where things came from") {
  const Compiled compiled(everyFeature());
  WarrenLevel* level =
      warrenViewLevel(compiled.output.level.data(), compiled.output.level.size(), nullptr);
  CHECK(warrenContents(level) == WARREN_CONTENTS_ALL);
  CHECK(warrenObjectSource(level, 0).mesh == 2);
  CHECK(warrenMaterialSource(level, 0).material == 3);
  CHECK(warrenPrimitiveOf(level, 0) == WARREN_NONE);
  CHECK_FALSE(warrenIsDetail(level, 0));
  CHECK(warrenIsDetail(level, warrenLevelInfo(level).triangles - 17));

  WarrenVisibleSet* view = warrenCreateVisibleSet(level);
  WarrenVisibleSet* casters = warrenCreateVisibleSet(level);
  // Parallel rays along -Z, within half a metre of (1, 0.4), that begin at z = 3.
  const Mat4 matrix = Mat4::scaling({2, 3, -0.1F}) * Mat4::translation({-1, -0.4F, -3});
  warrenSetListing(view, WARREN_PRIMITIVES, 0);
  const WarrenVisible seen = warrenGatherView(view, matrix.elements.data(), WARREN_ZERO_TO_ONE, {});
  CHECK(seen.objects.count == 2);
  CHECK(seen.rangeCount == 0);
  size_t count = 0;
  CHECK(warrenVisiblePrimitives(view, &count)->material == 0);
  CHECK(count == 2);
  const std::array<WarrenBounds, 2> boxes = {
      {{{1, 0.4F, 2}, {1.1F, 0.5F, 2.1F}}, {{3, 0.4F, 2}, {3.1F, 0.5F, 2.1F}}}};
  std::array<uint8_t, 2> answers{};
  warrenMayIncludeEach(view, boxes.data(), answers.data(), boxes.size());
  CHECK(answers == std::array<uint8_t, 2>{1, 0});

  const WarrenShadowLight lamp{WARREN_POINT_LIGHT, {7, 2, 2}, {}, 20, 0, {}};
  const uint8_t closed = 1;
  CHECK(warrenGatherCasters(casters, &lamp, {}).rangeCount > 0);
  CHECK(warrenMayBeLitBy(view, casters));
  warrenGatherCasters(casters, &lamp, {&closed, 1});
  CHECK_FALSE(warrenMayBeLitBy(view, casters));
  warrenDestroyVisibleSet(view);
  warrenDestroyVisibleSet(casters);
  warrenCloseLevel(level);
}

TEST_CASE("C finds volumes, properties, triangles and sounds") {
  const Compiled compiled(everyFeature());
  WarrenLevel* level =
      warrenViewLevel(compiled.output.level.data(), compiled.output.level.size(), nullptr);
  const WarrenCollider collider{level, nullptr};
  REQUIRE(warrenVolumeCount(level) == 1);
  const WarrenVolume pool = warrenVolume(level, warrenFindVolume(level, "pool"));
  CHECK(pool.bounds.max.x == 7);
  CHECK(std::string_view(warrenFindObjectProperty(level, pool.object, "depth")) == "2");
  CHECK(std::string_view(warrenObjectProperty(level, pool.object, 0).key) == "depth");
  CHECK(std::string_view(warrenMaterialProperty(level, 0, 1).value) == "stone");
  CHECK(warrenMaterialProperty(level, 0, 2).key == nullptr);
  CHECK(warrenFindMaterialProperty(level, 0, "depth") == nullptr);

  std::array<uint32_t, 64> found{};
  const WarrenShape ball{WARREN_SPHERE, 0.5F, {}};
  const WarrenVec3 above{6.5F, 1.4F, 1.5F};
  CHECK(warrenVolumesAt(collider, nullptr, above, WARREN_ALL_LAYERS, found.data(), 1).count == 0);
  CHECK(warrenVolumesAt(collider, &ball, above, WARREN_ALL_LAYERS, found.data(), 1).count == 1);
  WarrenVolumeCrossing splash{};
  CHECK(warrenCrossVolumes(collider, nullptr, above, {6.5F, 0.4F, 1.5F}, 1, &splash, 1).count == 1);
  CHECK((splash.enters && splash.t == Approx(0.4).margin(1e-3) && splash.normal.y == 1));
  CHECK(warrenFindTriangles(collider, ball, {3, 0, 3}, nullptr, found.data(), 64).count > 0);

  WarrenVisibleSet* view = warrenCreateVisibleSet(level);
  warrenGatherFromCell(view, warrenLocate(level, above));
  CHECK(warrenMayIncludeVolume(view, 0));
  warrenDestroyVisibleSet(view);

  WarrenSoundListener* listener = warrenCreateSoundListener(level);
  const uint8_t closed = 1;
  WarrenSoundPath path{};
  warrenListen(listener, {3, 1, 2}, 50, {&closed, 1}, 10);
  REQUIRE(warrenHear(listener, {5, 1, 2}, &path));
  CHECK((path.distance == 12 && path.from.x == 5 && path.doors.count == 1));
  warrenListen(listener, {3, 1, 2}, 50, {&closed, 1}, INFINITY);
  CHECK_FALSE(warrenHear(listener, {5, 1, 2}, &path));
  warrenDestroySoundListener(listener);
  warrenCloseLevel(level);
}

}  // namespace
}  // namespace warren::test
