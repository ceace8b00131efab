#include "tests/compiler/import/gltf_file.hpp"
#include "warren/collision.hpp"
#include "warren/compiler/compile.hpp"

namespace warren::mesh_files {
namespace {

/// Two copies of node `index`: one as it is, and one doubled, turned about Y and moved along X.
void addInstances(GltfFile& file, size_t index) {
  Json attributes;
  attributes["TRANSLATION"] =
      file.addAccessor(packed<float>({0, 0, 0, 40, 0, 0}), kFloat, "VEC3", 2);
  attributes["SCALE"] = file.addAccessor(packed<float>({1, 1, 1, 2, 2, 2}), kFloat, "VEC3", 2);
  attributes["ROTATION"] = file.addAccessor(packed<int16_t>({0, 0, 0, 32767, 0, 23170, 0, 23170}),
                                            kShort, "VEC4", 2, true);
  file.json["nodes"][index]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
}

}  // namespace

TEST_CASE("instances stand within their node, whose children are placed once", "[import]") {
  GltfFile file(R"([{"name": "Hut", "mesh": 0, "translation": [0, 100, 0], "children": [1]},
                    {"name": "spawn"}])");
  addInstances(file, 0);
  const Scene scene = file.import().scene;
  CHECK(namesOf(scene.objects) == Names{"Hut", "Hut"});
  CHECK(scene.markers.size() == 1);
  CHECK(cornersOf(scene, 0)[0] == Vec3d{1, 100, 2});
  CHECK(distance(cornersOf(scene, 12)[0], {44, 100, -2}) < 1e-12);

  file.json["accessors"].back()["count"] = 1;
  file.checkIsRefused("differ in length");
}

TEST_CASE("a hit leads to the properties of its object and its material", "[import]") {
  GltfFile file(R"([{"mesh": 0, "extras": {"damage": 5, "kind": "own"}}])");
  file.json["meshes"][0]["extras"] = {{"kind", "shared"}, {"hot", true}};
  file.json["materials"] = Json::parse(R"([{"extras": {"footstep": "gr\u00e4s"}}])");
  file.primitive()["material"] = 0;
  const Result<Compilation> compiled = compile(file.import().scene);
  REQUIRE(bool(compiled));
  const Result<Level> level = Level::view(compiled->level);
  const RayHit hit = castRay(*level, {3, 1, 4}, {3, -1, 4}).value();
  const PropertyList own = level->objectProperties(hit.object);
  REQUIRE(own.size() == 3);
  CHECK((own[0].key == "damage" && own[0].value == "5" && own[3].key.empty()));
  CHECK((own.find("kind") == "own" && own.find("hot") == "true" && !own.find("footstep")));
  CHECK(level->materialProperties(hit.material).find("footstep") == "gr\xc3\xa4s");
  CHECK(level->materialProperties(kNone).size() == 0);
}

TEST_CASE("a level says where its objects and materials came from", "[import]") {
  GltfFile file(R"([{"children": [2, 1]}, {"mesh": 1}, {"mesh": 0, "translation": [0, 9, 0]}])");
  addInstances(file, 1);
  file.json["materials"] = Json::parse(R"([{}, {"name": "brick"}, {"name": "brick"}, {}])");
  Json primitives = {
      {{"attributes", Json::object()}}, file.primitive(), file.primitive(), file.primitive()};
  for (const size_t i : {1, 2, 3}) primitives[i]["material"] = 4 - i;
  file.json["meshes"][1]["primitives"] = primitives;

  const TempFolder folder;
  const std::vector files = {folder.write("a.obj", obj()), folder.write("b.glb", file.bytes())};
  const Result<Import> import = importScene(files);
  REQUIRE(bool(import));
  const Result<Compilation> compiled = compile(import->scene);
  REQUIRE(bool(compiled));
  const Result<Level> level = Level::view(compiled->level);
  REQUIRE(bool(level));

  // Each primitive is the room's twelve triangles.
  auto check = [&](uint32_t room, ObjectSource object, uint32_t primitive,
                   MaterialSource material) {
    INFO(room);
    const Triangle triangle = level->triangle(12 * room + 5);
    CHECK(level->objectSource(triangle.object) == object);
    CHECK(triangle.primitive == primitive);
    CHECK(level->materialSource(triangle.material) == material);
  };
  check(0, {.file = 0}, kNone, {.file = 0});
  check(1, {1, 2, kNone, 0}, 0, {.file = 0});
  for (const uint32_t instance : {0U, 1U})
    for (const uint32_t primitive : {1U, 2U, 3U})
      check(1 + 3 * instance + primitive, {1, 1, instance, 1}, primitive, {1, 4 - primitive});
  CHECK(namesOf(import->scene.materials) == Names{"default", "default", "brick", "brick"});
}

