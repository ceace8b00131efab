// Patches, prefabs, models, and which of two faces in one place is kept.
#include "tests/compiler/import/map_file.hpp"
#include "tests/support/random.hpp"

namespace warren::mesh_files {
namespace {

using ControlPoints = std::array<std::array<Vec3d, 3>, 3>;

std::string patchOf(const ControlPoints& columns) {
  std::string text = "{\npatchDef2\n{\nstone\n( 3 3 0 0 0 )\n(\n";
  for (const auto& column : columns) {
    text += "( ";
    for (const auto [x, y, z] : column) text += fmt::format("( {} {} {} 0 0 ) ", x, y, z);
    text += ")\n";
  }
  return text + ")\n}\n}\n";
}

Vec3d onBezier(const std::array<Vec3d, 3>& points, double t) {
  return points[0] * ((1 - t) * (1 - t)) + points[1] * (2 * t * (1 - t)) + points[2] * (t * t);
}

Scene inMapUnits(const std::string& shapes) {
  return imported("a.map", entity("worldspawn", shapes), {.mapUnits = 1, .mapUp = UpAxis::Y}).scene;
}

double distanceToEdges(const Scene& scene, Vec3d point) {
  double least = INFINITY;
  for (size_t triangle = 0; triangle < scene.triangles.size(); ++triangle) {
    const Corners corners = cornersOf(scene, triangle);
    for (size_t i = 0; i < 3; ++i) {
      const Vec3d edge = corners[(i + 1) % 3] - corners[i];
      const double t = std::clamp(dot(point - corners[i], edge) / dot(edge, edge), 0.0, 1.0);
      least = std::min(least, distance(point, corners[i] + edge * t));
    }
  }
  return least;
}

std::string prefabEntity(const std::string& file, const std::string& keys = "") {
  return entity("misc_external_map", fmt::format(R"("_external_map" "{}" {})", file, keys));
}

}  // namespace

TEST_CASE("a patch is within two units of its surface, and faces its way", "[import][map]") {
  test::Random random(GENERATE(range(0U, 4U)));
  ControlPoints points;
  for (size_t column = 0; column < 3; ++column)
    for (size_t row = 0; row < 3; ++row)
      points[column][row] = {128.0 * double(column), 128.0 * double(row),
                             random.between(-100, 100)};
  const Scene scene = inMapUnits(patchOf(points));
  CHECK(scene.surfaces.at(0).kind == SurfaceKind::Detail);
  double worst = 0, area = 0;
  for (size_t triangle = 0; triangle < scene.triangles.size(); ++triangle) {
    const Corners corners = cornersOf(scene, triangle);
    area += areaVector(corners).z;
    const Vec3d point = corners[0] * 0.45 + corners[1] * 0.1 + corners[2] * 0.45;
    const double v = point.y / 256;
    const Vec3d exact = onBezier(
        {onBezier(points[0], v), onBezier(points[1], v), onBezier(points[2], v)}, point.x / 256);
    worst = std::max(worst, distance(point, exact));
  }
  CHECK(worst <= 2);
  CHECK(area == Approx(256 * 256));
}

TEST_CASE("patches that share a curve leave no crack, however else they bend", "[import][map]") {
  const std::array<Vec3d, 3> seam = {{{0, 0, 0}, {0, 64, 12}, {0, 128, 0}}};
  auto column = [](double x, double bulge) {
    return std::array<Vec3d, 3>{{{x, 0, 0}, {x, 64, bulge}, {x, 128, 0}}};
  };
  const Scene gentle = inMapUnits(patchOf({column(-128, 0), column(-64, 0), seam}));
  const Scene steep = inMapUnits(patchOf({seam, column(64, 400), column(128, 400)}));
  size_t onSeam = 0;
  for (const Vec3d vertex : steep.vertices) {
    if (vertex.x != 0) continue;
    ++onSeam;
    CHECK(distanceToEdges(gentle, vertex) < 1e-9);
  }
  CHECK(onSeam > 0);
}

TEST_CASE("a prefab is stretched, turned and moved, and so are its own", "[import][map]") {
  const TempFolder folder;
  const auto inner =
      folder.write("parts/cube.map", entity("worldspawn", brush(cubeAt(0))) + entity("light", ""));
  folder.write("parts/moved.map",
               entity("worldspawn", "") + prefabEntity("cube.map", R"("origin" "32 0 0")"));
  const std::string keys =
      R"("origin" "0 0 64" "_external_map_angle" "90" "_external_map_scale" "2 1 -1"
                              "_external_map_classname" "func_door" "targetname" "gate")";
  const Import import = imported(
      folder.write("a.map", entity("worldspawn", "") + prefabEntity("parts/moved.map", keys)));
  const Measures measures = measure(import.scene);
  CHECK(measures.bounds.min == Vec3d{-1, 1, -4});
  CHECK(measures.bounds.max == Vec3d{0, 2, -2});
  CHECK(measures.volume == Approx(2));
  CHECK(namesOf(import.scene.objects) == Names{"func_door:gate"});
  CHECK(import.scene.markers.empty());
  CHECK(std::ranges::count(import.dependencies, inner) == 1);
}

