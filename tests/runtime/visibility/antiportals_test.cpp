// What antiportals hide in the open, and what they must not. Each level has one cell, so that no
// portal can be what hides anything.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

constexpr Bounds kStatue{{-0.5F, 0, -60.5F}, {0.5F, 2, -59.5F}};
constexpr Vec3 kOnlooker{0, 1.6F, 0};

/// A field with a statue, and a wall of two slabs halfway to it. The slit between those lies on the
/// line of sight. One slab is the taller, so they meet in a T-junction.
SceneBuilder walledField(double slit) {
  SceneBuilder builder;
  builder.object("field").face({{-80, 0, -80}, {-80, 0, 80}, {80, 0, 80}, {80, 0, -80}});
  builder.object("statue").block(Boundsd(kStatue));
  builder.object("west").block({{-9, 0, -30.3}, {0, 6, -30}});
  builder.object("east").block({{slit, 0, -30.3}, {9, 7, -30}});
  return builder;
}

CompileSettings withOneCell(LevelContents contents = LevelContents::All) {
  return {.seeds = {Vec3d(kOnlooker)}, .cellBudget = 1, .contents = contents};
}

bool listsStatue(const Level& level, const VisibleSet& set) {
  return std::ranges::any_of(set.objects(),
                             [&](uint32_t object) { return level.objectName(object) == "statue"; });
}

TEST_CASE("a wall in the open hides, but not through a slit that is far narrower than a pixel") {
  const double slit = GENERATE(0.0, 0.0001, 0.0025, 0.02);
  const LevelContents contents = GENERATE(LevelContents::All, LevelContents::Visibility);
  CAPTURE(slit, contents);
  const Compiled compiled(walledField(slit).scene, withOneCell(contents));
  REQUIRE(compiled.level.info().cells == 1);
  VisibleSet set(compiled.level);
  set.gather(camera(kOnlooker, kStatue.centre()));
  const bool isWiderThanGap = slit > 0.002;
  CHECK(listsStatue(compiled.level, set) == isWiderThanGap);
  CHECK(set.mayInclude(kStatue) == isWiderThanGap);
  CHECK(set.mayInclude({{4, 0, -29}, {5, 2, -28}}));
  CHECK(set.mayInclude({{4, 14, -60}, {5, 15, -59}}));
}

TEST_CASE("an antiportal hides parts, and casters from lights, but not what a near plane shows") {
  SceneBuilder builder = walledField(0);
  builder.object("cart", SurfaceKind::Part).block({{2, 0, -50}, {3, 1, -49}});
  const Compiled compiled(builder.scene, withOneCell());
  const Level& level = compiled.level;
  VisibleSet set(level);
  Parts parts(level);
  const Frustum view = camera(kOnlooker, kStatue.centre());
  set.gather(view, parts);
  CHECK(set.parts().empty());
  parts.place(0, Mat4::translation({20, 0, 0}));
  set.gather(view, parts);
  CHECK(set.parts().size() == 1);

  set.gatherCasters(ShadowLight::point(kOnlooker, 100));
  CHECK_FALSE(listsStatue(level, set));
  set.gatherCasters(ShadowLight::sun({0, -0.05F, -1}, kStatue.grown(12)));
  CHECK_FALSE(listsStatue(level, set));
  set.gatherCasters(ShadowLight::sun({0, -1, -1}, kStatue.grown(12)));
  CHECK(listsStatue(level, set));

  Frustum beyondWall = view;
  beyondWall.planes[beyondWall.planeCount++] = Plane::fromNormal({0, 0, -1}, {0, 0, -35});
  set.gather(beyondWall);
  CHECK(listsStatue(level, set));
}

TEST_CASE("a sheet occludes from behind only if it is two-sided, and glass and detail never do") {
  const SurfaceKind kind =
      GENERATE(SurfaceKind::Solid, SurfaceKind::Occluder, SurfaceKind::SeeThrough,
               SurfaceKind::Detail, SurfaceKind::Sky, SurfaceKind::Part);
  const bool isTwoSided = GENERATE(false, true);
  CAPTURE(kind, isTwoSided);
  SceneBuilder builder = walledField(8);
  builder.object("sheet", kind).face({{-9, 0, -20}, {-9, 6, -20}, {9, 6, -20}, {9, 0, -20}});
  builder.scene.surfaces.back().twoSided = isTwoSided;
  const Compiled compiled(builder.scene, withOneCell());
  VisibleSet set(compiled.level);
  set.gather(camera(kOnlooker, kStatue.centre()));
  const bool isOpaque = kind == SurfaceKind::Solid || kind == SurfaceKind::Occluder;
  CHECK(listsStatue(compiled.level, set) == !(isOpaque && isTwoSided));
  // What is not drawn casts no shadow, so it cannot stand in for the casters behind it.
  set.gatherCasters(ShadowLight::spot(kOnlooker, {0, 0, -1}, 100, 90));
  CHECK(listsStatue(compiled.level, set) == (kind != SurfaceKind::Solid));
}

TEST_CASE("a hill of many triangles hides what is behind it, wherever the level is placed") {
  SceneBuilder builder;
  addGrid(builder.object("hill"), 40, 40, [](int row, int column) {
    const Vec3d flat{2.0 * column - 40, 0, 2.0 * row - 70};
    const double fromTop = distance(flat, Vec3d{0, 0, -25});
    return flat + Vec3d{0, 9 * std::exp(-fromTop * fromTop / 200), 0};
  });
  builder.object("statue").block(Boundsd(kStatue));
  const Mat4d placement =
      Mat4d::translation({GENERATE(0.0, 3000.0), 0, 0}) * Mat4d::rotation({0, 1, 0}, 0.4);
  const Vec3d eye = placement.point(Vec3d(kOnlooker) + Vec3d{0, 0, 8});
  const Compiled compiled(transformed(builder.scene, placement), {.seeds = {eye}, .cellBudget = 1});
  VisibleSet set(compiled.level);
  set.gather(camera(Vec3(eye), Vec3(placement.point(Vec3d(kStatue.centre()))), 60));
  CHECK_FALSE(listsStatue(compiled.level, set));
}

}  // namespace
}  // namespace warren::test
