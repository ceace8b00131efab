// The parts of a move, called one at a time, and what a mover is made with.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"

namespace warren::test {
namespace {

bool endsAt(const std::optional<Move>& move, Vec3 position) {
  return move && distance(move->position, position) < 0.005F;
}

TEST_CASE("each part of a move does its share and no more", "[mover]") {
  // A step of 0.25 m lies along the north wall, and a block of 1 m along the south.
  SceneBuilder builder = SceneBuilder().rooms({{{0, 0, 0}, {6, 4, 9}}});
  const Compiled compiled(
      builder.block({{0, 0, 0}, {6, 0.25, 2}}).block({{0, 0, 7}, {6, 1, 9}}).scene);
  const Mover mover(compiled.level, {});
  const Vec3 aloft{2, 1.502F, 4};

  const Move graze = mover.slide(aloft, {-3, 0, -1});
  CHECK(endsAt(graze, {0.302F, 1.502F, 3}));
  CHECK((graze.hitWall && !graze.ground));
  CHECK(mover.slide(aloft, {0, -2, 0}).ground);

  CHECK(mover.findGround(aloft, 1).value().clearance == Approx(0.6).margin(1e-3));
  CHECK_FALSE(mover.findGround(aloft, 0.5F));
  CHECK(endsAt(mover.stickToGround({2, 1.1F, 4}), {2, 0.902F, 4}));
  CHECK_FALSE(mover.stickToGround(aloft));
  CHECK(mover.leaveOverlap(aloft) == aloft);

  const Vec3 beforeStep{3, 0.902F, 2.4F};
  const Ground floor = mover.findGround(beforeStep, 0.1F).value();
  const std::optional<Move> climb = mover.stepUp(beforeStep, {0, 0, -1}, floor);
  REQUIRE(endsAt(climb, {3, 1.152F, 1.4F}));
  CHECK(climb->position == mover.move(beforeStep, {0, 0, -1}).position);
  CHECK(endsAt(mover.stepUp({3, 0.902F, 6.6F}, {0, 0, 1}, floor), {3, 0.902F, 6.698F}));
  CHECK_FALSE(mover.stepUp(aloft, {0, 0, -1}, floor));
  CHECK_FALSE(mover.stepUp({3, 1.902F, 8}, {1, 0, 0}, floor));
}

TEST_CASE("a mover heeds its layers, and later changes to its doors", "[mover]") {
  const Compiled compiled(everyFeature());
  std::array<uint8_t, 1> closed{1};
  const Mover mover(compiled.level, {}, {.doors = {closed}});
  const Vec3 start{3, 0.902F, 2};
  CHECK(endsAt(mover.move(start, {2, 0, 0}), {3.798F, 0.902F, 2}));
  closed[0] = 0;
  CHECK(endsAt(mover.move(start, {2, 0, 0}), {5, 0.902F, 2}));
  CHECK_FALSE(Mover(compiled.level, {}, {kSkyLayer}).findGround(start, 1));
}

TEST_CASE("with a size or a motion that makes no sense, a character stays put", "[mover]") {
  const Compiled compiled(twoRooms().scene);
  const Vec3 start{2, 1, 2};
  CHECK(Mover(compiled.level, {}).move(start, {NAN, 0, 0}).position == start);
  CHECK(Mover(compiled.level, {.radius = -1}).move(start, {1, 0, 0}).position == start);
}

}  // namespace
}  // namespace warren::test
