// What `warren export` and `--leaks` write, read back by the importer.
#include "compiler/support/input_error.hpp"
#include "compiler/support/polygon.hpp"
#include "compiler/support/text.hpp"
#include "tests/compiler/export/house.hpp"

namespace warren::test {
namespace {

struct ReadObject {
  std::vector<Vec3d> corners;
  Vec3d area;
  double volume = 0;
};

/// Volumes are measured from `nearby`, to keep their precision.
std::map<std::string, ReadObject> readBack(const std::filesystem::path& file,
                                           const ImportSettings& settings = {}, Vec3d nearby = {}) {
  const Result<Import> import = importScene({&file, 1}, settings);
  INFO(import.error().message);
  REQUIRE(bool(import));
  const Scene& scene = import->scene;
  std::map<std::string, ReadObject> objects;
  for (const auto& [corners, surface] : scene.triangles) {
    ReadObject& object = objects[scene.objects[scene.surfaces[surface].object].name];
    const std::array face = {scene.vertices[corners[0]], scene.vertices[corners[1]],
                             scene.vertices[corners[2]]};
    object.corners.insert(object.corners.end(), face.begin(), face.end());
    object.area += areaVector(face);
    object.volume += dot(face[0] - nearby, areaVector(face)) / 3;
  }
  return objects;
}

double distanceToNearest(Vec3d point, const std::vector<Vec3d>& points) {
  double nearest = Boundsd::kFar;
  for (Vec3d other : points) nearest = std::min(nearest, distance(point, other));
  return nearest;
}

void checkSpans(const ReadObject& object, const Boundsd& box, double tolerance) {
  CHECK(distance(boundsOf(object.corners).min, box.min) < tolerance);
  CHECK(distance(boundsOf(object.corners).max, box.max) < tolerance);
}

TEST_CASE("an export has the level's portals, door and cells in their places") {
  const std::string name = GENERATE("cells.glb", "cells.obj", "CELLS.OBJ");
  const Vec3d origin = GENERATE(Vec3d{}, Vec3d{3000, 20, -700});
  const Mat4d placement = Mat4d::translation(origin) * Mat4d::rotation({0, 1, 0}, 0.4);
  CompileSettings settings;
  settings.origin = origin;
  const Compiled compiled(house("gate", placement).scene, settings);
  const TempFolder folder;
  runExport({save(compiled, folder), folder.path() / name});
  const auto objects = readBack(folder.path() / name, {}, origin);

  const Level& level = compiled.level;
  REQUIRE(level.info().portals > 0);
  for (uint32_t index = 0; index < level.info().portals; ++index) {
    const Portal portal = level.portal(index);
    const ReadObject& read = objects.at(fmt::format("portal_{}", index));
    for (Vec3 corner : portal.corners)
      CHECK(distanceToNearest(Vec3d(corner) + origin, read.corners) < 1e-5);
    CHECK(distance(read.area, Vec3d(areaVector(portal.corners))) < 1e-4);
  }

  ReadObject door = objects.at("door_0_gate");
  for (Vec3d& corner : door.corners) corner = placement.rigidInverse().point(corner);
  checkSpans(door, {{4.5, 0, 1}, {4.5, 2, 2}}, 0.02);

  double volume = 0;
  for (const auto& [objectName, object] : objects) {
    if (!objectName.starts_with("cell_")) continue;
    CHECK(length(object.area) < 1e-3);  // so it is closed
    volume += object.volume;
  }
  CHECK(volume == Approx(kHouseVolume).epsilon(1e-3));
}

TEST_CASE("an export has the volumes") {
  const Boundsd pool{{6, -1, 1}, {8, 0.5, 3}};
  const TempFolder folder;
  const Compiled compiled(house().object("pool", SurfaceKind::Volume).block(pool).scene);
  runExport({save(compiled, folder), folder.path() / "cells.obj"});
  const ReadObject read = readBack(folder.path() / "cells.obj").at("volume_0_pool");
  checkSpans(read, pool, 1e-6);
  CHECK(read.volume == Approx(6));
}

TEST_CASE("an export undoes the settings that the source was imported with") {
  const TempFolder folder;
  const auto level = save(Compiled(house().scene), folder);
  const Config config = parseConfig(R"({"scale": 0.01, "up": "z"})");
  const auto glb = folder.path() / "cells.glb";
  const auto obj = folder.path() / "cells.obj";

  runExport({level, obj, config});
  checkSpans(readBack(obj).at("door_0_gate"), {{450, -200, 0}, {450, -100, 200}}, 2);
  runExport({level, glb, config});
  checkSpans(readBack(glb).at("door_0_gate"), {{450, 0, 100}, {450, 200, 200}}, 2);
  runExport({level, obj, parseConfig(R"({"scale": 0.5})")});
  checkSpans(readBack(obj).at("door_0_gate"), {{9, 0, 2}, {9, 4, 4}}, 0.04);
}

TEST_CASE("an export can be limited to a storey, or to what a point sees") {
  const Boundsd below{{0, 0, 0}, {4, 3, 4}};
  const Boundsd above{{0, 3.5, 0}, {4, 6.5, 4}};
  const TempFolder folder;
  const auto level = save(Compiled(SceneBuilder().rooms({below, above}).scene), folder);
  const auto file = folder.path() / "cells.obj";
  runExport({.level = level, .output = file, .storey = 2});
  REQUIRE(readBack(file).size() == 1);
  checkSpans(readBack(file).begin()->second, above, 0.01);
  runExport({.level = level, .output = file, .viewer = Vec3d{1, 1, 1}});
  REQUIRE(readBack(file).size() == 1);
  checkSpans(readBack(file).begin()->second, below, 0.01);
  CHECK_THROWS_AS(runExport({.level = level, .output = file, .storey = 3}), InputError);
}

TEST_CASE("an exported GLB adds nothing to a level that it is left in") {
  const TempFolder folder;
  const auto file = folder.path() / "cells.glb";
  runExport({save(Compiled(house().scene), folder), file});
  const Result<Import> import = importScene({&file, 1});
  REQUIRE(bool(import));
  CHECK(import->scene.markers.empty());
  for (const SceneSurface& surface : import->scene.surfaces)
    CHECK(surface.kind == SurfaceKind::Ignored);
}

TEST_CASE("a name stays a name in an export") {
  const TempFolder folder;
  const auto level = save(Compiled(house("a \"b\" #c\nf 1 2 3\\").scene), folder);
  runExport({level, folder.path() / "cells.glb"});
  runExport({level, folder.path() / "cells.obj"});
  const auto glb = readBack(folder.path() / "cells.glb");
  const auto obj = readBack(folder.path() / "cells.obj");
  CHECK(glb.contains(R"(door_0_a "b" #c\x0af 1 2 3\)"));
  CHECK(obj.contains(R"(door_0_a_"b"__c_x0af_1_2_3_)"));
  CHECK(obj.size() == glb.size());
}

TEST_CASE("an export never replaces its own level") {
  const TempFolder folder;
  const auto level = save(Compiled(house().scene), folder);
  const std::string before = readBytes(level);
  CHECK_THROWS_AS(runExport({level, level}), InputError);
  CHECK(readBytes(level) == before);
}

TEST_CASE("a compile that stops on a leak shows the hole and the way to it") {
  const TempFolder folder;
  CompileJob job = leakyHouseJob(folder);
  const std::string name = GENERATE("holes.obj", "holes.glb");
  job.leaks = folder.path() / name;
  job.requireSealed = true;
  REQUIRE(runCompile(job) == ExitStatus::Leaked);
  CHECK_FALSE(exists(job.output));

  if (name == "holes.glb") job.config.import.up = UpAxis::Y;
  const auto objects = readBack(job.leaks, job.config.import);
  CHECK(objects.size() == 2);
  const Boundsd hole{{0, 0, 1}, {0, 2, 2}};
  checkSpans(objects.at("hole_1"), hole, 0.02);
  const std::vector<Vec3d>& path = objects.at("path_to_hole_1").corners;
  CHECK(distanceToNearest(job.config.compile.seeds[0], path) < 0.05);
  CHECK(hole.grown(0.01).contains(path.back()));
}

TEST_CASE("mending a level clears its old holes from the file") {
  const TempFolder folder;
  CompileJob job = leakyHouseJob(folder);
  job.leaks = folder.path() / "holes.obj";
  REQUIRE(runCompile(job) == ExitStatus::Done);
  CHECK(readBytes(job.leaks).find("hole_1") != std::string::npos);
  job.meshes.push_back(
      folder.write("patch.obj", "v 0 -100 0\nv 0 -100 200\nv 0 -200 200\nv 0 -200 0\nf 1 2 3 4\n"));
  REQUIRE(runCompile(job) == ExitStatus::Done);
  CHECK(readBytes(job.leaks).find("hole_1") == std::string::npos);
}

}  // namespace
}  // namespace warren::test
