#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

/// A camera at `eye` that looks east, with 90 degrees of view. The depths are those at 0.1 m and
/// at `far`, after the division by w.
Mat4 viewProjection(Vec3 eye, float nearDepth, float farDepth, float far) {
  const float perInverse = (nearDepth - farDepth) / (1 / 0.1F - 1 / far);
  Mat4 projection;
  projection.at(2, 2) = perInverse / far - farDepth;
  projection.at(2, 3) = perInverse;
  projection.at(3, 2) = -1;
  projection.at(3, 3) = 0;
  return projection * Mat4::fromAxes({0, 0, 1}, {0, 1, 0}, {-1, 0, 0}, eye).rigidInverse();
}

Scene roomsWithCrate() {
  return twoRooms().object("crate").block({{6, 0.5, 1.5}, {7, 1.5, 2.5}}).scene;
}

TEST_CASE("the far room is culled when facing away from the doorway, and so are back faces") {
  const Compiled compiled(roomsWithCrate());
  const Level& level = compiled.level;
  const Triangles crate = trianglesOf(level, "crate");
  const uint32_t crateObject = level.triangle(*crate.begin()).object;
  const Bounds visitor{{5, 0.5F, 1.5F}, {5.5F, 1.5F, 2.5F}};
  VisibleSet set(level);

  set.gather(camera({2, 1, 2}, {0, 1, 2}));
  CHECK(set.viewerCell() == level.locate({2, 1, 2}));
  CHECK(set.cells().size() == 1);
  CHECK(std::ranges::count(set.objects(), crateObject) == 0);
  CHECK_FALSE(set.mayInclude(visitor));

  set.gather(camera({2, 1, 2}, {9, 1, 2}));
  CHECK(std::ranges::count(set.objects(), crateObject) == 1);
  CHECK(set.mayInclude(visitor));
  CHECK(missing(crate, listed(level, set)).size() == 10);
}

TEST_CASE("detail is listed where it is in sight, and so is what stands behind it") {
  SceneBuilder builder = twoRooms().object("crate").block({{6, 0.5, 1.5}, {7, 1.5, 2.5}});
  const Compiled compiled(
      builder.object("screen", SurfaceKind::Detail).block({{3, 0, 0}, {3.1, 3, 4}}).scene);
  const Level& level = compiled.level;
  const Frustum view = camera({1, 1, 2}, {9, 1, 2});
  Random random(1);
  const Triangles seen = seenFrom(level, view, random, 1000);
  CHECK(missing(trianglesOf(level, "screen"), seen).size() == 10);
  CHECK(missing(trianglesOf(level, "crate"), seen).size() == 10);
  CHECK(missing(seen, listedBy(level, view)) == List{});
}

TEST_CASE("a frustum has the angles that it is given, or as many planes as fit") {
  const Frustum wide = Frustum::fromCamera({}, {2, 0, 0}, {0, 1, 0}, 90, 2).value();
  auto takesIn = [&](Vec3 point) {
    return std::ranges::all_of(std::span(wide.planes).first(wide.planeCount),
                               [&](const Plane& plane) { return plane.faces(point); });
  };
  CHECK((takesIn({1, 0.9F, 1.9F}) && takesIn({0.001F, 0, 0}) && takesIn({1e5F, 0, 0})));
  CHECK_FALSE((takesIn({1, 1.1F, 0}) || takesIn({1, 0, 2.1F})));
  CHECK_FALSE(Frustum::fromCamera({}, {1, 0, 0}, {0, 1, 0}, 180, 1));
  CHECK(Frustum::fromPlanes({}, std::vector(10, wide.planes[0])).planeCount == Frustum::kMaxPlanes);
}

TEST_CASE("a set that is moved keeps its answer, and gathers again") {
  const Compiled compiled(roomsWithCrate());
  const Level& level = compiled.level;
  VisibleSet first(level);
  first.gather(level.locate({2, 1, 2}));
  VisibleSet second(std::move(first));
  CHECK(second.viewerCell() == level.locate({2, 1, 2}));
  first = std::move(second);
  first.gather(kNone);
  CHECK(listed(level, first).size() == level.info().triangles);
}

