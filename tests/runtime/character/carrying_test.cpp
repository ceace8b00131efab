// Characters on, and in the way of, parts that move.
#include "tests/runtime/character/yard.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

Mat4 toFloat(const Mat4d& matrix) {
  Mat4 rounded;
  std::ranges::transform(matrix.elements, rounded.elements.begin(),
                         [](double element) { return float(element); });
  return rounded;
}

/// A hall, and one part that moves in it.
struct Machine {
  Machine(const Boundsd& partBox, const Mat4d& where)
      : hall(SceneBuilder().rooms({{{-9, 0, -9}, {9, 9, 9}}}).scene, where),
        part(SceneBuilder().block(partBox).scene),
        colliders{hall.compiled.level, part.level} {}

  void place(const Mat4d& placement) { colliders[1].placement = toFloat(hall.site * placement); }

  /// One tick, in which the part goes to `placement`.
  void tick(GameLoop& loop, const Mat4d& placement, bool carries) {
    const Mat4 before = *colliders[1].placement;
    place(placement);
    if (carries) loop.move = mover.carry(loop.move.position, 1, before, *colliders[1].placement);
    if (!loop.move.trapped) loop.tick(mover);
  }

  Yard hall;
  Compiled part;
  std::array<Collider, 2> colliders;
  Mover mover{colliders, {}};
};

constexpr Boundsd kDeck{{-3, -0.2, -3}, {3, 0, 3}};

TEST_CASE("a rider keeps its place on a deck that rises, sinks, tilts and turns", "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 12U));
  Random random(seed);
  Machine machine(kDeck, randomSite(random));
  const Vec3d swing = random.inside({{-3, -1.5, -3}, {3, 1.5, 3}});
  const double spin = random.between(-4, 4);
  const double tilt = radians(random.between(0, 35));
  auto deckAt = [&](double time) {
    return Mat4d::translation(Vec3d{0, 4, 0} + swing * std::sin(4 * time)) *
           Mat4d::rotation({0, 1, 0}, spin * time) *
           Mat4d::rotation({1, 0, 0}, tilt * std::sin(3 * time));
  };
  const Vec3d heel{random.between(-2, 2), 0.302, random.between(-2, 2)};
  for (const float rate : kTickRates) {
    CAPTURE(seed, rate);
    machine.place(deckAt(0));
    GameLoop loop = machine.hall.play(deckAt(0).point(heel) + Vec3d{0, 0.6, 0}, {}, rate);
    for (int tick = 1; tick <= int(2 * rate); ++tick) {
      machine.tick(loop, deckAt(tick / double(rate)), true);
      if (!loop.move.ground || loop.move.ground->collider != 1) FAIL("off the deck at " << tick);
    }
    CHECK(distance(machine.hall.placeOf(loop), deckAt(2).point(heel) + Vec3d{0, 0.6, 0}) <
          0.01 + machine.hall.roundingOver(2, rate) / 2);
  }
}

TEST_CASE("by moves alone, a rising deck lifts its rider straight up, also where it slopes",
          "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  const double angle = radians(GENERATE(0, 20, 44));
  Machine machine(kDeck, {});
  auto deckAt = [&](double time) {
    return Mat4d::translation({0, 3 + 2 * time, 0}) * Mat4d::rotation({0, 0, 1}, angle);
  };
  machine.place(deckAt(0));
  const Vec3d start{0, 3.6 + 0.302 / std::cos(angle), 0};
  GameLoop loop = machine.hall.play(start, {}, rate);
  for (int tick = 1; tick <= int(rate); ++tick) machine.tick(loop, deckAt(tick / rate), false);
  CHECK(distance(machine.hall.placeOf(loop), start + Vec3d{0, 2, 0}) < 0.001);
  CHECK(loop.move.ground.value().collider == 1);
}

