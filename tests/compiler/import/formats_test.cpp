#include "tests/compiler/import/importing.hpp"

namespace warren::mesh_files {

TEST_CASE("every format gives the room in metres, with Y up, facing inwards", "[import]") {
  const std::map<std::string, std::string> files = {{"room.obj", obj()},
                                                    {"ROOM.GLB", glb()},
                                                    {"room.fbx", fbx()},
                                                    {"room.dae", collada()},
                                                    {"text.ply", textPly()},
                                                    {"binary.ply", binaryPly()},
                                                    {"text.stl", textStl()},
                                                    {"binary.stl", binaryStl()},
                                                    {"room.3ds", threeDs()},
                                                    {"binary.gltf", glb()},
                                                    {"padded.stl", binaryStl() + "\n"},
                                                    {"crlf.ply", replaced(textPly(), "\n", "\r\n")},
                                                    {"bom.stl", "\xef\xbb\xbf" + textStl()},
                                                    {"bom.fbx", "\xef\xbb\xbf" + fbx()}};
  for (const auto& [name, bytes] : files) {
    INFO(name);
    const Import import = imported(name, bytes);
    checkIsRoom(import.scene);
    CHECK(import.diagnostics.empty());
    CHECK(import.scene.markers.empty());
    CHECK(namesOf(import.scene.materials) == Names{"default"});
    REQUIRE(import.scene.objects.size() == 1);
    CHECK((import.scene.objects[0].name == "Room" || import.scene.objects[0].name == "unnamed"));
  }
}

TEST_CASE("a binary PLY may start with the byte of a line end", "[import]") {
  std::string bytes = binaryPly();
  bytes[plyHeader("binary_little_endian").size()] = '\n';  // The lowest bits of the first x.
  checkIsRoom(imported("room.ply", bytes).scene);
}

TEST_CASE("a PLY's other elements are passed over", "[import]") {
  const std::string element = "element note 1\nproperty uchar n\nelement vertex";
  for (const std::string& bytes : {replaced(binaryPly(), "end_header\n", "end_header\n7"),
                                   replaced(textPly(), "end_header\n", "end_header\n7\n")})
    checkIsRoom(imported("room.ply", replaced(bytes, "element vertex", element)).scene);
}

TEST_CASE("an IFC gives its walls and not its spaces", "[import]") {
  const Scene scene = imported("house.ifc", ifc()).scene;
  checkIsRoom(scene, 48);
  CHECK(scene.markers.empty());
}

TEST_CASE("an IFC's copies of a type belong to their product", "[import]") {
  const std::string text = replaced(ifc(R"(#40=IFCREPRESENTATIONMAP(#5,#22);
#41=IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#6,1.,$);
#42=IFCMAPPEDITEM(#40,#41);
#43=IFCSHAPEREPRESENTATION(#2,'Body','MappedRepresentation',(#42,#42));
)"),
                                    "($,$,(#22))", "($,$,(#43))");
  const Scene scene = imported("house.ifc", text).scene;
  CHECK(scene.triangles.size() == 24);
  CHECK(namesOf(scene.objects) == namesOf(imported("house.ifc", ifc()).scene.objects));
}

TEST_CASE("a glTF's buffer is found, checked and listed", "[import]") {
  const TempFolder folder;
  Json document = gltf();
  document["buffers"][0]["uri"] = "data/the%20room.bin";
  const auto file = folder.write("room.gltf", "\xef\xbb\xbf" + document.dump());
  checkRefused(file, "data/the room.bin");
  folder.write("data/the room.bin", "version https://git-lfs.github.com/spec/v1\n");
  checkRefused(file, "LFS");
  folder.write("data/the room.bin", gltfBuffer().substr(0, 100));
  checkRefused(file, "truncated");

  const auto buffer = folder.write("data/the room.bin", gltfBuffer());
  const Import import = imported(file);
  checkIsRoom(import.scene);
  CHECK(import.dependencies == std::vector{file, buffer});
}

TEST_CASE("each placed node is an object, and a mirrored one keeps its facing", "[import]") {
  const Scene scene = imported("rooms.glb", glb(gltf(R"([
      {"name": "Door", "mesh": 0},
      {"scale": [-1, 1, 1], "children": [2]},
      {"name": "Door", "mesh": 0, "translation": [10, 0, 0]}])")))
                          .scene;
  CHECK(namesOf(scene.objects) == Names{"Door", "Door"});
  CHECK(scene.surfaces[scene.triangles[12].surface].object == 1);
  CHECK(measure(scene).volume == Approx(-96));
  CHECK(measure(scene).bounds.min.x == -15);
}

TEST_CASE("scale, up axis and winding apply after the file's own", "[import]") {
  ImportSettings settings;
  settings.scale = 0.01;
  settings.up = UpAxis::Z;
  settings.flipWinding = true;
  const std::string faces = obj().substr(obj().find('f'));
  checkIsRoom(imported("room.obj", corners("v {} {} {}\n", 100, true) + faces, settings).scene, 48);
}

TEST_CASE("several files make one scene, in order", "[import]") {
  const TempFolder folder;
  const std::vector files = {folder.write("a.obj", "o First\n" + obj()),
                             folder.write("b.glb", glb(gltf(R"([{"name": "spawn"}])"))),
                             folder.write("c.fbx", fbx())};
  const Result<Import> import = importScene(files);
  REQUIRE(bool(import));
  CHECK(namesOf(import->scene.objects) == Names{"First", "Room"});
  CHECK(namesOf(import->scene.materials) == Names{"default"});
  CHECK(import->scene.markers.size() == 1);
  CHECK(measure(import->scene).area == Approx(160));
  CHECK(import->dependencies == files);
  checkRefused(files[1], "no faces");
}

TEST_CASE("lines are left out with a warning", "[import]") {
  Json document = gltf();
  Json& primitives = document["meshes"][0]["primitives"];
  primitives.push_back({{"attributes", {{"POSITION", 0}}}, {"mode", 1}});
  for (const Import& import :
       {imported("a.glb", glb(document)), imported("a.obj", obj() + "l 1 2\np 3\n")}) {
    checkIsRoom(import.scene);
    CHECK(codesOf(import.diagnostics) == Names{"lines-ignored"});
  }
}

}  // namespace warren::mesh_files
