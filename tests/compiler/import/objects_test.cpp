// What files say of their objects: which move, which stand in for others, and which are lights.
#include "tests/compiler/import/gltf_file.hpp"
#include "tests/compiler/import/map_file.hpp"

namespace warren::mesh_files {
namespace {

using enum SurfaceKind;

Names partsOf(const Scene& scene) {
  Names names;
  for (const SceneObject& object : scene.objects)
    if (object.isPart) names.push_back(object.name);
  return names;
}

std::vector<SurfaceKind> kindsOf(const Scene& scene) {
  std::vector<SurfaceKind> kinds(scene.surfaces.size());
  std::ranges::transform(scene.surfaces, kinds.begin(), &SceneSurface::kind);
  return kinds;
}

/// A wall, and a leaf under a hinge.
GltfFile hingedLeaf() {
  return GltfFile(R"([{"name": "wall", "mesh": 0, "translation": [9, 0, 0], "children": [1]},
                      {"name": "hinge", "translation": [0, 2, 0], "children": [2]},
                      {"name": "leaf", "mesh": 0, "translation": [0, 0, 1]}])");
}

void animateHinge(GltfFile& file, const std::vector<float>& keys) {
  Json& animation = file.json["animations"][0];
  animation["channels"][0] = {{"sampler", 0}, {"target", {{"node", 1}, {"path", "translation"}}}};
  animation["samplers"][0]["output"] = file.addAccessor(packed(keys), kFloat, "VEC3", 2);
}

void animatePointer(GltfFile& file, const std::string& pointer) {
  Json& target = file.json["animations"][0]["channels"][0]["target"];
  target["path"] = "pointer";
  target["extensions"]["KHR_animation_pointer"]["pointer"] = pointer;
}

}  // namespace

TEST_CASE("what a glTF animates is a part, and turns about the node that moves", "[import]") {
  GltfFile file = hingedLeaf();
  animateHinge(file, {0, 2, 0, 0, 2, 0});
  Scene scene = file.import().scene;
  CHECK(partsOf(scene).empty());
  CHECK(scene.objects.at(1).pivot == Vec3d{9, 2, 1});

  animateHinge(
      file, GENERATE(std::vector<float>{0, 2, 0, 0, 5, 0}, std::vector<float>{0, 5, 0, 0, 5, 0}));
  scene = file.import({.scale = 2}).scene;
  CHECK(partsOf(scene) == Names{"leaf"});
  CHECK(scene.objects.at(1).pivot == Vec3d{18, 4, 0});
}

TEST_CASE("what is under a door or a part turns about it, unless that is an empty", "[import]") {
  const size_t declaring = GENERATE(0, 1);
  GltfFile file = hingedLeaf();
  file.json["nodes"][declaring]["extras"]["warren_kind"] = GENERATE("door", "part");
  const Vec3d pivot = declaring == 0 ? Vec3d{9, 0, 0} : Vec3d{9, 2, 1};
  CHECK(file.import().scene.objects.at(1).pivot == pivot);
}

TEST_CASE("what a glTF hides, simulates or scripts is a part", "[import]") {
  const auto [extensions, isPart] = GENERATE(table<std::string, bool>({
      {R"({"KHR_node_visibility": {"visible": false}})", true},
      {R"({"KHR_node_visibility": {"visible": true}})", false},
      {R"({"KHR_physics_rigid_bodies": {"motion": {"isKinematic": true}}})", true},
      {R"({"OMI_physics_body": {"motion": {"type": "dynamic"}}})", true},
      {R"({"OMI_physics_body": {"motion": {"type": "static"}}})", false},
  }));
  GltfFile file = hingedLeaf();
  file.json["nodes"][1]["extensions"] = Json::parse(extensions);
  CHECK(partsOf(file.import().scene) == (isPart ? Names{"leaf"} : Names{}));

  file = hingedLeaf();
  animatePointer(file, "/nodes/1/extensions/KHR_node_visibility/visible");
  CHECK(partsOf(file.import().scene) == Names{"leaf"});

  file = hingedLeaf();
  file.json["extensionsRequired"] = {"KHR_interactivity"};
  file.json["extensions"]["KHR_interactivity"]["graphs"][0] = Json::parse(R"({
      "declarations": [{"op": "pointer/get"}, {"op": "pointer/set"}],
      "nodes": [{"declaration": 0, "configuration": {"pointer": {"value": ["/nodes/0/scale"]}}},
                {"declaration": 1, "configuration": {"pointer": {"value": ["/nodes/{n}/scale"]}},
                 "values": {"n": {"value": [2]}}}]})");
  CHECK(partsOf(file.import().scene) == Names{"leaf"});
}

