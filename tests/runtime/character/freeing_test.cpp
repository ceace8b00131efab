// A character that fits somewhere near is freed, and only one that does not is trapped.
#include "tests/runtime/character/yard.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

constexpr Shape kCapsule = Shape::capsule(0.3F, {0, 0.6F, 0});

TEST_CASE("a character that starts in a slope is freed, and walks on", "[mover]") {
  const Yard yard(SceneBuilder().face({{-9, -5, -9}, {0, 0, 9}, {9, 5, -9}}).scene);
  const Move move = yard.mover.move({0, 0.9F, 0}, {0, 0, 1});
  CHECK(move.ground);
  CHECK(distance(move.position, Vec3{0, 0.945F, 1}) < 0.005);
}

TEST_CASE("a character 5 cm into a plane at any angle is freed, anywhere", "[mover]") {
  const int degrees = GENERATE(range(0, 181, 4));
  Random random(degrees);
  SceneBuilder builder;
  builder.place(Mat4d::rotation({0, 0, 1}, radians(degrees)));
  const Yard yard(extrude(builder, {{-9, 0}, {9, 0}}).scene, randomSite(random));
  const Vec3d normal{-std::sin(radians(degrees)), std::cos(radians(degrees)), 0};
  const Vec3 start(yard.site.point(normal * (0.25 + 0.6 * std::abs(normal.y))));
  const Move move = yard.mover.move(start, {});
  CAPTURE(degrees);
  CHECK_FALSE(move.trapped);
  CHECK_FALSE(isInWall(yard.compiled.level, {}, move.position));
  CHECK(distance(start, move.position) < 0.08);
}

TEST_CASE("among clutter, a character is trapped only where a search finds no room", "[mover]") {
  const uint32_t seed = GENERATE(range(0U, 2U));
  Random random(seed);
  const Scene room = clutteredRoom(random, 150);
  const Yard yard(room, randomSite(random));
  const Level& level = yard.compiled.level;
  int trapped = 0;
  int freed = 0;
  for (int trial = 0; trial < 400; ++trial) {
    CAPTURE(seed, trial);
    const Vec3 start(yard.site.point(random.inside({{-5, 0.5, -5}, {3, 2, 5}})));
    const Move move = yard.mover.move(start, {});
    if (!move.trapped) {
      freed += overlaps(level, kCapsule, start);
      REQUIRE_FALSE(isInWall(level, {}, move.position));
      REQUIRE_FALSE(isBlocked(level, pointAlong(start, move.position, 0.02F), move.position));
      continue;
    }
    ++trapped;
    REQUIRE(move.position == start);
    for (int sample = 0; sample < 1000; ++sample) {
      const Vec3 place = start + Vec3(random.direction() * 0.6 * std::cbrt(random.between(0, 1)));
      if (!overlaps(level, kCapsule, place) && !isBlocked(level, start, place))
        FAIL("it fits " << distance(start, place) << " m away");
    }
  }
  CHECK(trapped > 10);
  CHECK(freed > 100);
}

TEST_CASE("a character that fits without its skin is not trapped, and can walk out", "[mover]") {
  SceneBuilder builder;
  for (int part = 0; part < 20; ++part)
    builder.rooms({{{-0.3005, 0, part * 0.1}, {0.3005, 1.801, part * 0.1 + 0.1}}});
  std::erase_if(builder.scene.triangles, [&](const SceneTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const auto& at = builder.scene.vertices;
    return at[a].z == at[b].z && at[b].z == at[c].z;
  });
  const Yard yard(builder.scene);
  GameLoop loop = yard.play({0.02, 0.88, 0.5}, {0, 0, 1});
  loop.run(yard.mover, 1);
  CHECK_FALSE(loop.move.trapped);
  CHECK(distance(loop.move.position, Vec3{0, 0.9F, 1.5F}) < 0.002);
}

}  // namespace
}  // namespace warren::test
