#include <random>
#include <regex>

#include "compiler/support/text.hpp"
#include "tests/compiler/import/importing.hpp"

namespace warren::mesh_files {
namespace {

Names markerNames(const Scene& scene, bool onlySeeds = false) {
  Names names;
  for (const SceneMarker& marker : scene.markers)
    if (marker.isSeed || !onlySeeds) names.push_back(marker.name);
  return names;
}

bool isTwoSided(const std::string& name, const std::string& bytes,
                const ImportSettings& settings = {}) {
  return imported(name, bytes, settings).scene.surfaces.at(0).twoSided;
}

}  // namespace

TEST_CASE("glTF materials that let light through are see-through", "[import]") {
  auto kindOf = [](std::string_view material) {
    Json document = gltf();
    document["materials"].push_back(Json::parse(material));
    document["meshes"][0]["primitives"][0]["material"] = 0;
    document["extensionsUsed"] = {"KHR_materials_transmission"};
    const Scene scene = imported("a.glb", glb(document)).scene;
    CHECK(namesOf(scene.materials) == Names{"default"});
    return scene.surfaces.at(0).kind;
  };
  CHECK(kindOf(R"({"alphaMode": "BLEND"})") == SurfaceKind::SeeThrough);
  CHECK(kindOf(R"({"alphaMode": "MASK"})") == SurfaceKind::SeeThrough);
  CHECK(kindOf(R"({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})") ==
        SurfaceKind::SeeThrough);
  CHECK(kindOf(R"({"doubleSided": true})") == SurfaceKind::Solid);
  CHECK(kindOf(R"({"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0]}})") ==
        SurfaceKind::Solid);
}

TEST_CASE("a glTF's double-sided material is two-sided, unless a property or a rule says not",
          "[import]") {
  Json document = gltf();
  document["meshes"][0]["primitives"][0]["material"] = 0;
  document["materials"][0] = {{"name", "paper"}};
  CHECK_FALSE(isTwoSided("a.glb", glb(document)));
  document["materials"][0]["doubleSided"] = true;
  CHECK(isTwoSided("a.glb", glb(document)));
  CHECK(isTwoSided("a.glb", glb(document), {.rules = {{.kind = SurfaceKind::Detail}}}));
  CHECK_FALSE(isTwoSided("a.glb", glb(document), {.rules = {{.twoSided = false}}}));
  document[GENERATE("materials", "meshes", "nodes")][0]["extras"]["warren_two_sided"] = false;
  CHECK_FALSE(isTwoSided("a.glb", glb(document)));
}

TEST_CASE("a Collada effect may say in its profile or beside it that it is two-sided", "[import]") {
  auto with = [](std::string_view inProfile, std::string_view inEffect, std::string_view name) {
    const std::string libraries = fmt::format(
        R"(<library_effects><effect id="look"><profile_COMMON><technique sid="a"><lambert/></technique>
           {}</profile_COMMON>{}</effect></library_effects><library_materials>
           <material id="paper" {}><instance_effect url="#look"/></material></library_materials><scene>)",
        inProfile, inEffect, name);
    const std::string room = collada(
        R"(<node><instance_geometry url="#room"><bind_material><technique_common>
           <instance_material symbol="slot" target="#paper"/></technique_common></bind_material>
           </instance_geometry></node>)");
    return replaced(replaced(room, "<scene>", libraries), "<triangles",
                    R"(<triangles material="slot")");
  };
  const std::string name = GENERATE("", R"(name="Rice paper")");
  const std::string on =
      R"(<extra><technique profile="a"><double_sided>1</double_sided></technique></extra>)";
  const std::string off = replaced(on, ">1<", ">0<");
  CHECK(isTwoSided("a.dae", with(on, "", name)));
  CHECK(isTwoSided("a.dae", with("", on, name)));
  CHECK_FALSE(isTwoSided("a.dae", with(off, off, name)));
  CHECK_FALSE(isTwoSided("a.dae", with("", "", name)));
}

TEST_CASE("an IFC style is two-sided if it is for both sides", "[import]") {
  const std::string name = GENERATE("'brick'", "'Red brick (old), 2'", "$");
  const std::string side = GENERATE("BOTH", "POSITIVE", "NEGATIVE");
  const std::string styles = fmt::format(R"(#40=IFCSTYLEDITEM(#23,(#41),$);
#41=IFCPRESENTATIONSTYLEASSIGNMENT((#42));
#42= IFCSURFACESTYLE({}, .{}.,(#43));
#43=IFCSURFACESTYLESHADING(#44);
#44=IFCCOLOURRGB($,1.,0.,0.);
)",
                                         name, side);
  INFO(styles);
  CHECK(isTwoSided("a.ifc", ifc(styles)) == (side == "BOTH"));
}

TEST_CASE("a 3DS material is two-sided if it has the chunk for that", "[import]") {
  const bool hasChunk = GENERATE(false, true);
  CHECK(isTwoSided("a.3ds", threeDs("", hasChunk ? chunk(0xa081, "") : "")) == hasChunk);
}

