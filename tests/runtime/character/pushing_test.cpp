// A steady push ends in rest or a smooth slide, and no move does unbounded work.
#include "runtime/level/level_data.hpp"
#include "tests/runtime/character/yard.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

/// A wall at x = 0 of rough stones, some of which stand out as ledges, with rubble at its foot.
Scene roughWall(Random& random) {
  SceneBuilder builder = SceneBuilder().rooms({{{-5, 0, -5}, {0.3, 4, 5}}});
  for (int stone = 0; stone < 250; ++stone) {
    const bool isRubble = stone % 5 == 0;
    const Vec3d centre = random.inside(isRubble ? Boundsd{{-1, -0.1, -5}, {0, 0.1, 5}}
                                                : Boundsd{{0, 0, -5}, {0.2, 2.2, 5}});
    const Vec3d half = random.inside({{0.05, 0.05, 0.05}, {0.25, 0.2, 0.4}});
    const Vec3d axis = random.direction();
    builder.place(Mat4d::translation(centre) * Mat4d::rotation(axis, random.between(0, 0.8)))
        .block({-half, half});
  }
  return builder.scene;
}

TEST_CASE("a character pushed at rough walls or through clutter does not jitter", "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 4U));
  Random random(seed);
  const bool isWall = seed % 2 == 0;
  const Scene scene = isWall ? roughWall(random) : clutteredRoom(random, 60);
  const Yard yard(scene, randomSite(random));
  int resting = 0;
  for (int push = 0; push < 40; ++push) {
    const Vec3d start{isWall ? -2 : 4.5, 1, random.between(-4, 4)};
    const Vec3d heading = normalise(Vec3d{isWall ? 1.0 : -1.0, 0, random.between(-1, 1)});
    const float rate = kTickRates[push % 3];
    GameLoop loop = yard.play(start, heading * random.between(2, 8), rate);
    loop.run(yard.mover, 3);
    std::vector<Move> moves(100);
    for (Move& move : moves) {
      loop.tick(yard.mover);
      move = loop.move;
    }
    CAPTURE(seed, push);
    REQUIRE_FALSE(jitters(moves));
    REQUIRE_FALSE(isInWall(yard.compiled.level, {}, loop.move.position));
    resting += moves.front().position == moves.back().position;
  }
  CHECK(resting > 10);
}

TEST_CASE("a character slides along a slanted wall in even steps", "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 10U));
  Random random(seed);
  const Yard yard(extruded({{-9, 0}, {0, 0}, {random.between(-2, 2), 4}}).scene,
                  randomSite(random));
  GameLoop loop = yard.play({-2, kStanding, -10}, {4, 0, 3});
  loop.run(yard.mover, 1);
  for (int tick = 0; tick < 200; ++tick) {
    const Vec3d before = yard.placeOf(loop);
    loop.tick(yard.mover);
    REQUIRE(distance(yard.placeOf(loop), before + Vec3d{0, 0, 0.05}) < 0.002);
    REQUIRE(loop.move.hitWall);
  }
}

TEST_CASE("a move among thousands of slivers ignores none, and asks few questions", "[mover]") {
  constexpr int kSlivers = 3000;
  SceneBuilder builder = SceneBuilder().rooms({{{-4, 0, -4}, {4, 6, 4}}});
  auto rim = [](int index) {
    const double angle = radians(360.0 * index / kSlivers);
    return Vec3d{3 * std::cos(angle), 0, 3 * std::sin(angle)};
  };
  for (int index = 0; index < kSlivers; ++index)
    builder.face({rim(index + 1), rim(index), {0, 1.5, 0}});
  const Yard yard(builder.scene);

  static int queries;
  Kernels counting = fastestKernels();
  counting.eachInSweep = [](const BvhView& level, const SweptVolume& volume,
                            Callback<float(const PackedTriangle&, float)> take) {
    ++queries;
    fastestKernels().eachInSweep(level, volume, take);
  };
  dataOf(yard.compiled.level).kernels = &counting;

  GameLoop loop = yard.play({-3.5, kStanding, 0}, {4, 0, 0});
  float top = 0;
  for (int tick = 0; tick < 120; ++tick) {
    queries = 0;
    loop.tick(yard.mover);
    REQUIRE(queries > 0);
    REQUIRE(queries < 30);
    REQUIRE(loop.move.ground);
    REQUIRE_FALSE(isInWall(yard.compiled.level, {}, loop.move.position));
    top = std::max(top, loop.move.position.y);
  }
  CHECK(top == Approx(1.5 + kStanding).margin(0.005));
  queries = 0;
  yard.mover.move({-3.5F, 0.902F, 0}, {1e8F, -1e8F, 1e6F});
  CHECK(queries < 1000);
}

}  // namespace
}  // namespace warren::test
