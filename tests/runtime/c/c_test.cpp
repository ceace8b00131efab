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

}  // namespace
}  // namespace warren::test
