// Each game's conventions, and the files that say what its textures are.
#include "tests/compiler/import/map_file.hpp"

namespace warren::mesh_files {
namespace {

using enum SurfaceKind;

/// A plain block, and then an entity with one cube of a metre.
std::string mapWithCube(std::string_view title, std::string_view classname, const std::string& side,
                        const std::string& keys = "") {
  return fmt::format("// Game: {}\n", title) + entity("worldspawn", brush(kRoomBox)) +
         entity(classname, keys + brush(cubeAt(9), side));
}

/// The kind of the cube's first face, which is Ignored if it is left out.
SurfaceKind kindOfCube(const Scene& scene) {
  return scene.surfaces.size() > 1 ? scene.surfaces[1].kind : Ignored;
}

/// It has one pixel.
std::string walWith(uint32_t contents, uint32_t surface) {
  std::string bytes(101, '\0');
  for (const auto& [at, word] :
       {std::pair(32, 1U), {36, 1U}, {40, 100U}, {88, surface}, {92, contents}})
    for (size_t i = 0; i < 4; ++i) bytes[size_t(at) + i] = char(word >> 8 * i);
  return bytes;
}

}  // namespace

TEST_CASE("each game has its own names and flags", "[import][map]") {
  const auto [title, texture, flags, kind] =
      GENERATE(table<std::string, std::string, std::string, SurfaceKind>({
          {"Quake", "skyline", "", Sky},
          {"Quake", "brick", "32 4 0", Solid},
          {"Quake 2", "a/grate", "0 33554432 0", SeeThrough},
          {"Quake 2", "a/wall", "131073 0 0", Solid},
          {"Quake 2", "a/wall", "131072 0 0", Ignored},
          {"Quake 2", "a/vines", "64 0 0", Decoration},
          {"Quake 2", "a/vines", "65600 0 0", SeeThrough},
          {"Quake 2", "a/skylight", "", Solid},
          {"Quake 3", "common/caulk", "0 4 0", Occluder},
          {"Quake 3", "common\\caulk", "0 4 0", Occluder},
          {"Quake 3", "common/caulk", "134217728 0 0", Clip},
          {"Quake 3", "base/panel", "32 256 0", Solid},
          {"Quake 3", "city/skyscraper", "0 0 0", Solid},
          {"Quake 3", "common/metalclip", "0 0 0", Clip},
          {"Quake 3", "common/nodrawnonsolid", "0 0 0", Ignored},
          {"Half-Life", "NULL", "", Occluder},
          {"Half-Life", "!waterblue", "", Decoration},
          {"Generic", "skyscraper", "", Solid},
      }));
  INFO(title << " " << texture << " " << flags);
  const std::string text = mapWithCube(title, "func_group", texture + " 0 0 0 1 1 " + flags);
  CHECK(kindOfCube(imported("a.map", text).scene) == kind);
}

TEST_CASE("each game has its own entities", "[import][map]") {
  const auto [title, classname, keys, texture, kind, volume] =
      GENERATE(table<std::string, std::string, std::string, std::string, SurfaceKind, double>({
          {"Quake", "func_detail_fence", "", "stone", SeeThrough, 0},
          {"Quake", "func_wall", "", "*lava1", Detail, 0},
          {"Quake", "func_wall", R"("alpha" "0.5")", "stone", SeeThrough, 0},
          {"Quake", "func_wall", R"("_omitbrushes" "1")", "stone", Ignored, 0},
          {"Quake", "func_illusionary_visblocker", "", "stone", Solid, 0},
          {"Quake 2", "func_areaportal", "", "e1u1/trigger", Door, 0},
          {"Quake 3", "func_group", "", "common/areaportal", Door, 0},
          {"Quake 3", "func_group", "", "common/watercaulk", Ignored, 6},
          {"Half-Life", "func_button", "", "AAATRIGGER", Clip, 0},
          {"Quake", "func_my_zone", "", "trigger", SurfaceKind::Volume, 6},
          {"Half-Life", "func_water", "", "blue", Decoration, 6},
          {"Half-Life", "func_ladder", "", "rungs", SurfaceKind::Volume, 6},
          {"Half-Life", "func_wall", R"("rendermode" "2" "renderamt" "80")", "a", SeeThrough, 0},
          {"Half-Life", "func_wall", R"("rendermode" "2" "renderamt" "0")", "a", Clip, 0},
          {"Half-Life", "func_wall", R"("zhlt_invisible" "1")", "a", Clip, 0},
          {"Half-Life", "func_detail", R"("zhlt_noclip" "1")", "a", Decoration, 0},
      }));
  INFO(title << " " << classname << " " << keys);
  const Scene scene =
      imported("a.map", mapWithCube(title, classname, texture + " 0 0 0 1 1", keys)).scene;
  CHECK(kindOfCube(scene) == kind);
  CHECK(areaOf(scene, SurfaceKind::Volume) == volume);
  if (kind == Door || kind == Solid) CHECK(scene.surfaces.at(1).layers == 0U);
}

TEST_CASE("a map that does not show its game is in doubt, until a setting says", "[import][map]") {
  const std::string text = mapWithCube("Mine", "func_group", "a/roof 0 0 0 1 1 0 4 0");
  const Import guessed = imported("a.map", text);
  CHECK(kindOfCube(guessed.scene) == Sky);
  REQUIRE(codesOf(guessed.diagnostics) == Names{"game-in-doubt"});
  CHECK(guessed.diagnostics[0].message.find("--game") != std::string::npos);
  CHECK(kindOfCube(imported("a.map", text, {.game = MapGame::Quake3}).scene) == Solid);
  CHECK(kindOfCube(imported("a.map", replaced(text, "a/roof", "common/caulk")).scene) == Occluder);
}

TEST_CASE("what several games have does not decide the game", "[import][map]") {
  const TempFolder folder;
  auto kindIn = [&](const std::string& text) {
    return kindOfCube(imported(folder.write("maps/a.map", text)).scene);
  };
  auto primitive = [](std::string_view texture) {
    const std::string sides =
        brush(cubeAt(20), fmt::format("( ( 1 0 0 ) ( 0 1 0 ) ) {} 0 0 0", texture));
    return entity("func_group", "{\nbrushDef\n" + sides + "}\n");
  };
  const std::string wad = R"("wad" "mine.wad" )";
  CHECK(kindIn(mapWithCube("", "func_group", "sky4 0 0 0 1 1", wad) + primitive("a")) == Sky);
  const std::string water = mapWithCube("", "func_group", "a/pool 0 0 0 1 1 32 0 0");
  CHECK(kindIn(water + primitive("e1u1/a")) == Decoration);
  CHECK(kindIn(water + primitive("a/b")) == Solid);
  CHECK(kindIn(mapWithCube("", "func_wall", "a 0 0 0 1 1", wad + R"("rendermode" "2")")) == Clip);

  folder.write("scripts/godot.shader", "shader_type spatial;\nvoid fragment() {}\n");
  const std::string plain = mapWithCube("Mine", "func_group", "a/pool 0 0 0 1 1");
  CHECK(kindIn(plain) == Solid);
  folder.write("textures/a/pool.wal", walWith(32, 0));
  CHECK(kindIn(plain + entity("func_group", textured(cubeAt(20), "common/clip"))) == Decoration);
}

TEST_CASE("a side with no flags has those of its .wal", "[import][map]") {
  const TempFolder folder;
  const std::string text = mapWithCube("Quake 2", "func_group", "a/Pool 0 0 0 1 1");
  const auto map = folder.write("mod/maps/source/a.map", text);
  folder.write("mod/textures/stone.wal", walWith(0, 0));
  const Import lacking = imported(map);
  CHECK(kindOfCube(lacking.scene) == Solid);
  REQUIRE(codesOf(lacking.diagnostics) == Names{"missing-game-file"});
  CHECK(lacking.diagnostics[0].message.find("textures/a/pool.wal") != std::string::npos);

  const auto wal = folder.write("baseq2/Textures/A/POOL.WAL", walWith(32, 8));
  const Import found = imported(map);
  CHECK(kindOfCube(found.scene) == Decoration);
  CHECK(found.diagnostics.empty());
  CHECK(std::ranges::count(found.dependencies, wal) == 1);
  CHECK(kindOfCube(imported(folder.write("mod/b.map",
                                         replaced(text, "Pool 0 0 0 1 1", "Pool 0 0 0 1 1 1 0 0")))
                       .scene) == Solid);

  folder.write("elsewhere/textures/a/pool.wal_json",
               R"({"contents": 1, "flags": ["LIGHT", "Sky"]})");
  CHECK(kindOfCube(imported(map, {.gameFolders = {folder.path() / "elsewhere"}}).scene) == Sky);
  folder.write(wal, walWith(32, 8).substr(0, 60));
  checkRefused(map, "POOL.WAL: the file is truncated");
}

TEST_CASE("a shader says what its texture is", "[import][map]") {
  const auto [body, kind] = GENERATE(table<std::string, SurfaceKind>({
      {"{ map $lightmap } { map a.tga blendFunc filter }", Solid},
      {"{ map a.tga\nblendFunc GL_ONE GL_ZERO}", Solid},
      {"{ map a.tga alphaFunc GE128 }", SeeThrough},
      {"SurfaceParm Trans// surfaceparm nonsolid", SeeThrough},
      {"surfaceparm nonsolid", Decoration},
      {"surfaceparm lava", Decoration},
      {"surfaceparm sky { map a.tga blendFunc add }", Sky},
      {"surfaceparm nodraw", Occluder},
      {"surfaceparm nodraw surfaceparm nonsolid surfaceparm playerclip", Clip},
      {"surfaceparm fog", Ignored},
      {"surfaceparm fog surfaceparm water", Decoration},
      {"cull { map a.tga alphaFunc GE128 }", SeeThrough},
  }));
  INFO(body);
  const TempFolder folder;
  folder.write("scripts/a.shader", "// Mine.\ntextures/liquids/It\n{\n" + body + "\n}\n");
  const auto map =
      folder.write("maps/a.map", mapWithCube("Mine", "func_group", "liquids/it 0 0 0 1 1"));
  const Import import = imported(map);
  CHECK(kindOfCube(import.scene) == kind);
  CHECK(import.diagnostics.empty());
}

TEST_CASE("a damaged shader is refused with its file and line", "[import][map]") {
  const TempFolder folder;
  const auto map = folder.write("maps/a.map", mapWithCube("Quake 3", "func_group", "a 0 0 0 1 1"));
  folder.write("scripts/a.shader", "a\n{\n}\nb\nsurfaceparm water\n}\n");
  checkRefused(map, "a.shader: line 5: expected \"{\"");
  folder.write("scripts/a.shader", "a\n{\n{\nmap a\n}");
  checkRefused(map, "a.shader: line 5: the file is truncated");
}

TEST_CASE("an origin moves the brushes in Quake, and is only a pivot elsewhere", "[import][map]") {
  for (const auto& [title, end] : {std::pair("Quake", 12.0), {"Half-Life", 10.0}}) {
    const Scene scene =
        imported("a.map", mapWithCube(title, "func_wall", "a 0 0 0 1 1", R"("origin" "64 0 0")"))
            .scene;
    CHECK(measure(scene).bounds.max.x == end);
    CHECK(scene.objects.at(1).pivot == Vec3d{2, 0, 0});
  }
}

TEST_CASE("what stands for play is a seed, unless it is in a wall", "[import][map]") {
  const std::string text = entity("worldspawn", brush(cubeAt(0))) +
                           entity("info_teleport_destination", R"("origin" "16 16 40")") +
                           entity("monster_zombie", R"("origin" "16 16 31")") +
                           entity("item_health", R"("origin" "90 0 0" "warren_seed" "0")") +
                           entity("path_corner", R"("origin" "16 16 40")");
  std::vector<bool> seeds;
  for (const SceneMarker& marker : imported("a.map", text).scene.markers)
    seeds.push_back(marker.isSeed);
  CHECK(seeds == std::vector{true, false, false, false});
}

}  // namespace warren::mesh_files
