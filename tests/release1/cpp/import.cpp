// warren/compiler/import.hpp.
#include "warren/compiler/import.hpp"

#include <algorithm>

#include "check.hpp"
#include "scenes.hpp"

namespace release1 {
namespace {

using Path = std::filesystem::path;

static_assert(are<std::string>(&Rule::object, &Rule::material));
static_assert(are<std::optional<SurfaceKind>>(&Rule::kind));
static_assert(are<std::optional<uint32_t>>(&Rule::layers));
static_assert(are<std::optional<bool>>(&Rule::twoSided));
static_assert(int(UpAxis::Y) == 0 && int(UpAxis::Z) == 1);
static_assert(ImportSettings::kScaleRange.contains(1e-6));
static_assert(ImportSettings::kScaleRange.contains(1e6));
static_assert(are<double>(&ImportSettings::scale) && are<UpAxis>(&ImportSettings::up));
static_assert(are<bool>(&ImportSettings::flipWinding, &ImportSettings::keepTextureCoordinates));
static_assert(are<std::vector<Rule>>(&ImportSettings::rules));
static_assert(are<Scene>(&Import::scene) && are<std::vector<Warning>>(&Import::warnings));
static_assert(are<std::vector<Path>>(&Import::filesRead));

/// A floor of two triangles that faces up, and a window of one.
constexpr std::string_view kYard = R"(mtllib yard.mtl
v 0 0 0
v 0 0 2
v 4 0 2
v 4 0 0
v 0 3 0
vt 0.25 0.75
o Floor
usemtl stone
f 1/1 2/1 3/1 4/1
o Window_01
usemtl glass
f 1/1 4/1 5/1
)";
constexpr std::string_view kMaterials = "newmtl stone\nnewmtl glass\nd 0.5\n";

/// The triangle (0, 0, 0) (1, 0, 0) (0, 1, 0) under a parent, and two markers.
constexpr std::string_view kSign = R"({
  "asset": {"version": "2.0"},
  "scene": 0,
  "scenes": [{"nodes": [0, 2, 3]}],
  "nodes": [
    {"name": "Props", "translation": [10, 0, 0], "children": [1]},
    {"name": "sign", "mesh": 0,
     "extras": {"warren_kind": "clip", "warren_layers": [0, 3], "warren_two_sided": true}},
    {"name": "Spawn_red", "translation": [1, 2, 3], "extras": {"team": "red", "lives": 3}},
    {"name": "chest", "extras": {"warren_seed": true, "warren_misspelt": 1}}
  ],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                 "min": [0, 0, 0], "max": [1, 1, 0]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36, "uri":
    "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]
})";

std::array<Vec3d, 3> cornersOf(const Scene& scene, size_t triangle) {
  const std::array<uint32_t, 3> corners = scene.triangles.at(triangle).corners;
  return {scene.vertices[corners[0]], scene.vertices[corners[1]], scene.vertices[corners[2]]};
}

SceneSurface surfaceOf(const Scene& scene, size_t triangle) {
  return scene.surfaces.at(scene.triangles.at(triangle).surface);
}

bool warns(const Import& import, std::string_view code) {
  return std::ranges::count(import.warnings, code, &Warning::code) > 0;
}