TEST_CASE("a door leaf that swings pushes a bystander aside", "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 4U));
  Random random(seed);
  Machine machine({{0, 0, -0.02}, {2, 2.2, 0.02}}, randomSite(random));
  // A leaf that passes the capsule's axis within a tick can only be known of through carry().
  const auto [rate, seconds, carries] =
      GENERATE(std::tuple(60, 0.5, false), std::tuple(1000, 0.5, false), std::tuple(20, 0.1, true));
  for (int trial = 0; trial < 25; ++trial) {
    CAPTURE(seed, rate, trial);
    const Vec3d start = Mat4d::rotation({0, 1, 0}, radians(random.between(35, 85)))
                            .point({random.between(0.6, 1.9), kStanding, 0});
    GameLoop loop = machine.hall.play(start, {}, float(rate));
    machine.place({});
    for (int tick = 1; tick <= int(rate * seconds); ++tick) {
      const Mat4d leaf = Mat4d::rotation({0, 1, 0}, radians(90 * tick / (rate * seconds)));
      machine.tick(loop, leaf, carries);
      const Vec3d seen = leaf.rigidInverse().point(machine.hall.placeOf(loop));
      if (loop.move.trapped || (seen.x < 2 && seen.z > -0.318)) FAIL("in the leaf at " << tick);
    }
    REQUIRE(machine.hall.placeOf(loop).y == Approx(kStanding).margin(0.003));
  }
}

TEST_CASE("a character is crushed only when it has no room left", "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  // Where the part starts, how it moves in a second, where the character starts, and when it is
  // hit.
  const auto [from, motion, start, end] =
      GENERATE(std::tuple(Vec3d{0, 3, 0}, Vec3d{0, -2, 0}, Vec3d{0, kStanding, 0}, 0.5),
               std::tuple(Vec3d{0, 6, 0}, Vec3d{0, 3, 0}, Vec3d{0, 6 + kStanding, 0}, 0.4),
               std::tuple(Vec3d{3, 1, 0}, Vec3d{4, 0, 0}, Vec3d{7, kStanding, 0}, 0.6));
  Machine machine(kDeck, {});
  machine.place(Mat4d::translation(from));
  GameLoop loop = machine.hall.play(start, {}, rate);
  int tick = 0;
  while (!loop.move.trapped && tick < int(rate))
    machine.tick(loop, Mat4d::translation(from + motion * (++tick / double(rate))), true);
  CAPTURE(rate, end);
  CHECK(tick / rate == Approx(end + 0.5 / rate).margin(0.6 / rate));
  CHECK_FALSE(isInWall(machine.hall.compiled.level, {}, loop.move.position));
}

TEST_CASE("a character under the very edge of a sinking deck is pushed aside", "[mover]") {
  const float rate = GENERATE(from_range(kTickRates));
  Machine machine(kDeck, {});
  machine.place(Mat4d::translation({0, 2.5, 0}));
  GameLoop loop = machine.hall.play({2.95, kStanding, 0}, {}, rate);
  for (int tick = 1; tick <= int(rate) && !loop.move.trapped; ++tick)
    machine.tick(loop, Mat4d::translation({0, 2.5 - tick / rate, 0}), true);
  CHECK_FALSE(loop.move.trapped);
  CHECK(loop.move.position.x > 3.3);
}

TEST_CASE("a wall scrapes a rider off, and a part that is far away changes nothing", "[mover]") {
  Machine machine({{-1, -0.2, -1}, {1, 0, 1}}, {});
  machine.place(Mat4d::translation({7, 3, 0}));
  GameLoop loop = machine.hall.play({7, 3 + kStanding, 0}, {});
  for (int tick = 1; tick <= 180; ++tick)
    machine.tick(loop, Mat4d::translation({7 + tick / 30.0, 3, 0}), true);
  CHECK(distance(loop.move.position, Vec3{8.698F, 0.902F, 0}) < 0.001);

  const Vec3 rest = loop.move.position;
  const Mat4 aloft = Mat4::translation({0, 5, 0});
  CHECK(machine.mover.carry(rest, 1, {}, aloft).position == rest);
  CHECK(machine.mover.carry(rest, kNone, {}, aloft).position == rest);
}

}  // namespace
}  // namespace warren::test
