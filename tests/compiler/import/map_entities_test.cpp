#include "tests/compiler/import/map_file.hpp"

namespace warren::mesh_files {
namespace {

using Kind = SurfaceKind;

const std::string kWorld = entity("worldspawn", brush(kRoomBox));

}  // namespace

TEST_CASE("classnames, textures and flags mean what mappers expect", "[import][map]") {
  const auto [classname, texture, flags, kind] =
      GENERATE(table<std::string, std::string, std::string, Kind>({
          {"func_group", "stone", "", Kind::Solid},
          {"func_detail_wall", "eclipse", "", Kind::Solid},
          {"func_detail", "SKY4", "", Kind::Sky},
          {"func_group", "CLIP", "", Kind::Clip},
          {"func_group", "skip", "", Kind::Clip},
          {"func_group", "{grate", "", Kind::SeeThrough},
          {"func_group", "*lava1", "", Kind::Decoration},
          {"func_group", "*waterskip", "", Kind::Ignored},
          {"func_group", "trigger", "", Kind::Volume},
          {"func_group", "common/caulk", "0 0 0", Kind::Occluder},
          {"func_group", "skies/dusk", "0 0 0", Kind::Sky},
          {"func_group", "e1/pool", "32 24 0", Kind::Decoration},
          {"func_group", "e1/pane", "0 16 0", Kind::SeeThrough},
          {"func_group", "e1/roof", "0 133 0", Kind::Sky},
          {"func_group", "e1/bar", "65536 128 0", Kind::Clip},
          {"func_detail_illusionary", "stone", "", Kind::Decoration},
          {"func_illusionary", "skip", "", Kind::Ignored},
          {"trigger_once", "stone", "", Kind::Volume},
          {"func_door", "stone", "", Kind::Detail},
          {"func_wall", "{grate", "", Kind::SeeThrough},
          {"func_wall", "clip", "", Kind::Clip},
          {"func_water", "*tele", "", Kind::Decoration},
      }));
  INFO(classname << " " << texture);
  const std::string text = entity(classname, brush(cubeAt(9), texture + " 0 0 0 1 1 " + flags));
  const Scene scene = imported("a.map", kWorld + text).scene;
  const bool isLiquid = texture.starts_with('*') || texture == "e1/pool";
  REQUIRE(scene.triangles.size() == (isLiquid ? 36 : 24));
  CHECK(areaOf(scene, Kind::Volume) == (isLiquid || kind == Kind::Volume ? 6 : 0));
  const SceneSurface& surface = scene.surfaces.at(1);
  CHECK(surface.kind == kind);
  CHECK(scene.surfaces.at(0).isStructure);
  const bool isMovable =
      classname == "func_door" || classname == "func_wall" || classname == "func_water";
  CHECK((surface.layers == kBrushEntityLayer) == (isMovable && kind != Kind::Decoration));
  CHECK(scene.objects.at(1).isPart == isMovable);
}

TEST_CASE("an entity's triggers make one volume, and so does each of its liquids",
          "[import][map]") {
  const std::string text =
      entity("worldspawn", brush(kRoomBox) + textured(cubeAt(7), "*water") +
                               textured(cubeAt(8), "*water") +
                               textured({{64, -128, 64}, {96, -96, 128}}, "*lava")) +
      entity("trigger_hurt",
             R"("targetname" "pit" "dmg" "5")" + brush(cubeAt(11)) + brush(cubeAt(12)));
  const Scene scene = imported("a.map", text).scene;
  CHECK(namesOf(scene.objects) == Names{"worldspawn", "trigger_hurt:pit", "*water", "*lava"});
  CHECK(scene.objects.at(1).properties.at("dmg") == "5");
  CHECK(scene.objects.at(3).properties == Properties{{"liquid", "*lava"}});
  CHECK(areaOf(scene, Kind::Volume) == 12 + 12 + 10);  // whole, though the lava is half in a wall
  CHECK(areaOf(scene, Kind::Decoration) == 10 + 5);

  for (const Kind kind : {Kind::Solid, Kind::Ignored, Kind::Volume}) {
    const Scene ruled =
        imported("a.map", text, {.rules = {{.material = "*water", .kind = kind}}}).scene;
    CHECK(areaOf(ruled, Kind::Volume) == (kind == Kind::Volume ? 34 : 22));
    CHECK(std::ranges::count(ruled.objects, "*water", &SceneObject::name) ==
          (kind == Kind::Volume ? 1 : 0));
  }
  const std::string grouped = text + entity("func_group", textured(cubeAt(6), "*water"));
  CHECK(std::ranges::count(imported("a.map", grouped).scene.objects, "*water",
                           &SceneObject::name) == 1);
}

TEST_CASE("an entity that is mirrored inside is two-sided", "[import][map]") {
  const std::string classname = GENERATE("func_detail", "func_wall");
  for (const std::string value : {"0", "1"}) {
    const std::string body = fmt::format(R"("_mirrorinside" "{}"{})", value, brush(cubeAt(9)));
    const Scene scene = imported("a.map", kWorld + entity(classname, body)).scene;
    CHECK_FALSE(scene.surfaces.at(0).twoSided);
    CHECK(scene.surfaces.at(1).twoSided == (value == "1"));
  }
}

TEST_CASE("hints and origins are left out, unless a rule names them", "[import][map]") {
  std::string hint = textured(cubeAt(9), "skip");
  hint.replace(hint.rfind("skip"), 4, "hint");
  const std::string text =
      kWorld + entity("func_door", hint + textured(cubeAt(7), "origin") + brush(cubeAt(5)));
  CHECK(imported("a.map", text).scene.triangles.size() == 24);
  CHECK(imported("a.map", replaced(text, "origin", "monsterclip")).scene.triangles.size() == 24);
  const Scene scene = imported("a.map", text,
                               {.rules = {{.object = "func_door", .kind = Kind::Door},
                                          {.material = "origin", .kind = Kind::Sky}}})
                          .scene;
  CHECK(areaOf(scene, Kind::Door) == 6);
  CHECK(areaOf(scene, Kind::Sky) == 6);
}

TEST_CASE("a skipped face stays undrawn, unless a rule names its material", "[import][map]") {
  std::string wall = textured(cubeAt(7), "stone");
  wall.replace(wall.rfind("stone"), 5, "skip");
  const std::string text = kWorld + entity("func_wall", wall);
  for (const auto& [kind, hidden] :
       {std::pair(Kind::SeeThrough, Kind::Clip), {Kind::Decoration, Kind::Ignored}}) {
    Rule rule{.object = "func_wall", .kind = kind};
    const Scene scene = imported("a.map", text, {.rules = {rule}}).scene;
    CHECK(areaOf(scene, kind) == 5);
    CHECK(areaOf(scene, hidden) == 1);
    rule.material = "s*";
    CHECK(areaOf(imported("a.map", text, {.rules = {rule}}).scene, kind) == 6);
  }
}

TEST_CASE("the default layer is omitted with all that is in no other", "[import][map]") {
  const std::string text =
      entity("worldspawn", R"("_tb_layer_omit_from_export" "1")" + brush(kRoomBox)) +
      entity("func_door", brush(cubeAt(7))) + entity("light", "") +
      entity("func_group", R"("_tb_type" "_tb_layer" "_tb_id" "1")" + brush(cubeAt(9)));
  const Scene scene = imported("a.map", text).scene;
  CHECK(namesOf(scene.objects) == Names{"func_group"});
  CHECK(scene.markers.empty());
}

TEST_CASE("a brush entity answers to its names, and to its groups'", "[import][map]") {
  const std::string text =
      kWorld + entity("func_door", R"("targetname" "gate" "_tb_group" "2")" + brush(cubeAt(7))) +
      entity("func_group",
             R"("_tb_id" "2" "_tb_name" "Tower" "_tb_layer" "1")" + brush(cubeAt(9))) +
      entity("func_group", R"("_tb_type" "_tb_layer" "_tb_id" "1" "_tb_name" "Upstairs")");
  const Scene plain = imported("a.map", text).scene;
  CHECK(namesOf(plain.objects) == Names{"worldspawn", "func_door:gate", "func_group:Tower"});
  CHECK(plain.markers.empty());
  for (const auto& [name, area] : {std::pair("func_door", 6),
                                   {"gate", 6},
                                   {"func_door:gate", 6},
                                   {"tower", 12},
                                   {"Upstairs", 12}}) {
    const ImportSettings settings{.rules = {{.object = name, .kind = Kind::Door}}};
    CHECK(areaOf(imported("a.map", text, settings).scene, Kind::Door) == area);
  }
  const std::string omitted =
      replaced(text, "\"Upstairs\"", R"("a" "_tb_layer_omit_from_export" "1")");
  CHECK(namesOf(imported("a.map", omitted).scene.objects) == Names{"worldspawn"});
}

TEST_CASE("point entities are markers, and player starts are seeds", "[import][map]") {
  const std::string text =
      kWorld + entity("info_player_start", R"("origin" "32 64 96" "a" "b")") + entity("light", "");
  const Scene scene = imported("a.map", text, {.scale = 2}).scene;
  REQUIRE(scene.markers.size() == 2);
  const SceneMarker& start = scene.markers[0];
  CHECK(start.name == "info_player_start");
  CHECK(start.transform.column(3) == Vec3d{2, 6, -4});
  CHECK(start.transform.column(1) == Vec3d{0, 1, 0});
  CHECK(start.properties ==
        Properties{{"classname", start.name}, {"origin", "32 64 96"}, {"a", "b"}});
  CHECK((start.isSeed && !scene.markers[1].isSeed));
}

TEST_CASE("a marker's -Z is where its entity faces", "[import][map]") {
  const double half = std::sqrt(0.5);
  // In the map's axes.
  const auto [classname, keys, ahead, up] =
      GENERATE_COPY(table<std::string, std::string, Vec3d, Vec3d>({
          {"monster", "", {1, 0, 0}, {0, 0, 1}},
          {"monster", R"("angle" "90")", {0, 1, 0}, {0, 0, 1}},
          {"monster", R"("angle" "-1")", {0, 0, 1}, {-1, 0, 0}},
          {"monster", R"("angle" "-2")", {0, 0, -1}, {1, 0, 0}},
          {"monster", R"("angles" "0 0 90")", {1, 0, 0}, {0, -1, 0}},
          {"camera", R"("mangle" "45 180 0")", {-half, 0, -half}, {-half, 0, half}},
          {"light", R"("mangle" "180 -45 0")", {-half, 0, -half}, {-half, 0, half}},
      }));
  INFO(keys);
  const Mat4d placed =
      imported("a.map", kWorld + entity(classname, keys)).scene.markers.at(0).transform;
  CHECK(distance(zUp(-placed.column(2)), ahead) < 1e-9);
  CHECK(distance(zUp(placed.column(1)), up) < 1e-9);
  CHECK_FALSE(placed.mirrors());
}

}  // namespace warren::mesh_files
