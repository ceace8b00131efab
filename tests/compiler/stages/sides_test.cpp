// From any camera anywhere, the picture is the same with culling as without.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

/// Rooms of inward faces, with sheets, crates and balls of both kinds of material in and round
/// them. Some of all those triangles are then turned over, and some are taken out.
Scene untidyScene(Random& random, const std::vector<Boundsd>& rooms, uint32_t flaws) {
  SceneBuilder builder;
  builder.rooms(rooms);
  builder.scene.surfaces.back().twoSided = random.below(4) == 0;
  for (int thing = 0; thing < 9; ++thing) {
    const Vec3d position = random.inside(rooms[random.below(rooms.size())].grown(0.5));
    builder.object("thing").place(Mat4d::translation(position) * random.rotation());
    builder.scene.surfaces.back().twoSided = random.below(2) == 0;
    if (thing % 3 == 0) builder.face({{-2, -1, 0}, {2, -1, 0}, {2, 1, 0}, {-2, 1, 0}});
    if (thing % 3 == 1) builder.block({{-0.6, -0.4, -0.3}, {0.6, 0.4, 0.3}});
    if (thing % 3 == 2) addBall(builder, {}, 0.4, 4);
  }
  if (random.below(2) == 0)
    builder.object("ground").place({}).face(
        {{-40, -9, -40}, {-40, -9, 40}, {40, -9, 40}, {40, -9, -40}});

  std::vector<SceneTriangle>& triangles = builder.scene.triangles;
  for (uint32_t flaw = 0; flaw < flaws; ++flaw) {
    const auto triangle = triangles.begin() + random.below(triangles.size());
    if (random.below(2) == 0)
      std::ranges::reverse(triangle->corners);
    else
      triangles.erase(triangle);
  }
  return builder.scene;
}

TEST_CASE("no camera misses what a renderer would draw, wherever it stands") {
  const uint32_t seed = GENERATE(range(0U, 24U));
  CAPTURE(seed);
  Random random(seed);
  const std::vector<Boundsd> rooms = randomRooms(random, 7);
  const Mat4d placement = randomPlacement(seed / 3);
  const Compiled compiled(transformed(untidyScene(random, rooms, seed % 3 * 6), placement),
                          {.autoDetail = seed % 4 != 0});
  const Level& level = compiled.level;
  size_t culled = 0;
  for (int trial = 0; trial < 30; ++trial) {
    CAPTURE(trial);
    const double beyondWalls = trial % 3 * 1.5;
    const Boundsd space = rooms[random.below(rooms.size())].grown(beyondWalls);
    const Vec3 eye(placement.point(random.inside(space)));
    const Triangles seen = seenFrom(level, Frustum::fromPlanes(eye, {}), random, 150);
    REQUIRE(missing(seen, listedFrom(level, eye)) == List{});

    const Frustum view = camera(eye, eye + Vec3(random.direction()), 110);
    const Triangles inView = listedBy(level, view);
    REQUIRE(missing(seenFrom(level, view, random, 150), inView) == List{});
    culled += level.info().triangles - inView.size();
  }
  CHECK(culled > 0);
}

TEST_CASE("a one-sided wall hides from its front alone, and a two-sided one from both") {
  const bool isTwoSided = GENERATE(false, true);
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {20, 3, 4}}});
  builder.object("west").block({{1, 1, 1}, {2, 2, 2}});
  builder.object("east").block({{18, 1, 1}, {19, 2, 2}});
  builder.object("wall").face({{10, 0, 0}, {10, 3, 0}, {10, 3, 4}, {10, 0, 4}});
  builder.scene.surfaces.back().twoSided = isTwoSided;
  const Compiled compiled(builder.scene, {.seeds = {{5, 1, 2}, {15, 1, 2}}});
  const Level& level = compiled.level;
  const Vec3 behind{5, 1.5, 2};
  const Vec3 before{15, 1.5, 2};
  auto lists = [&](Vec3 eye, Vec3 target, std::string_view object) {
    const Triangles wanted = trianglesOf(level, object);
    return missing(wanted, listedBy(level, camera(eye, target))).size() < wanted.size();
  };
  CHECK(level.triangle(*trianglesOf(level, "wall").begin()).twoSided == isTwoSided);
  CHECK_FALSE(lists(before, behind, "west"));
  CHECK(lists(behind, before, "east") == !isTwoSided);
  CHECK_FALSE(canSee(level, level.locate(before), level.locate(behind)));
  CHECK(canSee(level, level.locate(behind), level.locate(before)) == !isTwoSided);
  if (isTwoSided) CHECK(lists(behind, before, "wall"));
  CHECK(isBlocked(level, behind, before));
  CHECK_FALSE(level.areConnected(level.locate(behind), level.locate(before)));
}