TEST_CASE("a rule for a whole object fixes it in place, or makes it a part", "[import]") {
  GltfFile file = hingedLeaf();
  animateHinge(file, {0, 2, 0, 0, 5, 0});
  auto partsWith = [&](const Rule& rule) { return partsOf(file.import({.rules = {rule}}).scene); };
  CHECK(partsWith({.object = "hinge", .kind = Solid}).empty());
  CHECK(partsWith({.object = "leaf", .isStructure = true}).empty());
  CHECK(partsWith({.material = "default", .kind = Sky}).empty());
  CHECK(partsWith({.material = "default", .kind = Solid}) == Names{"leaf"});
  CHECK(partsWith({.object = "leaf", .kind = Clip}) == Names{"leaf"});
  CHECK(partsWith({.object = "wall", .kind = Part}) == Names{"wall", "leaf"});
}

TEST_CASE("a part's glass stays glass, and a door's is clear", "[import]") {
  GltfFile file(R"([{"name": "lift", "mesh": 0}])");
  file.json["materials"][0]["alphaMode"] = "BLEND";
  file.json["meshes"][0]["primitives"].push_back(file.primitive());
  file.primitive()["material"] = 0;
  CHECK(kindsOf(file.import({.rules = {{.kind = Part}}}).scene) == std::vector{SeeThrough, Part});

  const Scene door = file.import({.rules = {{.kind = Door}}}).scene;
  CHECK(kindsOf(door) == std::vector{Door, Door});
  CHECK((door.surfaces.at(0).isClear && !door.surfaces.at(1).isClear));
}

TEST_CASE("what an FBX hides or animates is a part", "[import]") {
  auto partsWith = [](const std::string& fields, const std::string& objects = "",
                      const std::string& connections = "") {
    const std::string text = fbx(fbxNode(3, "Gate", "Mesh", fields) + objects,
                                 "C: \"OO\",3,0\nC: \"OO\",1,3\n" + connections);
    return partsOf(imported("a.fbx", text).scene);
  };
  CHECK(partsWith(R"(P: "Visibility", "Visibility", "", "A",1)").empty());
  CHECK(partsWith(R"(P: "Visibility", "Visibility", "", "A",0)") == Names{"Gate"});
  CHECK(partsWith(R"(P: "Show", "bool", "", "",0)") == Names{"Gate"});

  auto partsAnimating = [&](std::string_view property, int lastKey) {
    return partsWith(
        "",
        fmt::format(R"(AnimationStack: 10, "AnimStack::take", "" {{
      }}
      AnimationLayer: 11, "AnimLayer::base", "" {{
      }}
      AnimationCurveNode: 12, "AnimCurveNode::T", "" {{
      }}
      AnimationCurve: 13, "AnimCurve::", "" {{
        KeyTime: *2 {{
          a: 0,46186158000
        }}
        KeyValueFloat: *2 {{
          a: 0,{}
        }}
      }})",
                    lastKey),
        fmt::format(
            "C: \"OO\",11,10\nC: \"OO\",12,11\nC: \"OP\",12,3, \"{}\"\nC: \"OP\",13,12, \"d|X\"",
            property));
  };
  CHECK(partsAnimating("Lcl Translation", 0).empty());
  CHECK(partsAnimating("Lcl Translation", 50) == Names{"Gate"});
  CHECK(partsAnimating("Visibility", 1) == Names{"Gate"});
}

TEST_CASE("a map's brush entity turns about its origin brush", "[import][map]") {
  const std::string text =
      entity("worldspawn", brush(kRoomBox)) +
      entity("func_door_rotating", brush(cubeAt(9)) + textured(cubeAt(10), "common/origin"));
  const Scene scene = imported("a.map", text).scene;
  CHECK(partsOf(scene) == Names{"func_door_rotating"});
  CHECK(scene.objects.at(1).pivot == Vec3d{10.5, 0.5, -0.5});
  CHECK(partsOf(imported("a.map", text, {.rules = {{.object = "func_*", .kind = Solid}}}).scene)
            .empty());
}