void checkObj(const TempFolder& folder) {
  const std::array files = {folder.write("yard.obj", kYard)};
  CHECK(warns(orThrow(importScene(files)), "missing-material-file"));

  const Path materials = folder.write("yard.mtl", kMaterials);
  const Import import = orThrow(importScene(files, {}));
  const Scene& scene = import.scene;
  CHECK(import.warnings.empty() && import.filesRead.size() == 2);
  for (const Path& file : {files[0], materials})
    CHECK(std::ranges::any_of(import.filesRead,
                              [&](const Path& read) { return equivalent(read, file); }));
  CHECK(scene.triangles.size() == 3 && scene.textureCoordinates.empty());
  CHECK(isNear(areaVector(cornersOf(scene, 0)), {0, 4, 0}));
  const SceneSurface floor = surfaceOf(scene, 0), window = surfaceOf(scene, 2);
  CHECK(scene.objects[floor.object] == "Floor" && scene.materials[floor.material] == "stone");
  CHECK(floor.kind == SurfaceKind::Solid && window.kind == SurfaceKind::SeeThrough);
  CHECK(isNear(Compiled(scene).level.info().area, 14));

  const Scene turned = orThrow(importScene(files, {2, UpAxis::Z, false, true, {}})).scene;
  CHECK(isNear(cornersOf(turned, 2)[2], {0, 0, -6}));
  CHECK(turned.textureCoordinates.at(0)[0] == 0.25F && turned.textureCoordinates[0][1] == 0.75F);
  const Scene flipped = orThrow(importScene(files, {.flipWinding = true})).scene;
  CHECK(isNear(areaVector(cornersOf(flipped, 0)), {0, -4, 0}));
}

void checkRules(const TempFolder& folder) {
  folder.write("yard.mtl", kMaterials);
  const std::vector<Path> files = {folder.write("yard.obj", kYard)};
  const Import import = orThrow(
      importScene(files, {.rules = {{.kind = SurfaceKind::Sky},
                                    {"window_??", "gl*", SurfaceKind::Decoration, 6U, false},
                                    {.material = "STONE", .twoSided = true},
                                    {.object = "Window", .layers = 1U}}}));
  const SceneSurface floor = surfaceOf(import.scene, 0), window = surfaceOf(import.scene, 2);
  CHECK(floor.kind == SurfaceKind::Sky && floor.twoSided);
  CHECK(window.kind == SurfaceKind::Decoration && window.layers == 6U);
  CHECK(warns(import, "rule-matched-nothing"));
}

void checkGltf(const TempFolder& folder) {
  const std::array files = {folder.write("yard.obj", kYard), folder.write("sign.gltf", kSign)};
  const Import import = orThrow(importScene(files));
  const Scene& scene = import.scene;
  CHECK(scene.triangles.size() == 4 && isNear(cornersOf(scene, 3)[1], {11, 0, 0}));
  const SceneSurface sign = surfaceOf(scene, 3);
  CHECK(scene.objects[sign.object] == "sign");
  CHECK(sign.kind == SurfaceKind::Clip && sign.layers == 9U && sign.twoSided);

  CHECK(scene.markers.size() == 2 && warns(import, "unknown-property"));
  const SceneMarker &spawn = scene.markers.at(0), &chest = scene.markers.at(1);
  CHECK(spawn.name == "Spawn_red" && spawn.isSeed && isNear(spawn.transform.column(3), {1, 2, 3}));
  CHECK(spawn.properties.at("team") == "red" && spawn.properties.at("lives") == "3");
  CHECK(chest.name == "chest" && chest.isSeed);

  const ImportSettings byAncestor{.rules = {{.object = "props", .kind = SurfaceKind::Door}}};
  CHECK(surfaceOf(orThrow(importScene(files, byAncestor)).scene, 3).kind == SurfaceKind::Door);
}

void checkBadFiles(const TempFolder& folder) {
  const Path wire = folder.write("wire.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n");
  CHECK(warns(orThrow(importScene({&wire, 1})), "lines-ignored"));

  for (const Path& file : {folder.write("torn.obj", "v 0 0 0\nf 1 2 3\n"),
                           folder.write("torn.gltf", kSign.substr(0, 99)), Path("missing.obj")}) {
    const Result<Import> import = importScene({&file, 1});
    CHECK(!import && import.error().message.find(file.filename().string()) != std::string::npos);
  }
}

}  // namespace

void checkImport() {
  checkObj(TempFolder());
  checkRules(TempFolder());
  checkGltf(TempFolder());
  checkBadFiles(TempFolder());
}

}  // namespace release1