TEST_CASE("rooms that lack a few small triangles are culled nearly as well as whole ones") {
  auto listedInAll = [](uint32_t holes) {
    Random random(1);
    const Scene room = scannedRoom(random, 16).scene;
    SceneBuilder builder;
    for (const double x : {0.0, 6.4, 12.8})
      for (const SceneTriangle& triangle : room.triangles) {
        const auto [a, b, c] = triangle.corners;
        builder.place(Mat4d::translation({x, 0, 0}))
            .face({room.vertices[a], room.vertices[b], room.vertices[c]});
      }
    std::vector<SceneTriangle>& triangles = builder.scene.triangles;
    for (uint32_t hole = 0; hole < holes; ++hole)
      triangles.erase(triangles.begin() + random.below(triangles.size()));
    const Compiled compiled(builder.scene, {.seeds = {{3, 1, 3}, {9, 1, 3}, {15, 1, 3}}});
    CHECK(compiled.level.info().sealed == (holes == 0));
    Random cameras(2);
    double listed = 0;
    for (int trial = 0; trial < 40; ++trial) {
      const Vec3 eye(cameras.inside({{1, 1, 1}, {5, 2, 5}}));
      listed +=
          double(listedBy(compiled.level, camera(eye, eye + Vec3(cameras.direction()))).size());
    }
    return listed;
  };
  CHECK(listedInAll(9) < 1.5 * listedInAll(0));
}

TEST_CASE("the report is of the rooms, though the void behind clip sees them all") {
  SceneBuilder builder;
  builder.rooms({kWestRoom, kEastRoom, {{8.4, 0, 0}, {12, 3, 4}}}).removeWallAt(0);
  builder.object("fence", SurfaceKind::Clip).face({{0, 0, 0}, {0, 3, 0}, {0, 3, 4}, {0, 0, 4}});
  const Compiled compiled(builder.scene, {.seeds = {{2, 1, 2}}});
  const VisibilityReport& report = compiled.output.report.visibility;
  CHECK(report.meanShare == Approx(1.0 / 3).margin(0.05));
  CHECK(compiled.level.locate(Vec3(report.worstPosition)) != kNone);
}

TEST_CASE("a pocket of air in a rock leaves the rock solid") {
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {10, 2, 10}}}).object("rock").block({{2, 0.1, 2}, {8, 1.9, 8}});
  const Compiled compiled(builder.rooms({{{5, 0.5, 5}, {6, 1.5, 6}}}).scene,
                          {.seeds = {{1, 1, 1}}});
  CHECK(compiled.level.locate({1, 1, 1}) != kNone);
  CHECK(compiled.level.locate({3, 1, 3}) == kNone);
}

TEST_CASE("a crate with one flipped triangle has no cell inside it") {
  SceneBuilder builder = twoRooms();
  builder.object("crate").block({{1, 0.5, 1}, {2, 1.5, 2}});
  std::ranges::reverse(builder.scene.triangles.back().corners);
  const Compiled compiled(builder.scene, {.autoDetail = GENERATE(true, false)});
  CHECK(compiled.level.locate({1.5, 1, 1.5}) == kNone);
  CHECK(compiled.level.locate({3, 1, 3}) != kNone);
}

TEST_CASE("a camera inside clip has a cell") {
  SceneBuilder builder = twoRooms();
  builder.object("ramp", SurfaceKind::Clip).block({{1, 0, 1}, {3, 2, 3}});
  CHECK(Compiled(builder.scene, {.seeds = {{6, 1, 2}}}).level.locate({2, 1, 2}) != kNone);
}

TEST_CASE("two-sided rooms may face either way, and are not told to be inside out") {
  Scene scene = twoRooms().scene;
  for (SceneTriangle& triangle : scene.triangles) std::ranges::reverse(triangle.corners);
  const Compiled compiled(scene,
                          {.seeds = std::vector(GENERATE(0, 1), Vec3d{2, 1, 2}), .twoSided = true});
  CHECK(compiled.warnings.empty());
  CHECK(compiled.level.info().sealed);
  CHECK(compiled.level.locate({2, 1, 2}) != kNone);
}

}  // namespace
}  // namespace warren::test
