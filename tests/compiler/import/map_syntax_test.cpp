#include "tests/compiler/import/map_file.hpp"

namespace warren::mesh_files {
namespace {

std::string world(std::string_view brushes) { return entity("worldspawn", brushes); }

/// In Quake 3's brush primitives.
std::string primitiveBrush(std::string_view matrix) {
  return "{\nbrushDef\n" + brush(kRoomBox, fmt::format("( {} ) stone 0 0 0", matrix)) + "}\n";
}

}  // namespace

TEST_CASE("every form of a map's side gives the same brush", "[import][map]") {
  for (const std::string& text :
       {brush(kRoomBox), brush(kRoomBox, "stone [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"),
        brush(kRoomBox, "stone 0 0 0 1 1 134217728 0 0"), brush(kRoomBox, "stone 0 0 0 1 1 -1"),
        brush(kRoomBox, "stone nan -nan(ind) 0 1.#INF 1"),
        brush(kRoomBox, "\"stone\" [1 0 0 0] [0 -1 0 0] 0 +1 1e0 -2147483648 1 300"),
        primitiveBrush("( 1 0 0 ) ( 0 1 0 )")}) {
    INFO(text);
    const Import import = imported("a.map", world(text));
    checkIsRoom(import.scene, 48);
    CHECK(namesOf(import.scene.objects) == Names{"worldspawn"});
    CHECK(namesOf(import.scene.materials) == Names{"stone"});
    CHECK(import.scene.surfaces.at(0).kind == SurfaceKind::Solid);
    // Brush primitives are Quake 3's, whose shaders are missing.
    const bool isQuake3 = text.find("brushDef") != std::string::npos;
    CHECK(codesOf(import.diagnostics) == (isQuake3 ? Names{"missing-game-file"} : Names{}));
  }
}

TEST_CASE("a map reads the same however it was saved", "[import][map]") {
  const std::string clean = world(brush(kRoomBox) + textured(cubeAt(9), "{grate")) +
                            entity("sign", R"("text" "say \"a // b\" and
go"
"wad" "C:\wads\"
)");
  const Scene expected = imported("a.map", clean).scene;
  CHECK(expected.markers.at(0).properties == Properties{{"classname", "sign"},
                                                        {"text", "say \"a // b\" and\ngo"},
                                                        {"wad", "C:\\wads\\"}});
  std::string wide = "\xff\xfe";
  for (const char c : clean) wide += {c, '\0'};
  for (const std::string& text :
       {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xef\xbb\xbf" + clean, wide,
        "// Game: Quake\n; old\n" + replaced(clean, " 1 1\n", " 1 1// a { \" comment\n") + "//",
        replaced(clean, "{\n", "{ /* (\n */\n\n\t"),
        replaced(replaced(clean, "( ", "("), " ) ", ")"),
        replaced(replaced(clean, "stone", "STONE"), "{grate", "{Grate"), clean + '\x1a'}) {
    INFO(text);
    const Scene scene = imported("A.MAP", text).scene;
    CHECK(scene.vertices == expected.vertices);
    CHECK(namesOf(scene.materials) == Names{"stone", "{grate"});
    CHECK(scene.surfaces.at(1).kind == SurfaceKind::SeeThrough);
    CHECK(scene.markers.at(0).properties == expected.markers[0].properties);
  }
}

TEST_CASE("settings change a map's units and axes", "[import][map]") {
  const std::string inMetres = world(brush({{1, 0, 2}, {5, 3, 6}}));
  checkIsRoom(imported("a.map", inMetres, {.mapUnits = 1, .mapUp = UpAxis::Y}).scene, 48);
  const ImportSettings settings{.scale = 2, .up = UpAxis::Z, .mapUnits = 64};
  checkIsRoom(imported("a.map", world(brush(kRoomBox)), settings).scene, 48);
  const std::vector files = {std::filesystem::path("a.map")};
  CHECK(importScene(files, {.mapUnits = 0}).error().message.starts_with("the map's units"));
}

TEST_CASE("a map's texture coordinates follow its form", "[import][map]") {
  // On the side that faces +X, at the map's point (160, y, z).
  auto check = [](const std::string& text, auto expected) {
    const Scene scene = imported("a.map", world(text), {.keepTextureCoordinates = true}).scene;
    const Vec3d point = zUp(cornersOf(scene, 2)[0]) * 32;
    REQUIRE(point.x == 160);
    const auto [u, down] = expected(point.y, point.z);
    CHECK(scene.textureCoordinates[2][0] == u);
    CHECK(scene.textureCoordinates[2][1] == -down);
  };
  check(brush(kRoomBox, "a 3 5 0 2 4"),
        [](double y, double z) { return std::pair(y / 2 + 3, -z / 4 + 5); });
  check(brush(kRoomBox, "a 0 0 90 0 0"), [](double y, double z) { return std::pair(z, y); });
  check(brush(kRoomBox, "a [ 0 1 1 3 ] [ 1 0 0 5 ] 45 2 4"),
        [](double y, double z) { return std::pair((y + z) / 2 + 3, 45.0); });
  check(primitiveBrush("( 0.5 0 3 ) ( 0 0.25 5 )"),
        [](double y, double z) { return std::pair(y / 2 + 3, -z / 4 + 5); });
}

TEST_CASE("a map's bad syntax is refused with its line and entity", "[import][map]") {
  const std::string text = world("") + entity("func_door", brush(kRoomBox));
  for (const char* lineEnd : {"\n", "\r\n", "\r"})
    checkRefused("a.map", replaced(replaced(text, "( 160 -48", "( nan -48"), "\n", lineEnd),
                 R"(line 8, entity 1 (func_door): expected a finite number and found "nan")");
  checkRefused("a.map", world("{\nbrushDef3\n{\n"), "\"brushDef3\"");
  checkRefused("a.map", "Version 2\n" + text, "Doom 3");
  checkRefused("a.map", world("\"key\"\n"), "line 4, entity 0 (worldspawn): expected a value");
  checkRefused("a.map", world("\"key\" \"value\n\"next\" \"1\"\n"),
               "line 3, entity 0 (worldspawn): a closing quote is missing");
  checkRefused("a.map", obj(), "line 1, entity 0: expected \"{\"");
  const TempFolder folder;
  for (size_t size = world("").size() + 1; size + 1 < text.size(); size += 7)
    checkRefused(folder.write("a.map", text.substr(0, size)), "entity 1");
}

TEST_CASE("a malformed brush is left out, with its line and entity", "[import][map]") {
  const std::string cube = brush(cubeAt(9));
  const std::string open = "{\n" + cube.substr(cube.find('\n', 2) + 1);
  const auto [text, cause] = GENERATE_COPY(table<std::string, std::string>({
      {open, "do not close it"},
      {brush({{0, 0, 0}, {8, 8, 0}}), "no volume"},
      {brush({{0, 0, 0}, {8, 8, -8}}), "no volume"},
      {"{\n}\n", "no volume"},
      {brush({{0, 0, 0}, {8, 8, 1e7}}), "too far"},
  }));
  const Import import = imported("a.map", world(brush(kRoomBox)) + entity("func_wall", text));
  checkIsRoom(import.scene, 48);
  REQUIRE(codesOf(import.diagnostics) == Names{"malformed-brush"});
  CHECK(import.diagnostics[0].message.starts_with("a.map: line 14, entity 1 (func_wall): "));
  CHECK(import.diagnostics[0].message.find(cause) != std::string::npos);
  checkRefused("a.map", world(text), "line 3, entity 0");
}

TEST_CASE("a side that repeats another, or misses the brush, does no harm", "[import][map]") {
  const std::string sides = brush(kRoomBox) + brush(kRoomBox) + brush(kRoomBox.grown(8));
  const Import import = imported("a.map", world(replaced(sides, "}\n{\n", "")));
  checkIsRoom(import.scene, 48);
  CHECK(import.diagnostics.empty());
}

TEST_CASE("a side whose points are in line is left out, with a warning", "[import][map]") {
  const std::string text =
      "{\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1" + brush(kRoomBox).substr(1);
  const Import import = imported("a.map", world(text));
  checkIsRoom(import.scene, 48);
  REQUIRE(codesOf(import.diagnostics) == Names{"malformed-brush"});
  CHECK(import.diagnostics[0].message.ends_with("in line"));
}

TEST_CASE("a malformed patch or key and a missing prefab are named", "[import][map]") {
  const std::string patch =
      "{\npatchDef2\n{\nstone\n( 1 1 0 0 0 )\n(\n( ( 0 0 0 0 0 ) )\n)\n}\n}\n";
  const Import import = imported(
      "a.map", world(patch + brush(kRoomBox)) +
                   entity("misc_external_map", R"("_external_map" "b.map" "origin" "1,2")"));
  checkIsRoom(import.scene, 48);
  REQUIRE(codesOf(import.diagnostics) ==
          Names{"patch-ignored", "external-map-ignored", "malformed-key"});
  CHECK(import.diagnostics[0].message.starts_with("a.map: line 3, entity 0 (worldspawn): a patch"));
}

}  // namespace warren::mesh_files