TEST_CASE("a file that says nothing of sides is one-sided", "[import]") {
  CHECK_FALSE(isTwoSided("a.dae", collada()));
  CHECK_FALSE(isTwoSided("a.ifc", ifc()));
  CHECK_FALSE(isTwoSided("a.ply", textPly()));
  CHECK_FALSE(isTwoSided("a.stl", textStl()));
  CHECK_FALSE(isTwoSided("a.fbx",
                         replaced(fbx(), "Version: 232", "Version: 232\nCulling: \"CullingOff\"")));
}

TEST_CASE("properties are inherited, and rules win over them", "[import]") {
  const std::string file = glb(gltf(R"([
      {"name": "Props", "children": [1, 2],
       "extras": {"warren_kind": "Decoration", "warren_layers": [0, 3], "warren_two_sided": 1}},
      {"name": "Vase", "mesh": 0},
      {"name": "Gate", "mesh": 0, "extras": {"warren_kind": "door", "warren_layers": "31"}},
      {"name": "Hall", "mesh": 0}])"));
  const Scene plain = imported("a.glb", file).scene;
  REQUIRE(namesOf(plain.objects) == Names{"Vase", "Gate", "Hall"});
  CHECK(plain.surfaces[0].kind == SurfaceKind::Decoration);
  CHECK(plain.surfaces[0].layers == 0b1001U);
  CHECK(plain.surfaces[1].kind == SurfaceKind::Door);
  CHECK(plain.surfaces[1].layers == 1U << 31);
  CHECK(plain.surfaces[1].twoSided);
  CHECK(plain.surfaces[2].kind == SurfaceKind::Solid);
  CHECK_FALSE(plain.surfaces[2].layers.has_value());
  CHECK(plain.markers.empty());

  ImportSettings settings;
  settings.rules = {{.object = "pro*", .kind = SurfaceKind::Clip},
                    {.object = "g?te", .kind = SurfaceKind::Sky, .twoSided = false},
                    {.object = "Hall", .material = "glass", .kind = SurfaceKind::Ignored},
                    {.material = "default", .layers = 4}};
  const Import ruled = imported("a.glb", file, settings);
  CHECK(ruled.scene.surfaces[0].kind == SurfaceKind::Clip);
  CHECK(ruled.scene.surfaces[0].twoSided);
  CHECK(ruled.scene.surfaces[1].kind == SurfaceKind::Sky);
  CHECK_FALSE(ruled.scene.surfaces[1].twoSided);
  CHECK(ruled.scene.surfaces[2].kind == SurfaceKind::Solid);
  CHECK(ruled.scene.surfaces[2].layers == 4U);
  REQUIRE(codesOf(ruled.diagnostics) == Names{"rule-matched-nothing"});
  CHECK(ruled.diagnostics[0].message.starts_with("rules[2]"));
}

TEST_CASE("a rule can pick an OBJ group out of its object", "[import]") {
  ImportSettings settings;
  settings.rules = {{.object = "roof", .kind = SurfaceKind::Sky}};
  const Scene scene = imported("a.obj", "o Hall\n" + obj() + "g roof\nf 1 2 3\n", settings).scene;
  CHECK(namesOf(scene.objects) == Names{"Hall"});
  CHECK(scene.surfaces[scene.triangles[11].surface].kind == SurfaceKind::Solid);
  CHECK(scene.surfaces[scene.triangles[12].surface].kind == SurfaceKind::Sky);
}

TEST_CASE("a mistyped property is reported with its object", "[import]") {
  auto with = [](const std::string& extras) {
    return glb(gltf(R"([{"name": "Pane", "mesh": 0, "extras": {)" + extras + "}}]"));
  };
  checkRefused("a.glb", with(R"("warren_kind": "seethru")"),
               R"("Pane" has warren_kind = "seethru"; did you mean "see-through"?)");
  checkRefused("a.glb", with(R"("warren_layers": 32)"), "0 to 31");
  checkRefused("a.glb", with(R"("warren_layers": "nan")"), "0 to 31");
  checkRefused("a.glb", with(R"("warren_two_sided": "ture")"), "did you mean \"true\"");
  const Import import = imported("a.glb", with(R"("warren_knid": "sky")"));
  REQUIRE(codesOf(import.diagnostics) == Names{"unknown-property"});
  CHECK(import.diagnostics[0].object == "Pane");
}

TEST_CASE("only named empties are markers, and spawns are seeds", "[import]") {
  Json document = gltf(R"([
      {"name": "Room", "mesh": 0}, {"translation": [1, 1, 1]},
      {"name": "Spawns", "children": [3, 4]}, {"name": "SPAWN.001"}, {"name": "info_player_start"},
      {"name": "ammo"}, {"name": "exit", "extras": {"warren_seed": true}},
      {"name": "spawn_sky", "extras": {"warren_seed": false}},
      {"name": "Eye", "camera": 0}, {"name": "Bone"},
      {"name": "lift", "children": [11], "extras": {"speed": 2}}, {"mesh": 0}])");
  document["cameras"] =
      Json::parse(R"([{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}])");
  document["skins"] = Json::parse(R"([{"joints": [9]}])");
  const Scene scene = imported("a.glb", glb(document)).scene;
  CHECK(markerNames(scene) ==
        Names{"SPAWN.001", "info_player_start", "ammo", "exit", "spawn_sky", "lift"});
  CHECK(markerNames(scene, true) == Names{"SPAWN.001", "info_player_start", "exit"});
  CHECK(namesOf(scene.objects) == Names{"Room", "lift"});
}

