#include "tests/runtime/character/yard.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"

namespace warren::test {
namespace {

constexpr Vec3 kUp{0, 1, 0};
constexpr Vec3 kGravity{0, -0.05F, 0};  // for one tick
constexpr Boundsd kHall{{-10, 0, -10}, {10, 8, 10}};

SceneBuilder hall() { return SceneBuilder().rooms({kHall}); }

/// Five steps of 0.18 m that rise towards +x from x = 0, to a landing.
Scene stairs() {
  SceneBuilder builder = hall();
  for (int step = 0; step < 5; ++step)
    builder.block({{0.3 * step, 0.18 * step, -10}, {10, 0.18 * (step + 1), 10}});
  return builder.scene;
}

/// It rises towards +x from x = 0.
Scene ramp(double degrees) {
  return hall()
      .place(Mat4d::rotation({0, 0, 1}, degrees * std::numbers::pi / 180))
      .face({{0, 0, -10}, {0, 0, 10}, {9, 0, 10}, {9, 0, -10}})
      .scene;
}

Vec3 dropFrom(const Mover& mover, Vec3 position) { return mover.move(position, kUp * -9).position; }

Move repeat(const Mover& mover, Vec3 position, Vec3 motion, int ticks) {
  Move move{position, {}};
  for (int tick = 0; tick < ticks; ++tick) move = mover.move(move.position, motion);
  return move;
}

TEST_CASE("stairs are walked up and down without leaving the ground, at any pace and angle",
          "[mover]") {
  static const Compiled compiled(stairs());
  const Mover mover(compiled.level, {.stepHeight = 0.25F});
  const float stride = GENERATE(0.1F, 10.0F) / 60;
  const Vec3 heading = normalise(Vec3{1, 0, GENERATE(0.0F, 1.0F)});
  Vec3 position = dropFrom(mover, {-0.5F, 1, -3});
  for (const auto& [way, goal, floor] :
       {std::tuple(1.0F, 1.7F, 0.9), std::tuple(-1.0F, -0.5F, 0.0)}) {
    const auto allowed = int(2 * 2.2F / heading.x / stride);
    for (int tick = 0; way * position.x < way * goal; ++tick) {
      const Move move = mover.move(position, heading * way * stride + kGravity);
      CAPTURE(stride, heading.z, way, position.x, position.y);
      if (!move.ground || tick > allowed) FAIL("in the air, or held up, at tick " << tick);
      position = move.position;
    }
    CHECK(position.y == Approx(floor + 0.9).margin(0.003));
  }
}

TEST_CASE("steep stairs add nothing to a character's speed", "[mover]") {
  SceneBuilder builder = hall();
  for (int step = 0; step < 20; ++step)
    builder.block({{0.32 * step, 0.3 * step, -10}, {10, 0.3 * (step + 1), 10}});
  const Compiled compiled(builder.scene);
  const Mover mover(compiled.level, {});
  const Vec3 start = dropFrom(mover, {5.5F, 7, 0});
  const Move move = mover.move(start, Vec3{-4, 0, 0} + kGravity);
  CHECK(distance(start, move.position) == Approx(4).margin(0.36));
  CHECK(move.ground);
}

TEST_CASE("only a block within the step height is climbed", "[mover]") {
  const double height = GENERATE(0.44, 0.46, 0.8);
  const double tip = GENERATE(0.0, 1e-7, -1e-7);
  const Compiled compiled(hall()
                              .place(Mat4d::fromAxes({1, 0, 0}, {tip, 1, 0}, {0, 0, 1}))
                              .block({{0, 0, -10}, {10, height, 10}})
                              .scene);
  const Mover mover(compiled.level, {.radius = 0.45F, .halfSegment = 0.45F, .stepHeight = 0.45F});
  const float stride = GENERATE(0.01F, 0.1F, 0.5F);
  const Move move =
      repeat(mover, dropFrom(mover, {-1, 1, 0}), Vec3{stride, 0, 0} + kGravity, int(3 / stride));
  CAPTURE(height, tip, stride);
  CHECK((move.position.x > 0) == (height < 0.45));
  CHECK(move.position.y == Approx(0.9 + (height < 0.45 ? height : 0)).margin(0.003));
}

TEST_CASE("a character just off the ground takes a step, but climbs nothing that is taller",
          "[mover]") {
  const double height = GENERATE(0.2, 0.4);
  const Compiled compiled(hall().block({{0, 0, -10}, {10, height, 10}}).scene);
  const Mover mover(compiled.level, {});
  const float y = 0.9F + GENERATE(0.01F, 0.1F);
  const Vec3 end = mover.move({-1, y, 0}, {2, 0, 0}).position;
  CHECK(end.y == Approx(height < 0.35 ? 0.9 + height : y).margin(0.003));
  CHECK((end.x > 0.5F) == (height < 0.35));
  CHECK(mover.move({-1, y, 0}, {-2, 0, 0}).position == Vec3{-3, y, 0});
}

TEST_CASE("an idle character does not drift on a gentle slope or on a stair's nose", "[mover]") {
  const bool onStairs = GENERATE(false, true);
  const Compiled compiled(onStairs ? stairs() : ramp(30));
  const Mover mover(compiled.level, {});
  for (const float x : {0.5F, 0.7F, 1.05F}) {
    const Vec3 start = dropFrom(mover, {x, 4, 0});
    const Move move = repeat(mover, start, kGravity, 600);
    CHECK(start.x == x);
    CHECK(move.position == start);
    CHECK(move.ground);
  }
}

TEST_CASE("a slope past the limit is slid down and never climbed", "[mover]") {
  const Compiled compiled(ramp(50));
  const Mover mover(compiled.level, {});
  for (const Vec3 push : {Vec3{}, Vec3{0.1F, 0, 0.01F}}) {
    const Move move = repeat(mover, {3, 5, -5}, push + kGravity, 600);
    CHECK(move.position.x < 0);
    CHECK(move.position.y == Approx(0.9).margin(0.003));
  }
}

TEST_CASE("a character that pushes into a corner comes to rest, and can leave", "[mover]") {
  const double spread = GENERATE(0.5, 2.0, 5.0, 9.0);
  const double lean = GENERATE(0.0, 2.0, -2.0);
  SceneBuilder builder = hall();
  for (const double side : {-spread, spread})
    builder.face({{5, 0, 0}, {5 + lean, 8, 0}, {lean, 8, side}, {0, 0, side}});
  const Compiled compiled(builder.scene);
  const Mover mover(compiled.level, {});
  const Vec3 push = Vec3{0.1F, 0, 0.002F} + kGravity;
  const Vec3 rest = repeat(mover, {-3, 1, 0}, push, 300).position;
  CAPTURE(spread, lean);
  CHECK(rest.x > 0);
  CHECK(repeat(mover, rest, push, 1).position == rest);
  CHECK(mover.move(rest, {-1, 0, 0}).position.x == Approx(rest.x - 1).margin(0.01));
}

TEST_CASE("a character that jumps into a finely cut dome falls and leaves", "[mover]") {
  constexpr int kSteps = 50;
  auto point = [](int ring, int spoke) {
    const double up = ring * std::numbers::pi / 2 / kSteps;
    const double round = spoke * 2 * std::numbers::pi / kSteps;
    return Vec3d{10, 2.2, 0} +
           Vec3d{-std::sin(up), std::cos(up) * std::cos(round), std::cos(up) * std::sin(round)} *
               0.5;
  };
  SceneBuilder builder = hall();
  for (int ring = 0; ring < kSteps; ++ring)
    for (int spoke = 0; spoke < kSteps; ++spoke)
      builder.face({point(ring, spoke), point(ring + 1, spoke), point(ring + 1, spoke + 1),
                    point(ring, spoke + 1)});
  const Compiled compiled(builder.scene, {.visibility = VisibilityMode::None});
  const Mover mover(compiled.level, {});
  for (const float z : {0.0F, 0.1F, 0.4F}) {
    const Vec3 top = repeat(mover, {8.5F, 0.91F, z}, {0.1F, 0.08F, 0}, 12).position;
    CHECK(top.x < 9.6);
    CHECK_FALSE(isInWall(compiled.level, {}, top));
    const Move landed = repeat(mover, top, kGravity, 60);
    CHECK(landed.position.y == Approx(0.9).margin(0.003));
    CHECK(mover.move(landed.position, {-2, 0, 0}).position.x == Approx(landed.position.x - 2));
  }
}

TEST_CASE("an overlap is left by the shortest way, and a trap is reported", "[mover]") {
  const Compiled compiled(twoRooms().scene);
  const Vec3 freed = Mover(compiled.level, {}).leaveOverlap({0.1F, 0.7F, 0.2F}).value();
  CHECK(distance(freed, Vec3{0.3F, 0.9F, 0.3F}) < 0.003);

  const Move move = Mover(compiled.level, {.halfSegment = 1.4F}).move({2, 1.5F, 2}, {1, 0, 0});
  CHECK(move.trapped);
  CHECK(move.position == Vec3{2, 1.5F, 2});
}

TEST_CASE("a restless character never leaves a cluttered level, enters a wall or sticks",
          "[mover]") {
  const uint32_t seed = GENERATE(1U, 2U, 3U);
  Random random(seed);
  const Vec3d offset = seed == 3 ? Vec3d{900, 20, -700} : Vec3d{};
  const Compiled compiled(transformed(clutteredRoom(random, 25), Mat4d::translation(offset)),
                          {.visibility = VisibilityMode::None});
  const Mover mover(compiled.level, {});
  Player player(random);
  Move move{Vec3(offset + Vec3d{4.5, 1, 0}), {}};
  for (int tick = 0; tick < 1500; ++tick) {
    const Vec3 start = move.position;
    const Vec3 motion = player.next(move);
    move = mover.move(start, motion);
    if (move.trapped || distance(start, move.position) > length(motion) + 0.36F ||
        compiled.level.locate(move.position) == kNone ||
        isInWall(compiled.level, {}, move.position) || isStuck(mover, move.position))
      FAIL("at tick " << tick << " of seed " << seed);
  }
  SUCCEED();
}

TEST_CASE("far from the origin, a level with an origin of its own gives the same path", "[mover]") {
  const double away = GENERATE(5000.0, 586507.0);
  const Vec3d offset{away, 0, -away};
  const Compiled near(stairs());
  const Compiled far(transformed(stairs(), Mat4d::translation(offset)), {.origin = offset});
  const Vec3 push = Vec3{0.1F, 0, 0.13F} + kGravity;
  for (const int ticks : {20, 200})
    CHECK(distance(repeat(Mover(near.level, {}), {-1, 1, 0}, push, ticks).position,
                   repeat(Mover(far.level, {}), {-1, 1, 0}, push, ticks).position) < 1e-5);
}

TEST_CASE("5 km from the origin, a character still walks up stairs into a corner", "[mover]") {
  const Compiled compiled(transformed(stairs(), Mat4d::translation({5000, 0, 5000})));
  const Move move =
      repeat(Mover(compiled.level, {}), {4999, 1, 5000}, Vec3{0.1F, 0, 0.13F} + kGravity, 200);
  CHECK(distance(move.position, Vec3{5009.7F, 1.8F, 5009.7F}) < 0.01);
}

}  // namespace
}  // namespace warren::test
