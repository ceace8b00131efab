// What stays out of the tree, and that the level is none the worse for it.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

constexpr Boundsd kDetailHall{{0, 0, 0}, {12, 4, 12}};

size_t detailIn(const Level& level, const std::string& object) {
  return size_t(std::ranges::count_if(
      trianglesOf(level, object), [&](uint32_t index) { return level.triangle(index).isDetail; }));
}

bool listsAnyOf(const Level& level, Vec3 eye, const std::string& object) {
  const Triangles wanted = trianglesOf(level, object);
  return missing(wanted, listedFrom(level, eye)).size() < wanted.size();
}

/// A square metre in the plane at `x`, from (y, z) = (1, 1) on, in 3,200 triangles.
void addHatch(SceneBuilder& builder, double x, bool facesEast) {
  addGrid(builder, 40, 40, [&](int row, int column) {
    return Vec3d{x, 1 + (facesEast ? row : column) / 40.0, 1 + (facesEast ? column : row) / 40.0};
  });
}

TEST_CASE("furniture, foliage and cables stay out of the tree, and still collide and are culled") {
  Random random(1);
  SceneBuilder builder;
  builder.rooms({kDetailHall, {{13, 0, 0}, {20, 4, 12}}});
  const uint32_t walls = builder.triangleCount();
  builder.object("table").block({{2, 0, 2}, {3.6, 0.75, 2.8}});
  builder.object("cable").block({{0, 3, 5}, {12, 3.01, 5.01}});
  addBall(builder.object("statue"), {8, 1, 3}, 0.8, 20);
  addCards(builder.object("bush", GENERATE(SurfaceKind::Solid, SurfaceKind::SeeThrough)), random,
           {{5, 1.5, 8}, {7, 2.5, 10}}, 300);
  const Compiled compiled(builder.scene);
  const Level& level = compiled.level;
  CHECK(level.info().sealed);
  CHECK(level.info().cells == 2);
  CHECK(compiled.output.report.detailTriangles == builder.triangleCount() - walls);
  for (const char* object : {"table", "cable", "statue", "bush"}) {
    CAPTURE(object);
    CHECK(detailIn(level, object) == trianglesOf(level, object).size());
    CHECK(listsAnyOf(level, {1, 2, 1}, object));
    CHECK_FALSE(listsAnyOf(level, {15, 2, 1}, object));
  }
  CHECK(castRay(level, {3, 2, 2.5F}, {3, 0, 2.5F}).value().point.y == Approx(0.75));
  CHECK(Compiled(builder.scene, {.visibility = VisibilityMode::None, .autoDetail = false})
            .output.report.detailTriangles == 0);
}

TEST_CASE("a wall of bricks hides and seals, right into its corners") {
  const bool isOuter = GENERATE(false, true);
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {isOuter ? 6.0 : 12.0, 3, 4}}});
  if (isOuter) builder.removeWallAt(6);
  for (int row = 0; row < 15; ++row)
    for (int brick = 0; brick < 10; ++brick)
      builder.object("brick").block(
          {{5.9, 0.2 * row, 0.4 * brick}, {6.1, 0.2 * row + 0.2, 0.4 * brick + 0.4}});
  builder.object("crate").block({{9, 0, 1}, {10, 1, 2}});
  const Compiled compiled(builder.scene, {.seeds = {{2, 1, 2}}});
  CHECK(compiled.level.info().sealed);
  CHECK_FALSE(listsAnyOf(compiled.level, {2, 1, 2}, "crate"));
}

TEST_CASE("a dense hatch between two rooms hides one from the other") {
  SceneBuilder builder;
  builder.rooms({kWestRoom, kEastRoom, {{4, 1, 1}, {4.2, 2, 2}}});
  addHatch(builder.object("hatch"), 4.1, false);
  builder.object("crate").block({{6, 1, 1}, {6.5, 2, 2}});
  const Compiled compiled(builder.scene);
  CHECK(detailIn(compiled.level, "hatch") == 0);
  CHECK_FALSE(listsAnyOf(compiled.level, {2, 1.5F, 1.5F}, "crate"));
}

