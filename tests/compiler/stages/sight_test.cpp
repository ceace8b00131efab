// The PVS and portal traversal never hide what can be seen, and do hide what cannot.
#include "tests/support/sight.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"

namespace warren::test {
namespace {

/// From random eyes in `spaces`, given as they were before `placement`.
void requireNothingHidden(const Level& level, const std::vector<Boundsd>& spaces,
                          const Mat4d& placement, int eyes) {
  Random random(11);
  size_t seenInAll = 0;
  for (int trial = 0; trial < eyes; ++trial) {
    const Vec3 eye(placement.point(random.inside(spaces[random.below(spaces.size())])));
    if (level.locate(eye) == kNone) continue;
    CAPTURE(trial);
    const Triangles seen = seenFrom(level, Frustum::fromPlanes(eye, {}), random, 150);
    REQUIRE(missing(seen, listedFrom(level, eye)) == List{});
    const Frustum view =
        camera(eye, eye + Vec3(random.direction()), float(random.between(20, 150)));
    REQUIRE(missing(seenFrom(level, view, random, 150), listedBy(level, view)) == List{});
    seenInAll += seen.size();
  }
  REQUIRE(seenInAll > size_t(eyes));
}

bool listsAnyOf(const Triangles& wanted, const Triangles& list) {
  return missing(wanted, list).size() < wanted.size();
}

/// A small quad at `x` that faces west.
std::vector<Vec3d> target(double x, double y, double z, double half) {
  return {{x, y - half, z - half},
          {x, y - half, z + half},
          {x, y + half, z + half},
          {x, y + half, z - half}};
}

TEST_CASE("nothing in sight is hidden in random rooms, with props, glass and holes") {
  const uint32_t seed = GENERATE(range(0U, 8U));
  CAPTURE(seed);
  Random random(seed);
  const std::vector<Boundsd> boxes = randomRooms(random, 9);
  SceneBuilder builder;
  builder.rooms(boxes);
  for (uint32_t hole = 0; hole < seed % 3 * 4; ++hole)
    builder.scene.triangles.erase(builder.scene.triangles.begin() +
                                  random.below(builder.triangleCount()));
  for (const SurfaceKind kind : {SurfaceKind::Solid, SurfaceKind::SeeThrough, SurfaceKind::Clip,
                                 SurfaceKind::Decoration, SurfaceKind::Solid, SurfaceKind::Sky}) {
    const Vec3d position = random.inside(boxes[random.below(boxes.size())]);
    builder.object("prop", kind)
        .place(Mat4d::translation(position) * random.rotation())
        .block({{-0.6, -0.2, -0.3}, {0.6, 0.2, 0.3}});
  }
  const Mat4d placement = randomPlacement(seed / 2);
  const Compiled compiled(
      transformed(builder.scene, placement),
      {.visibility = seed % 2 == 0 ? VisibilityMode::Full : VisibilityMode::Fast,
       .twoSided = seed == 5});
  requireNothingHidden(compiled.level, boxes, placement, 25);
}

TEST_CASE("a pillar hall has a bounded count of cells, and hides nothing") {
  const Compiled compiled(pillarHall(GENERATE(16, 64, 256, 1024)).scene,
                          {.cellBudget = 200, .autoDetail = false});
  CHECK(compiled.level.info().cells <= 225);
  requireNothingHidden(compiled.level, {{{-20, 0, -20}, {20, 5, 20}}}, {}, 4);
}

TEST_CASE("over its budget the PVS gets looser, never wrong, and the report says so") {
  const Scene scene = pillarHall(256).scene;
  const Compiled ample(scene, {.cellBudget = 400, .autoDetail = false});
  const Compiled scant(scene, {.cellBudget = 400, .visibilityEffort = 0.001, .autoDetail = false});
  CHECK(ample.output.report.visibility.cellsOverBudget == 0);
  CHECK(scant.output.report.visibility.cellsOverBudget > 0);
  CHECK(scant.output.report.visibility.meanShare > ample.output.report.visibility.meanShare);
  const Diagnostic& note = scant.output.report.diagnostics.back();
  CHECK(note.code == DiagnosticCode::VisibilityOverBudget);
  CHECK(note.object == "level");
  requireNothingHidden(scant.level, {{{-20, 0, -20}, {20, 5, 20}}}, {}, 6);
}

TEST_CASE("a room that no line reaches is not in the PVS, but is connected") {
  const Compiled compiled(SceneBuilder()
                              .rooms({{{0, 0, 0}, {4, 3, 4}},
                                      {{4, 0, 0.5}, {5, 2, 1.5}},
                                      {{5, 0, 0}, {9, 3, 12}},
                                      {{4, 0, 10.5}, {5, 2, 11.5}},
                                      {{0, 0, 8}, {4, 3, 12}}})
                              .object("in C")
                              .block({{1, 1, 9}, {2, 2, 10}})
                              .scene);
  const Level& level = compiled.level;
  const uint32_t a = level.locate({2, 1, 2});
  const uint32_t b = level.locate({7, 1, 1});
  const uint32_t c = level.locate({3, 1, 11});
  CHECK(canSee(level, a, a));
  CHECK(canSee(level, a, b));
  CHECK_FALSE(canSee(level, a, c));
  CHECK_FALSE(canSee(level, c, a));
  CHECK(level.areConnected(a, c));
  CHECK(canSeeBox(level, a, {{6, 0.5F, 0.5F}, {7, 1, 1}}));
  CHECK_FALSE(canSeeBox(level, a, {{2.5F, 0.5F, 10.5F}, {3, 1, 11}}));
  CHECK_FALSE(listsAnyOf(trianglesOf(level, "in C"), listedFrom(level, {2, 1, 2})));

  const VisibilityReport& report = compiled.output.report.visibility;
  CHECK(report.meanShare < report.worstShare);
  CHECK(level.locate(Vec3(report.worstPosition)) == report.worstCell);
  CHECK(double(listedFrom(level, Vec3(report.worstPosition)).size()) ==
        Approx(report.worstShare * level.info().triangles));
}

TEST_CASE("a box is seen through a slit of 1 cm from any distance") {
  const Compiled compiled(
      SceneBuilder()
          .rooms({{{-40, 0, 0}, {4, 3, 4}}, kEastRoom, {{4, 0, 1.995}, {4.2, 3, 2.005}}})
          .object("box")
          .face(target(7, 1, 2, 0.2))
          .scene);
  const Vec3 eye{GENERATE(3.99F, 3.0F, -5.0F, -39.0F), 1, 2};
  const Triangles box = trianglesOf(compiled.level, "box");
  CHECK(missing(box, listedFrom(compiled.level, eye)) == List{});
  CHECK(missing(box, listedBy(compiled.level, camera(eye, {7, 1, 2}))) == List{});
}

TEST_CASE("a far object is seen past a near door jamb") {
  // The eye is 30 cm from the jamb, and its line of sight clears it by a millimetre.
  const Vec3 eye{3.9F, 1, 1.6F};
  const double z = 1.6 + (1.501 - 1.6) * (54 - 3.9) / 0.3;
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  const Compiled compiled(transformed(SceneBuilder()
                                          .rooms({kWestRoom, kDoorway, {{4.2, 0, -30}, {60, 3, 4}}})
                                          .object("far")
                                          .face(target(54, 1, z, 0.02))
                                          .scene,
                                      placement));
  const Vec3 from(placement.point(Vec3d(eye)));
  const Vec3 to(placement.point({54.01, 1, z}));
  const Triangles far = trianglesOf(compiled.level, "far");
  REQUIRE(far.contains(castRay(compiled.level, from, to).value().triangle));
  CHECK(missing(far, listedFrom(compiled.level, from)) == List{});
  CHECK(missing(far, listedBy(compiled.level, camera(from, to))) == List{});
}

TEST_CASE("a quad 1 mm off a wall is seen from any distance") {
  const Compiled compiled(twoRooms().object("poster").face(target(8.199, 1, 2, 0.3)).scene);
  const Vec3 eye{8.199F - GENERATE(0.5F, 0.1F, 0.01F), 1, 2};
  Frustum frustum = camera(eye, {9, 1, 2});
  frustum.planes[frustum.planeCount++] = Plane::fromNormal({1, 0, 0}, eye + Vec3{0.005F, 0, 0});
  CHECK(missing(trianglesOf(compiled.level, "poster"), listedBy(compiled.level, frustum)) ==
        List{});
}

TEST_CASE("glass and clip seal and collide, but hide nothing") {
  const SurfaceKind kind = GENERATE(SurfaceKind::SeeThrough, SurfaceKind::Clip);
  const Compiled compiled(SceneBuilder()
                              .rooms({kWestRoom, kDoorway, kEastRoom})
                              .object("pane", kind)
                              .face(doorwayPane())
                              .object("beyond")
                              .face(target(7, 1, 2, 0.2))
                              .scene);
  const Level& level = compiled.level;
  const Vec3 eye{1, 1, 2};  // behind the pane
  for (const Triangles& list : {listedFrom(level, eye), listedBy(level, camera(eye, {7, 1, 2}))}) {
    CHECK(missing(trianglesOf(level, "beyond"), list) == List{});
    CHECK(missing(trianglesOf(level, "pane"), list).empty() == (kind == SurfaceKind::SeeThrough));
  }
  CHECK(isBlocked(level, eye, {6, 1, 2}));
}

TEST_CASE("what stands outside a window is listed, though nobody can stand there") {
  SceneBuilder builder;
  builder.rooms({kWestRoom}).removeWallAt(4);
  const SurfaceKind wall = GENERATE(SurfaceKind::SeeThrough, SurfaceKind::Sky);
  builder.object("wall", wall).face({{4, 0, 0}, {4, 0, 4}, {4, 3, 4}, {4, 3, 0}});
  builder.object("tree", wall == SurfaceKind::Sky ? SurfaceKind::Decoration : SurfaceKind::Solid)
      .face(target(9, 1, 2, 1));
  const Compiled compiled(builder.scene);
  const Level& level = compiled.level;
  CHECK(level.info().sealed);
  CHECK(level.locate({6, 1, 2}) == kNone);
  CHECK(missing(trianglesOf(level, "tree"), listedFrom(level, {1, 1, 2})) == List{});
  CHECK(missing(trianglesOf(level, "tree"), listedBy(level, camera({1, 1, 2}, {9, 1, 2}))) ==
        List{});
}

TEST_CASE("a fence is listed from behind only if it is two-sided") {
  enum class By { Nothing, Kind, Rule, Setting };
  const By by = GENERATE(By::Nothing, By::Kind, By::Rule, By::Setting);
  SceneBuilder builder = twoRooms();
  builder.object("fence", by == By::Kind ? SurfaceKind::Decoration : SurfaceKind::Solid)
      .face(target(1, 1, 2, 0.5));
  builder.scene.surfaces.back().twoSided = by == By::Rule;
  const Compiled compiled(builder.scene, {.twoSided = by == By::Setting});
  const Triangles fence = trianglesOf(compiled.level, "fence");
  const Vec3 eye{7, 1, 2};
  const size_t expected = by == By::Nothing ? fence.size() : 0;
  CHECK(missing(fence, listedFrom(compiled.level, eye)).size() == expected);
  CHECK(missing(fence, listedBy(compiled.level, camera(eye, {1, 1, 2}))).size() == expected);
}

}  // namespace
}  // namespace warren::test