TEST_CASE("a matrix gives the same view in every depth convention") {
  const Compiled compiled(roomsWithCrate());
  const Level& level = compiled.level;
  const Vec3 eye{2, 1, 2};
  const auto [nearDepth, farDepth] =
      GENERATE(std::pair(-1.0F, 1.0F), std::pair(0.0F, 1.0F), std::pair(1.0F, 0.0F));
  const DepthRange range = nearDepth < 0 ? DepthRange::MinusOneToOne : DepthRange::ZeroToOne;
  VisibleSet set(level);
  auto listedTo = [&, near = nearDepth, far = farDepth](float reach) {
    REQUIRE(set.gatherView(viewProjection(eye, near, far, reach), range));
    CHECK(set.viewerCell() == level.locate(eye));
    return listed(level, set);
  };
  CHECK(listedTo(100) == listedBy(level, camera(eye, {9, 1, 2})));
  CHECK(listedTo(INFINITY) == listedTo(100));
  CHECK(missing(trianglesOf(level, "crate"), listedTo(3.5F)).size() == 12);
}

TEST_CASE("a camera exactly on a portal's plane drops nothing from either side") {
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  const Compiled compiled(transformed(roomsWithCrate(), placement));
  const Level& level = compiled.level;
  Random random(1);
  for (uint32_t index = 0; index < level.info().portals; ++index) {
    const auto corners = level.portal(index).corners;
    const Vec3 eye = pointAlong(corners[0], corners[corners.size() / 2], 0.5F);
    for (int trial = 0; trial < 8; ++trial) {
      const Frustum view = camera(eye, eye + Vec3(random.direction()), 120);
      REQUIRE(missing(seenFrom(level, view, random, 200), listedBy(level, view)) == List{});
    }
  }
}

TEST_CASE("a room is seen through each of its doorways") {
  const Compiled compiled(
      SceneBuilder()
          .rooms({kWestRoom, kEastRoom, {{4, 0, 0.8}, {4.2, 2, 1.3}}, {{4, 0, 2.7}, {4.2, 2, 3.2}}})
          .object("left")
          .block({{6, 0.9, 0.3}, {6.2, 1.1, 0.5}})
          .object("right")
          .block({{6, 0.9, 3.5}, {6.2, 1.1, 3.7}})
          .scene);
  VisibleSet set(compiled.level);
  set.gather(camera({1, 1, 2}, {9, 1, 2}));
  CHECK(set.objects().size() == 3);
}

TEST_CASE(
    "from solid, from the void and without a PVS, all is in the PVS, and a view is still culled") {
  const Compiled compiled(roomsWithCrate());
  const size_t all = compiled.level.info().triangles;
  for (const Vec3 eye : {Vec3{6.5F, 1, 2}, Vec3{4.1F, 1, 1}, Vec3{-1, 1, 2}, Vec3{1e6F, 0, 0}}) {
    CHECK(listedFrom(compiled.level, eye).size() == all);
    CHECK(listedBy(compiled.level, camera(eye, eye + Vec3{1, 0, 0})).size() < all);
  }
  CHECK(canSee(compiled.level, kNone, 0));
  const Compiled bare(roomsWithCrate(), {.visibility = VisibilityMode::None});
  CHECK(listedFrom(bare.level, {1, 1, 1}).size() == all);
}

TEST_CASE("the draw mesh holds each range's own triangles, grouped by material") {
  Scene scene = roomsWithCrate();
  scene.materials.push_back({"wood"});
  scene.surfaces[0].material = 1;
  const Compiled compiled(scene);
  const DrawMesh mesh = compiled.level.drawMesh();
  VisibleSet set(compiled.level);
  set.gather(kNone);
  REQUIRE(set.ranges().size() == 2);
  CHECK(set.ranges()[0].material == 0);
  for (const DrawRange& range : set.ranges())
    for (uint32_t slot = range.first; slot < range.first + range.count; ++slot) {
      const Triangle triangle = compiled.level.triangle(mesh.triangles[slot]);
      REQUIRE(triangle.material == range.material);
      for (uint32_t corner = 0; corner < 3; ++corner)
        REQUIRE(mesh.vertices[mesh.indices[3 * slot + corner]] == triangle.corners[corner]);
    }
}

}  // namespace
}  // namespace warren::test
