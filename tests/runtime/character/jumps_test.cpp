// Nothing ends a jump except a surface that stops the rise.
#include "tests/runtime/character/yard.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

/// How high a jump at 5 m/s goes when pressed against the scene at 4 m/s.
double heightOfJump(const Yard& yard, float rate) {
  GameLoop loop = yard.play({-1, kStanding, 0}, {4, 0, 0}, rate);
  loop.run(yard.mover, 0.5F);
  REQUIRE(loop.move.ground);
  const double start = yard.placeOf(loop).y;
  for (loop.velocity.y = 5; loop.velocity.y > 9.81F * loop.seconds;) loop.tick(yard.mover);
  return yard.placeOf(loop).y - start;
}

/// The loop's sum, which is 1.23 m at 60 Hz.
double freeJump(float rate) { return 25 / (2 * 9.81) - 2.5 / rate; }

TEST_CASE("a jump goes its full height beside a box, or a wall that leans either way", "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 30U));
  Random random(seed);
  const double height = seed == 0 ? 0.4 : seed % 2 == 0 ? random.between(0.37, 1.5) : 9;
  const double lean = seed == 0 ? 0 : seed == 1 ? -1 : random.between(-40, height < 9 ? 10 : 40);
  const Yard yard(
      extruded({{-19, 0}, {0, 0}, {height * std::tan(radians(lean)), height}, {30, height}}).scene,
      seed < 2 ? Mat4d() : randomSite(random));
  for (const float rate : kTickRates) {
    CAPTURE(seed, height, lean, rate);
    const double gain = heightOfJump(yard, rate) - freeJump(rate);
    CHECK(gain > -0.02);
    CHECK(gain < (height < 9 ? 0.09 : 0.02));  // the round of the capsule rides over a box's edge
  }
}

TEST_CASE("a ceiling ends a jump, and the character falls at once", "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  const double tilt = std::tan(radians(GENERATE(0, 20, 40)));
  SceneBuilder builder = extruded({{-9, 0}, {9, 0}});
  const Yard yard(extrude(builder, {{-2, 2.3 - 2 * tilt}, {2, 2.3 + 2 * tilt}}).scene);
  GameLoop loop = yard.play({0, kStanding, 0}, {0, 5, 0}, rate);
  while (!loop.move.hitCeiling && !loop.move.ground) loop.tick(yard.mover);
  CHECK(loop.move.hitCeiling);
  CHECK(loop.move.position.y == Approx(2.3 - 0.6 - 0.302 * std::hypot(1, tilt)).margin(0.001));
  loop.run(yard.mover, 0.4F);
  CHECK(loop.move.ground);
}

TEST_CASE("among clutter, a character rises as far as asked or has hit a ceiling", "[mover]") {
  const uint32_t seed = GENERATE(1U, 2U, 3U);
  Random random(seed);
  const Scene room = clutteredRoom(random, 40);
  const Yard yard(room, randomSite(random));
  int ceilings = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const auto start = yard.mover.leaveOverlap(
        Vec3(yard.site.point(random.inside({{-4.5, 0.9, -4.5}, {4.5, 3, 4.5}}))));
    if (!start) continue;
    const Vec3 motion(random.inside({{-0.2, 0.001, -0.2}, {0.2, 0.3, 0.2}}));
    const Vec3 from = yard.mover.slide(*start, {}).position;
    const Move move = yard.mover.move(from, motion);
    const float shortfall = from.y + motion.y - move.position.y;
    ceilings += move.hitCeiling;
    if (move.ground || (move.hitCeiling ? shortfall < -0.002 : shortfall > 0.002))
      FAIL("trial " << trial << " of seed " << seed << " is short by " << shortfall);
  }
  CHECK(ceilings > 50);
}

}  // namespace
}  // namespace warren::test