TEST_CASE("_omitbrushes leaves out a prefab", "[import][map]") {
  const TempFolder folder;
  const std::string cube = entity("worldspawn", brush(cubeAt(0)));
  folder.write("cube.map", cube);
  const std::string prefab = prefabEntity("cube.map", R"("origin" "64 0 0" "_omitbrushes" "1")");
  CHECK(measure(imported(folder.write("a.map", cube + prefab)).scene).volume == Approx(1));
}

TEST_CASE("a prefab that includes itself, or grows without end, is refused", "[import][map]") {
  const TempFolder folder;
  folder.write("b.map", entity("worldspawn", "") + prefabEntity("./a.map"));
  checkRefused(
      folder.write("a.map", entity("worldspawn", "") + prefabEntity("b.map")),
      "b.map: line 4, entity 1 (misc_external_map): the prefab \"./a.map\" includes itself");
  std::filesystem::path last = folder.write("0.map", entity("worldspawn", brush(cubeAt(0))));
  for (int depth = 1; depth < 25; ++depth) {
    const std::string copy = prefabEntity(last.filename().string());
    last = folder.write(fmt::format("{}.map", depth), fmt::format("{0}{0}", copy));
  }
  checkRefused(last, "the limit of 600000");
}

TEST_CASE("a model is built in, and is solid if its flag says so", "[import][map]") {
  const TempFolder folder;
  folder.write("models/flag.obj", "v 0 0 0\nv 16 0 0\nv 0 32 0\nf 1 2 3\n");
  const std::string keys =
      R"("model" "models/flag.obj" "origin" "32 0 0" "angle" "90" "modelscale" "2" "spawnflags" "0")";
  const std::string text = entity("worldspawn", "") + entity("misc_model", keys);
  const Scene scene = imported(folder.write("maps/a.map", text)).scene;
  CHECK(cornersOf(scene, 0) == Corners{{{1, 0, 0}, {1, 0, -1}, {1, 2, 0}}});
  CHECK(scene.surfaces.at(0).kind == SurfaceKind::Decoration);
  CHECK(scene.markers.size() == 1);
  const auto solid = folder.write("maps/a.map", replaced(text, "flags\" \"0", "flags\" \"6"));
  CHECK(imported(solid).scene.surfaces.at(0).kind == SurfaceKind::Detail);
  const std::string other =
      entity("worldspawn", brush(kRoomBox)) + entity("misc_model", R"("model" "a.md3")");
  CHECK(codesOf(imported("a.map", other).diagnostics) == Names{"model-ignored"});
}

TEST_CASE("two different liquids have one face between them", "[import][map]") {
  auto areaWith = [](const std::string& first, const std::string& second) {
    const std::string brushes = textured(cubeAt(0), first) + textured(cubeAt(1), second);
    return areaOf(imported("a.map", entity("worldspawn", brushes)).scene, SurfaceKind::Decoration);
  };
  CHECK(areaWith("*water1", "*water2") == 10);
  CHECK(areaWith("*water1", "*lava1") == 11);
  CHECK(areaWith("*slime", "*water1") == 11);
}

TEST_CASE("a higher chop order outranks a later brush", "[import][map]") {
  const std::string text =
      entity("func_group", R"("_chop_order" "1")" + textured(cubeAt(0), "first")) +
      entity("func_group", textured(cubeAt(0), "second"));
  CHECK(namesOf(imported("a.map", text).scene.materials) == Names{"first"});
}

}  // namespace warren::mesh_files
