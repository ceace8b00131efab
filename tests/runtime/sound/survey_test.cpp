// The promise that no open way is lost, and the pieces that the search is made of.
#include <set>

#include "runtime/sound/chambers.hpp"
#include "runtime/sound/nearest_first.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"

namespace warren::test {
namespace {

TEST_CASE("a ball's centre always lies in a chamber, and no wall lies in one") {
  Random random(GENERATE(1U, 2U, 3U));
  constexpr Boundsd kHall{{0, 0, 0}, {12, 6, 12}};
  SceneBuilder builder = SceneBuilder().rooms({kHall});
  builder.object("shards");
  for (int shard = 0; shard < 150; ++shard) {
    const Vec3d at = random.inside(kHall.grown(-2));
    builder.face(
        {at, at + random.direction() * 2.0, at + random.direction() * random.between(0.01, 2)});
  }
  addGrid(builder, 8, 8, [&](int row, int column) {
    return Vec3d{1.5 * row, 1 + 0.5 * std::sin(row + 2 * column), 1.5 * column};
  });
  builder.scene.surfaces.back().isStructure = true;
  const Mat4d placement = randomPlacement(random.below(3));
  const Compiled compiled(transformed(builder.scene, placement),
                          {.visibility = VisibilityMode::None});
  const Chambers chambers = findChambers(Walls(dataOf(compiled.level)).panels());

  int inSkins = 0;
  for (int round = 0; round < 20000; ++round) {
    const Vec3 point(placement.point(random.inside(kHall)));
    const uint32_t chamber = chambers.tree.locate(point);
    if (chamber == kNone)
      REQUIRE(closestPoint(compiled.level, point, 0.3F));
    else
      REQUIRE_FALSE(isBlocked(compiled.level, point, chambers.all[chamber].centre));
    inSkins += chamber == kNone ? 1 : 0;
  }
  CHECK(inSkins > 100);
  for (const Gate& gate : chambers.gates)
    for (const uint32_t chamber : gate.chambers)
      REQUIRE_FALSE(isBlocked(compiled.level, gate.position, chambers.all[chamber].centre));
}

TEST_CASE("sound follows a smooth winding pipe that a ball just fits, at about its length") {
  constexpr int kRings = 160, kSides = 12;
  auto axisAt = [](int ring) {
    const double along = 0.2 * ring;
    return Vec3d{along, std::sin(along / 2), 1.5 * std::sin(along * 0.7)};
  };
  SceneBuilder builder;
  builder.object("pipe");
  addGrid(builder, kRings, kSides, [&](int ring, int side) {
    const Vec3d ahead = normalise(axisAt(ring + 1) - axisAt(ring - 1));
    const Vec3d across = normalise(cross(ahead, {0, 1, 0}));
    const double angle = 2 * std::numbers::pi * (side % kSides) / kSides;
    const double radius = ring % kRings == 0 ? 0 : 0.32;
    return axisAt(ring) +
           (across * std::cos(angle) + cross(across, ahead) * std::sin(angle)) * radius;
  });
  builder.scene.surfaces.back().isStructure = true;
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U, 2U));
  auto placed = [&](int ring) { return Vec3(placement.point(axisAt(ring))); };
  const Compiled compiled(transformed(builder.scene, placement),
                          {.seeds = {Vec3d(placed(5))}, .visibility = VisibilityMode::None});
  SoundListener listener(compiled.level);
  float rolled = 0;
  for (int ring = 6; ring < kRings - 4; ++ring) {
    CAPTURE(ring);
    REQUIRE_FALSE(sweep(compiled.level, Shape::sphere(0.3F), placed(ring - 1), placed(ring)));
    rolled += distance(placed(ring - 1), placed(ring));
    listener.listen(placed(5), rolled * 1.05F);
    REQUIRE(listener.hear(placed(ring)).value().distance > 0.85F * rolled);
  }
}

TEST_CASE("ways within a house are as good whatever lies beyond it") {
  SceneBuilder builder = SceneBuilder().rooms({kWestRoom, kEastRoom, kDoorway});
  const Compiled alone(builder.scene);
  builder.object("plain").face(
      {{-9000, -3, -9000}, {-9000, -3, 9000}, {9000, -2, 9000}, {9000, -2, -9000}});
  for (int tower = 0; tower < 40; ++tower)
    builder.object("tower").block({{200.0 * tower + 300, -4, 0}, {200.0 * tower + 400, 300, 500}});
  const Compiled amid(builder.scene, {.seeds = {{1, 1, 1}}, .visibility = VisibilityMode::None});
  SoundListener first(alone.level);
  SoundListener second(amid.level);
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    const Vec3 ears(random.inside(kWestRoom));
    const Vec3 source(random.inside(kEastRoom));
    first.listen(ears, 20);
    second.listen(ears, 20);
    REQUIRE(second.hear(source).value().distance ==
            Approx(first.hear(source).value().distance).margin(0.1));
  }
}

TEST_CASE("the queue gives the nearest of those that were wanted") {
  Random random(1);
  NearestFirst queue(2000);
  std::multiset<float> expected;
  for (int round = 0; round < 2000; ++round) {
    const auto distance = float(random.between(0, 40));
    const bool isWanted = random.below(4) != 0;
    queue.pushIf(isWanted, {distance, 0});
    if (isWanted) expected.insert(distance);
    while (!expected.empty() && random.below(3) == 0)
      REQUIRE(queue.pop().distance == expected.extract(expected.begin()).value());
    REQUIRE(queue.empty() == expected.empty());
  }
}

TEST_CASE("a remembered wall stops the rays that plainly cross it, and none that graze or miss") {
  Random random(1);
  auto anyPoint = [&] { return Vec3(random.inside({{-2, -2, -2}, {2, 2, 2}})); };
  int stopped = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::array corners = {anyPoint(), anyPoint(), anyPoint()};
    Blockers blockers;
    blockers.add(corners);
    const Vec3 from = anyPoint();
    const Vec3 to = anyPoint();
    const auto hit = crossTriangle(corners, from, to);
    const float depth =
        hit ? std::min({hit->u, hit->v, 1 - hit->u - hit->v, hit->t, 1 - hit->t}) : 0;
    if (depth == 0 || depth > 0.01F) REQUIRE(blockers.surelyStop(from, to) == hit.has_value());
    stopped += hit ? 1 : 0;
    REQUIRE_FALSE(blockers.surelyStop(from, pointAlong(from, (corners[0] + corners[1]) / 2, 2.0F)));
    REQUIRE_FALSE(blockers.surelyStop(pointAlong(corners[0], corners[1], 2.0F),
                                      pointAlong(corners[0], corners[2], 3.0F)));
  }
  CHECK(stopped > 100);
}

}  // namespace
}  // namespace warren::test
