// What an editor that links the compiler relies on: the defaults of a scene, the settings that show
// in a level, and the report.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"

namespace warren::test {
namespace {

TEST_CASE("bare triangles are solid, and a surface's attributes reach the level") {
  Scene scene;
  scene.vertices = {{0, 0, 0}, {0, 0, 9}, {9, 0, 0}};
  scene.triangles = {{.corners = {0, 1, 2}}};
  const Compiled bare(scene);
  CHECK(bare.level.objectName(0) == "level");
  CHECK(bare.level.materialName(0) == "default");
  CHECK(bare.level.triangle(0).kind == SurfaceKind::Solid);
  CHECK_FALSE(bare.level.triangle(0).twoSided);
  CHECK_FALSE(bare.level.textureCoordinates(0, 0, 0));
  CHECK(Compiled(scene, {.twoSided = true}).level.triangle(0).twoSided);

  scene.objects = {{"spare"}, {"lid"}};
  scene.surfaces = {{.object = 1, .kind = SurfaceKind::Sky}};
  CHECK(Compiled(scene).level.triangle(0).layers == kSkyLayer);
  scene.surfaces[0].layers = 6;
  const Triangle lid = Compiled(scene).level.triangle(0);
  CHECK((lid.object == 1 && lid.kind == SurfaceKind::Sky && lid.layers == 6));
}

TEST_CASE("the report counts each kind, and says how much the cells see") {
  const Compiled compiled(everyFeature());
  const Report& report = compiled.output.report;
  CHECK(report.trianglesByKind[size_t(SurfaceKind::Solid)] == 106);
  CHECK(report.trianglesByKind[size_t(SurfaceKind::Door)] == 2);
  CHECK(report.trianglesByKind[size_t(SurfaceKind::SeeThrough)] == 2);
  CHECK(report.precision == 0x1p-20);
  CHECK(report.gap == 0.002);
  CHECK(report.leaks.empty());

  const VisibilityReport& seen = report.visibility;
  CHECK((seen.meanShare > 0 && seen.meanShare <= seen.worstShare && seen.worstShare <= 1));
  CHECK(seen.worstCell < compiled.level.info().cells);
  CHECK(Boundsd{kWestRoom.min, kEastRoom.max}.contains(seen.worstPosition));
}

TEST_CASE("an origin moves the markers and the bounds, and not the places in the report") {
  Scene scene = twoRooms().removeWallAt(8.2).scene;
  scene.markers = {{"spawn", Mat4d::translation({2, 1, 2}), {}, true}};
  const Compiled shifted(scene, {.origin = {6, 0, 3}});
  CHECK(shifted.level.info().bounds.min == Vec3{-6, 0, -3});
  CHECK(shifted.level.marker(0).position() == Vec3{-4, 1, -1});
  CHECK(distance(shifted.output.report.leaks.at(0).position, {8.2, 1.5, 2}) < 0.5);
}

}  // namespace
}  // namespace warren::test