TEST_CASE("the default scene is read, or the first, or every node", "[import]") {
  GltfFile file(R"([{"name": "a", "mesh": 0}, {"name": "b", "mesh": 0}])");
  file.json["scenes"] = Json::parse(R"([{"nodes": [0]}, {"nodes": [1]}])");
  file.json["scene"] = 1;
  CHECK(namesOf(file.import().scene.objects) == Names{"b"});
  file.json.erase("scene");
  CHECK(namesOf(file.import().scene.objects) == Names{"a"});
  file.json.erase("scenes");
  CHECK(namesOf(file.import().scene.objects) == Names{"a", "b"});
}

TEST_CASE("a matrix is stored column by column", "[import]") {
  const GltfFile file(R"([{"mesh": 0, "matrix": [0,1,0,0, -1,0,0,0, 0,0,1,0, 7,8,9,1]}])");
  CHECK(cornersOf(file.import().scene, 0)[0] == Vec3d{7, 9, 11});
}

TEST_CASE("names and extras arrive unaltered", "[import]") {
  GltfFile file(R"([{"mesh": 0}, {"name": "$a", "camera": 0}, {"name": "$a", "extras": {
      "table": {"table": "door1"}, "big": -3000000000, "none": null, "extensions": []}}])");
  const std::string text(1100, 'x');
  file.json["nodes"][2]["extras"]["text"] = text;
  const Scene scene = file.import().scene;
  REQUIRE(scene.markers.size() == 1);
  CHECK(scene.markers[0].name == "$a");
  CHECK(scene.markers[0].properties == Properties{{"table", R"({"table":"door1"})"},
                                                  {"big", "-3000000000"},
                                                  {"none", "null"},
                                                  {"extensions", "[]"},
                                                  {"text", text}});
}

TEST_CASE("properties count on a material, an ancestor, a mesh and a node, in rising order",
          "[import]") {
  GltfFile file(R"([{"children": [1]}, {"mesh": 0}])");
  file.primitive()["material"] = 0;
  file.json["materials"][0]["alphaMode"] = "BLEND";
  for (const auto& [owner, name, kind] :
       {std::tuple("/materials/0", "sky", SurfaceKind::Sky),
        std::tuple("/nodes/0", "detail", SurfaceKind::Detail),
        std::tuple("/meshes/0", "clip", SurfaceKind::Clip),
        std::tuple("/meshes/0/primitives/0", "solid", SurfaceKind::Solid),
        std::tuple("/nodes/1", "door", SurfaceKind::Door)}) {
    file.json[Json::json_pointer(owner)]["extras"]["warren_kind"] = name;
    CHECK(file.import().scene.surfaces.at(0).kind == kind);
  }
  file.json["meshes"][0]["extras"]["warren_knid"] = 1;
  CHECK(codesOf(file.import().diagnostics) == Names{"unknown-property"});
  file.json["materials"][0] = {{"name", "pane"}, {"extras", {{"warren_kind", "glass"}}}};
  file.checkIsRefused(R"(the material "pane" has warren_kind = "glass")");
}

TEST_CASE("a property or a rule marks structure", "[import]") {
  const GltfFile file(R"([{"name": "a", "mesh": 0, "extras": {"warren_structure": true}},
                          {"name": "b", "mesh": 0}])");
  const Scene plain = file.import().scene;
  CHECK((plain.surfaces.at(0).isStructure && !plain.surfaces.at(1).isStructure));
  const Scene ruled =
      file.import({.rules = {{.isStructure = false}, {.object = "b", .isStructure = true}}}).scene;
  CHECK((!ruled.surfaces.at(0).isStructure && ruled.surfaces.at(1).isStructure));
}

}  // namespace warren::mesh_files