TEST_CASE("a seed's name starts with a whole word", "[import]") {
  const Names seeds = {"spawn",  "spawn_2",    "Spawn.001",       "SPAWN 3",
                       "spawn4", "SpawnPoint", "info_player_coop"};
  const Names others = {"spawner_birds", "SPAWNER", "spawns",      "respawn",
                        "bird_spawn",    "spaw",    "info_players"};
  Json document = gltf();
  for (const Names& names : {seeds, others}) {
    for (const std::string& name : names) {
      document["scenes"][0]["nodes"].push_back(document["nodes"].size());
      document["nodes"].push_back({{"name", name}});
    }
  }
  const Scene scene = imported("a.glb", glb(document)).scene;
  CHECK(scene.markers.size() == seeds.size() + others.size());
  CHECK(markerNames(scene, true) == seeds);
}

TEST_CASE("a spawn point with children is a marker, but a group of spawn points is not",
          "[import]") {
  const Scene scene = imported("a.glb", glb(gltf(R"([
      {"name": "SpawnPoints", "children": [1]}, {"name": "Red", "children": [2]},
      {"name": "spawn", "translation": [1, 2, 3], "children": [3, 4]},
      {"name": "eye", "camera": 0}, {"name": "spawn_pad", "mesh": 0}])")))
                          .scene;
  REQUIRE(markerNames(scene) == Names{"spawn"});
  CHECK(scene.markers[0].isSeed);
  CHECK(scene.markers[0].transform.column(3) == Vec3d{1, 2, 3});
}

TEST_CASE("a marker has its final transform, and its properties as text", "[import]") {
  ImportSettings settings;
  settings.scale = 10;
  const Scene scene = imported("a.glb", glb(gltf(R"([
      {"mesh": 0, "translation": [1, 0, 0], "children": [1]},
      {"name": "box", "translation": [0, 2, 0], "scale": [3, 1, 1], "extras": {
          "s": "red", "n": -3, "x": 0.1, "on": true, "list": [1, 2], "table": {"a": "b"}}}])")),
                               settings)
                          .scene;
  REQUIRE(scene.markers.size() == 1);
  CHECK(scene.markers[0].transform.column(3) == Vec3d{10, 20, 0});
  CHECK(distance(scene.markers[0].transform.column(0), {3, 0, 0}) < 1e-12);
  CHECK(scene.markers[0].properties == Properties{{"s", "red"},
                                                  {"n", "-3"},
                                                  {"x", "0.1"},
                                                  {"on", "true"},
                                                  {"list", "[1,2]"},
                                                  {"table", R"({"a":"b"})"}});
}

TEST_CASE("FBX's unit moves a marker and does not scale it", "[import]") {
  // Blender writes the first scale, and Maya the second.
  for (const std::string scale : {"100,100,100", "1,1,1"}) {
    const std::string fields = R"(P: "Lcl Translation", "Lcl Translation", "", "A",300,-400,100
        P: "DefaultAttributeIndex", "int", "Integer", "",0
        P: "weight", "double", "Number", "U",0.1
        P: "UDP3DSMAX", "KString", "", "U", "team = red&cr;&lf;"
        P: "Lcl Scaling", "Lcl Scaling", "", "A",)" +
                               scale;
    const Scene scene = imported("a.fbx", fbx(fbxNode(3, "spawn", "Null", fields) +
                                                  fbxNode(4, "Hip", "LimbNode", ""),
                                              "C: \"OO\",3,0\nC: \"OO\",4,0"))
                            .scene;
    REQUIRE(markerNames(scene) == Names{"spawn"});
    CHECK(distance(scene.markers[0].transform.column(3), {3, 1, 4}) < 1e-6);
    CHECK(distance(scene.markers[0].transform.column(0), {1, 0, 0}) < 1e-6);
    CHECK(scene.markers[0].properties == Properties{{"team", "red"}, {"weight", "0.1"}});
  }
}

TEST_CASE("patterns match as their regular expressions do", "[import]") {
  std::mt19937 random(7);
  auto word = [&](std::string_view letters) {
    std::string text(random() % 7, ' ');
    for (char& c : text) c = letters[random() % letters.size()];
    return text;
  };
  for (int i = 0; i < 500; ++i) {
    const std::string pattern = word("aB*?"), name = word("Ab");
    std::string expression;
    for (const char c : pattern) expression += c == '*' ? ".*" : std::string(1, c == '?' ? '.' : c);
    INFO(pattern << " on " << name);
    CHECK(matchesPattern(pattern, name) ==
          std::regex_match(name, std::regex(expression, std::regex::icase)));
  }
  CHECK(matchesPattern("caf?", "caf\xc3\xa9"));
  CHECK_FALSE(matchesPattern("caf*??", "caf\xc3\xa9"));
}

}  // namespace warren::mesh_files