TEST_CASE("a map's group that is made a part keeps the faces that lie on a wall", "[import][map]") {
  const std::string text =
      entity("worldspawn", brush(cubeAt(1))) + entity("func_group", brush(cubeAt(2)));
  const Scene scene =
      imported("a.map", text, {.rules = {{.object = "func_group", .kind = Part}}}).scene;
  CHECK(areaOf(scene, Part) == 6);
  CHECK(areaOf(scene, Solid) == 6);
}

TEST_CASE("a material that a variant or an animation makes clear is see-through", "[import]") {
  GltfFile file;
  file.json["materials"] = Json::parse(R"([{}, {"alphaMode": "MASK"}])");
  file.primitive()["material"] = 0;
  GltfFile animated = file;
  CHECK(kindsOf(file.import().scene) == std::vector{Solid});
  file.primitive()["extensions"]["KHR_materials_variants"]["mappings"][0]["material"] = 1;
  CHECK(kindsOf(file.import().scene) == std::vector{SeeThrough});
  animatePointer(animated, "/materials/0/extensions/KHR_materials_transmission/transmissionFactor");
  CHECK(kindsOf(animated.import().scene) == std::vector{SeeThrough});
}

TEST_CASE("the names of engines' conventions give kinds, which rules override", "[import]") {
  const auto [name, own, ofChild] = GENERATE(table<std::string, SurfaceKind, SurfaceKind>({
      {"fence-colonly", Clip, Solid},
      {"fence_ConvColOnly.001", Clip, Solid},
      {"fence-col", Solid, Solid},
      {"guide$noimp_b", Ignored, Ignored},
      {"floor-navmesh", Ignored, Solid},
      {"block-occonly", Occluder, Solid},
      {"UCX_Fence_01", Clip, Solid},
      {"UBX_Fence", Clip, Solid},
      {"USP_Ball", Clip, Solid},
      {"UCP_Post", Clip, Solid},
      {"Arch_LOD0", Solid, Solid},
      {"Arch_LOD1", Decoration, Decoration},
      {"arch_lod12.003", Decoration, Decoration},
      {"hunting_lodge1", Solid, Solid},
  }));
  INFO(name);
  GltfFile file(R"([{"mesh": 0, "children": [1]}, {"name": "child", "mesh": 0}])");
  file.json["nodes"][0]["name"] = name;
  file.json["materials"][0] = Json::object();
  CHECK(kindsOf(file.import().scene) == std::vector{own, ofChild});
  CHECK(kindsOf(file.import({.rules = {{.kind = Detail}}}).scene) == std::vector{Detail, Detail});
  const std::string text = fmt::format("o {}\nv 0 0 0\nv 1 0 0\nv 0 1 0\ng side\nf 1 2 3\n", name);
  CHECK(kindsOf(imported("a.obj", text).scene) == std::vector{own});
}

TEST_CASE("a light is a marker, after the empties, and is no seed", "[import]") {
  GltfFile file(R"([{"mesh": 0},
      {"name": "spawn", "translation": [1, 2, 3], "extras": {"intensity": "dim"},
       "extensions": {"KHR_lights_punctual": {"light": 0}}},
      {"extensions": {"KHR_lights_punctual": {"light": 1}}}, {"name": "spawn"}, {"name": "aid-noimp"}])");
  file.json["extensions"]["KHR_lights_punctual"]["lights"] = Json::parse(R"([
      {"type": "point", "color": [1, 0.5, 0], "range": 12}, {"type": "directional", "name": "sun"}])");
  const std::vector<SceneMarker> markers = file.import().scene.markers;
  REQUIRE(namesOf(markers) == Names{"spawn", "spawn", "sun"});
  CHECK((markers[0].isSeed && !markers[1].isSeed));
  CHECK(markers[1].transform.column(3) == Vec3d{1, 2, 3});
  CHECK(markers[1].properties ==
        Properties{
            {"light", "point"}, {"color", "[1,0.5,0]"}, {"range", "12"}, {"intensity", "dim"}});
  CHECK(markers[2].properties ==
        Properties{{"light", "directional"}, {"color", "[1,1,1]"}, {"intensity", "1"}});
}

}  // namespace warren::mesh_files
