#include "tests/compiler/import/importing.hpp"

namespace warren::mesh_files {
namespace {

/// Each node places the next one `copies` times, and the last is the room.
std::string gltfChain(size_t length, size_t copies) {
  Json nodes;
  for (size_t i = 1; i < length; ++i) nodes.push_back({{"children", std::vector(copies, i)}});
  nodes.push_back({{"mesh", 0}});
  return glb(gltf(nodes.dump()));
}

std::string colladaChain(int length, int copies, std::string_view last) {
  std::string library;
  for (int i = 0; i < length; ++i) {
    library += fmt::format(R"(<node id="n{}">)", i);
    for (int k = 0; k < copies; ++k)
      library += fmt::format(R"(<instance_node url="#n{}"/>)", i + 1);
    library += "</node>";
  }
  library += fmt::format(R"(<node id="n{}">{}</node>)", length, last);
  return collada(R"(<node><instance_node url="#n0"/></node>)", library);
}

/// The room is the last. The others have a pivot, for which Assimp adds nodes of its own.
std::string fbxChain(int length) {
  std::string nodes, connections;
  for (int id = 3; id <= length + 1; ++id) {
    nodes += fbxNode(id, "link", "Null", R"(P: "RotationPivot", "Vector3D", "Vector", "",1,0,0)");
    connections += fmt::format("C: \"OO\",{},{}\n", id - 1, id);
  }
  return replaced(fbx(nodes, connections), "\"OO\",2,0", fmt::format("\"OO\",{},0", length + 1));
}

/// A binary FBX that has only connections, each from a child to its parent.
std::string binaryFbx(const std::vector<std::array<uint64_t, 2>>& connections) {
  std::string bytes = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + littleEndian(7400, 4);
  for (const auto [child, parent] : connections) {
    const std::string values =
        'S' + littleEndian(2, 4) + "OOL" + littleEndian(child, 8) + 'L' + littleEndian(parent, 8);
    bytes += littleEndian(bytes.size() + 14 + values.size(), 4) + littleEndian(3, 4) +
             littleEndian(values.size(), 4) + "\1C" + values;
  }
  return bytes + std::string(13, '\0');
}

}  // namespace

TEST_CASE("what is no mesh is refused with the remedy", "[import]") {
  checkRefused(TempFolder().path() / "absent.obj", "cannot be read");
  checkRefused("a.blend", "BLENDER", "glTF or FBX");
  checkRefused("a.png", "picture", ".gltf .glb .fbx");
  for (const std::string name : {"a.obj", "a.glb", "a.fbx"}) {
    checkRefused(name, "", "empty");
    checkRefused(name, "version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
  }
  checkRefused("a.obj", corners("v {} {} {}\n"), "no faces");
  checkRefused("a.ply", replaced(textPly(), "face 12", "face 0"), "point cloud");
  CHECK_FALSE(bool(importScene({})));
}

TEST_CASE("a file that is cut short anywhere is refused", "[import]") {
  const std::map<std::string, std::string> files = {{"a.glb", glb()},
                                                    {"a.gltf", gltf().dump()},
                                                    {"a.fbx", fbx()},
                                                    {"a.dae", collada()},
                                                    {"text.ply", textPly()},
                                                    {"binary.ply", binaryPly()},
                                                    {"text.stl", textStl()},
                                                    {"binary.stl", binaryStl()},
                                                    {"a.3ds", threeDs()},
                                                    {"a.ifc", ifc()},
                                                    {"binary.fbx", binaryFbx({{1, 2}, {2, 0}})}};
  const TempFolder folder;
  for (const auto& [name, bytes] : files)
    for (size_t size = 20; size + 13 < bytes.size(); size += 13)
      checkRefused(folder.write(name, bytes.substr(0, size)), "truncated");
}

TEST_CASE("bad indices and coordinates are refused", "[import]") {
  checkRefused("a.glb", glb(gltf(), gltfBuffer().substr(0, 166) + littleEndian(8, 2)), "index");
  checkRefused("a.ply", replaced(textPly(), "3 5 2 1", "3 5 2 8"), "index 8");
  checkRefused("a.glb", glb(gltf(R"([{"mesh": 1}])")), "index");
  checkRefused("a.glb", glb(gltf(R"([{"mesh": 1e300}])")), "index");
  checkRefused("a.glb", glb(gltf(), littleEndian(0x7fc00000, 4) + gltfBuffer().substr(4)),
               "\"Room\" has a coordinate that is not finite");
  checkRefused("a.dae", collada("<node>"), "not valid XML");
  checkRefused("a.fbx", replaced(fbx(), R"("",2)", R"("",1)"), "axes");
}

TEST_CASE("a glTF extension that would change the geometry is refused by name", "[import]") {
  auto requiring = [](const std::string& extension) {
    Json document = gltf();
    document["extensionsRequired"] = {extension};
    return glb(document);
  };
  checkRefused("a.glb", requiring("ACME_new"), "ACME_new");
  checkIsRoom(imported("a.glb", requiring("KHR_texture_transform")).scene);
}

TEST_CASE("instances that multiply past the limits are refused", "[import]") {
  constexpr std::string_view kRoom = R"(<instance_geometry url="#room"/>)";
  CHECK(imported("a.dae", colladaChain(3, 2, kRoom)).scene.triangles.size() == 8 * 12);
  checkRefused("a.dae", colladaChain(9, 10, kRoom), "12000000000 triangles");
  checkRefused("a.dae", colladaChain(9, 10, kRoom), R"(heaviest parts: "room" (12000000000))");
  checkRefused("a.dae", colladaChain(9, 10, ""), "nodes");
  checkRefused("a.glb", gltfChain(10, 10), "2000000 nodes");
}

TEST_CASE("cyclic hierarchies are refused", "[import]") {
  checkRefused("a.glb", glb(gltf(R"([{"children": [1]}, {"children": [2]}, {"children": [1]}])")),
               "cycle");
  checkRefused("a.dae", colladaChain(2, 1, R"(<instance_node url="#n1"/>)"), "cycle");
  checkRefused("a.dae", collada(R"(<node id="a" name="b"><instance_node url="&#35;b"/></node>)"),
               "cycle");
  checkRefused("a.fbx", fbx("", "C: \"OO\",3,2\nC: \"OO\",2,3"), "cycle");
  checkRefused("a.fbx", binaryFbx({{2, 0}, {3, 2}, {2, 3}}), "cycle");
  checkRefused("a.ifc", ifc("#40=IFCLOCALPLACEMENT(#40,#5);\n"), "cycle");
  checkRefused("a.ifc", ifc("#40=IFCRELAGGREGATES('h',$,$,$,#30,(#7));\n"), "cycle");
}

TEST_CASE("nodes may be nested 256 deep, and no deeper", "[import]") {
  for (const int depth : {256, 257}) {
    std::string nodes = R"(<instance_geometry url="#room"/>)";
    for (int i = 0; i < depth; ++i) nodes = fmt::format("<node>{}</node>", nodes);
    for (const auto& [name, bytes] :
         {std::pair("a.glb", gltfChain(size_t(depth), 1)), std::pair("a.dae", collada(nodes)),
          std::pair("a.fbx", fbxChain(depth))}) {
      if (depth == 256)
        checkIsRoom(imported(name, bytes).scene);
      else
        checkRefused(name, bytes, "256 deep");
    }
  }
}

TEST_CASE("hierarchies are refused before they exhaust the stack", "[import]") {
  checkRefused("a.glb", gltfChain(5000, 1), "nested");
  checkRefused("a.dae", colladaChain(5000, 1, ""), "nested");
  checkRefused("a.gltf", std::string(50'000, '[') + std::string(50'000, ']'), "nested");
  checkRefused("a.fbx", std::string(50'000, '{'), "nested");

  std::string nodes;
  for (uint64_t i = 0; i < 5000; ++i)
    nodes += chunk(0xb002, chunk(0xb010, 'n' + littleEndian(0, 5) + littleEndian(i - 1, 2)));
  checkRefused("a.3ds", threeDs(chunk(0xb000, nodes)), "nested");
}

}  // namespace warren::mesh_files