TEST_CASE("what looks like detail is taken back where it is all that closes a hole") {
  const SurfaceKind kind =
      GENERATE(SurfaceKind::Solid, SurfaceKind::SeeThrough, SurfaceKind::Detail);
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  // A boulder stops a duct whose far end is open.
  SceneBuilder builder;
  builder.rooms({kDetailHall, {{12, 1, 1}, {16, 1.5, 1.5}}}).removeWallAt(16);
  addBall(builder.object("boulder", kind), {12, 1.25, 1.25}, 0.5, 12);
  addBall(builder.object("statue"), {6, 1, 6}, 0.5, 12);
  const Compiled compiled(transformed(builder.scene, placement),
                          {.seeds = std::vector(GENERATE(0, 1), placement.point({3, 1, 3}))});
  const bool isMarked = kind == SurfaceKind::Detail;
  CHECK(compiled.level.info().sealed == !isMarked);
  CHECK(compiled.output.report.leaks.size() == (isMarked ? 1 : 0));
  CHECK((detailIn(compiled.level, "boulder") > 0) == isMarked);
  CHECK(detailIn(compiled.level, "statue") > 0);
}

TEST_CASE("a mark decides either way") {
  SceneBuilder builder;
  builder.rooms({kDetailHall});
  builder.object("screen", SurfaceKind::Detail).block({{6, 0, 0}, {6.2, 4, 12}});
  builder.object("crate").block({{9, 0, 1}, {10, 1, 2}}).scene.surfaces.back().isStructure = true;
  const Compiled compiled(builder.scene);
  CHECK(detailIn(compiled.level, "screen") == 12);
  CHECK(detailIn(compiled.level, "crate") == 0);
  CHECK(listsAnyOf(compiled.level, {2, 1, 2}, "crate"));
  CHECK(isBlocked(compiled.level, {2, 1, 2}, {8, 1, 2}));
}

TEST_CASE("a point has no cell just where it is inside a prop") {
  Random random(GENERATE(0U, 1U));
  SceneBuilder builder;
  builder.rooms({kDetailHall});
  std::vector<Vec3d> centres;
  // They overlap each other and the floor.
  for (int ball = 0; ball < 12; ++ball)
    addBall(builder.object("ball"), centres.emplace_back(random.inside({{4, 0, 4}, {7, 1.5, 7}})),
            0.7, 16);
  const Boundsd crate{{8, 0, 4}, {9, 1, 5}};
  builder.object("crate with no bottom").block(crate);
  Scene& scene = builder.scene;
  std::erase_if(scene.triangles, [&](const SceneTriangle& triangle) {
    return triangle.surface == scene.surfaces.size() - 1 &&
           std::ranges::all_of(triangle.corners,
                               [&](uint32_t at) { return scene.vertices[at].y == 0; });
  });
  addCards(builder.object("bush"), random, {{4, 1, 8}, {5, 2, 9}}, 50);

  const Compiled compiled(scene);
  int inside = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    const Vec3d point = random.inside({{3, 0.01, 3}, {9.5, 2.5, 7.5}});
    double away = crate.contains(point) ? -1 : 1;
    for (const Vec3d centre : centres) away = std::min(away, distance(point, centre) - 0.7);
    if (std::abs(away) < 0.01 || closestPoint(compiled.level, Vec3(point), 0.005F)) continue;
    inside += away < 0 ? 1 : 0;
    REQUIRE((compiled.level.locate(Vec3(point)) == kNone) == (away < 0));
  }
  CHECK(inside > 300);
}

TEST_CASE("no crack leads into a finely divided prop that is in the tree") {
  SceneBuilder builder;
  addBall(builder.rooms({kDetailHall}).object("statue"), {6, 1.2, 6}, 0.4, 50);
  const Compiled compiled(transformed(builder.scene, Mat4d::rotation({1, 2, 3}, 0.4)),
                          {.visibility = VisibilityMode::None, .autoDetail = false});
  CHECK(compiled.level.locate(Vec3(Mat4d::rotation({1, 2, 3}, 0.4).point({6, 1.2, 6}))) == kNone);
}

TEST_CASE("a tangle that is forced into the tree is bounded, and named with its remedy") {
  Random random(3);
  SceneBuilder builder;
  builder.rooms({kDetailHall}).object("thicket");
  for (int card = 0; card < 70; ++card)
    builder
        .place(Mat4d::translation(random.inside({{6, 2, 6}, {6.2, 2.2, 6.2}})) * random.rotation())
        .face({{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}});
  const Compiled compiled(
      builder.scene,
      {.seeds = {{1, 1, 1}}, .visibility = VisibilityMode::None, .autoDetail = false});
  CHECK(compiled.level.info().sealed);
  REQUIRE(compiled.warnings.size() == 1);
  CHECK(compiled.warnings[0].code == DiagnosticCode::TangledStructure);
  CHECK(compiled.warnings[0].object == "thicket");
}

}  // namespace
}  // namespace warren::test
