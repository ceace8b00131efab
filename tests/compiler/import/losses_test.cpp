// What cannot be read rightly is named, and left out.
#include <meshoptimizer.h>

#include "tests/compiler/import/gltf_file.hpp"

namespace warren::mesh_files {
namespace {

void checkLoses(const Import& import, const std::string& code, const std::string& object,
                std::string_view cause) {
  REQUIRE(codesOf(import.diagnostics) == Names{code});
  const Diagnostic& loss = import.diagnostics[0];
  INFO(loss.message);
  CHECK(loss.severity() == Severity::Error);
  CHECK(loss.object == object);
  CHECK(loss.message.find(cause) != std::string::npos);
}

/// The room, and a pier whose shape is the item #53.
std::string ifcWithPier(const std::string& entities) {
  return replaced(ifc(R"(#50=IFCCOLUMN('p_1',#14,'Pier',$,$,$,#51,$); /* #99; */
#51=IFCPRODUCTDEFINITIONSHAPE($,$,(#52));
#52=IFCSHAPEREPRESENTATION(#2,'Body','SweptSolid',(#53));
)" + entities),
                  "(#20),#7", "(#20,#50),#7");
}

}  // namespace

TEST_CASE("an IFC shape that Assimp would drop, fill in or shift is named", "[import]") {
  const std::string extrusion = "#53=IFCEXTRUDEDAREASOLID(#54,#5,#13,900.);\n";
  const auto [type, entities] = GENERATE_COPY(table<std::string, std::string>({
      {"IFCLSHAPEPROFILEDEF",
       extrusion + "#54=IFCLSHAPEPROFILEDEF(.AREA.,$,#11,9.,9.,1.,$,$,$,$,$);\n"},
      {"IFCISHAPEPROFILEDEF", extrusion + "#54=IFCISHAPEPROFILEDEF(.AREA.,$,#11,9.,9.,1.,1.,$);\n"},
      {"IFCCIRCLEHOLLOWPROFILEDEF",
       extrusion + "#54=IFCCIRCLEHOLLOWPROFILEDEF(.AREA.,$,#11,9.,1.);\n"},
      {"IFCBOOLEANRESULT", "#53=IFCBOOLEANRESULT(.UNION.,#23,#33);\n"},
      {"IFCPOLYGONALFACESET", "#53=IFCPOLYGONALFACESET(#6,$,(),$);\n"},
  }));
  const Import import = imported("a.ifc", ifcWithPier(entities));
  checkLoses(import, "unsupported-shape", "Pier", type);
  CHECK(import.scene.triangles.size() == 12);
}

TEST_CASE("an IFC product that is in no building is named", "[import]") {
  const std::string text = ifcWithPier("#53=IFCEXTRUDEDAREASOLID(#10,#5,#13,900.);\n");
  CHECK(imported("a.ifc", text).diagnostics.empty());
  checkLoses(imported("a.ifc", replaced(text, "(#20,#50)", "(#20)")), "unsupported-shape", "Pier",
             "p_1");
}

TEST_CASE("an opening in an IFC's faceted shape is named", "[import]") {
  const std::string text = ifcWithPier(R"(#53=IFCFACETEDBREP(#54);
#54=IFCCLOSEDSHELL((#55));
#55=IFCFACE((#56));
#56=IFCFACEOUTERBOUND(#57,.T.);
#57=IFCPOLYLOOP((#6,#58,#59));
#58=IFCCARTESIANPOINT((900.,0.,0.));
#59=IFCCARTESIANPOINT((0.,900.,0.));
#60=IFCOPENINGELEMENT('o',#14,'Hole',$,$,$,#31,$);
#61=IFCRELVOIDSELEMENT('v',#14,$,$,#50,#60);
)");
  const Import import = imported("a.ifc", text);
  checkLoses(import, "uncut-opening", "Pier", "IFCFACETEDBREP");
  CHECK(import.scene.triangles.size() == 13);
}

TEST_CASE("an IFC that Assimp would crash on is refused", "[import]") {
  checkRefused("a.ifc", replaced(ifc(), "IFC2X3", "IFC4"), "\"IFC4\"");
  checkRefused("a.ifc", ifcWithPier(""), "#52 refers to #53");
  checkRefused("a.ifc", replaced(ifc(), "IFCRECTANGLEPROFILEDEF", "IFCZSHAPEPROFILEDEF"),
               "IFCZSHAPEPROFILEDEF");
}

TEST_CASE("an FBX's way of inheriting a scale is named where it matters", "[import]") {
  const auto [type, scale, degrees, isLost] =
      GENERATE(table<int, std::string, int, bool>({{2, "2,2,2", 0, true},
                                                   {2, "1,1,1", 30, false},
                                                   {1, "1,2,1", 30, false},
                                                   {0, "1,2,1", 30, true},
                                                   {0, "1,2,1", 0, false},
                                                   {0, "2,2,2", 30, false}}));
  INFO(type << " " << scale << " " << degrees);
  const std::string rig =
      fbxNode(3, "Rig", "Null", R"(P: "Lcl Scaling", "Lcl Scaling", "", "A",)" + scale);
  const std::string gate = fbxNode(4, "Gate", "Mesh",
                                   fmt::format(R"(P: "InheritType", "enum", "", "",{}
      P: "Lcl Rotation", "Lcl Rotation", "", "A",0,0,{})",
                                               type, degrees));
  const Import import =
      imported("a.fbx", fbx(rig + gate, "C: \"OO\",3,0\nC: \"OO\",4,3\nC: \"OO\",1,4"));
  CHECK(import.scene.objects.size() == (isLost ? 1 : 2));
  if (isLost) checkLoses(import, "unsupported-inheritance", "Gate", "InheritType");
}

TEST_CASE("an FBX's curved surface is named", "[import]") {
  checkLoses(imported("a.fbx", fbx(fbxNode(3, "Dome", "NurbsSurface", ""), "C: \"OO\",3,0")),
             "unsupported-shape", "Dome", "polygons");
}

TEST_CASE("a glTF's collider with no mesh is named", "[import]") {
  GltfFile file(R"([{"mesh": 0}, {"name": "barrier"}])");
  for (Json& node : file.json["nodes"])
    node["extensions"]["KHR_physics_rigid_bodies"]["collider"]["geometry"]["shape"] = 0;
  checkLoses(file.import(), "unsupported-collider", "barrier", "-colonly");

  file.json["nodes"].push_back(Json::parse(R"({"children": [0, 1]})"));
  file.json["scenes"][0]["nodes"] = {2};
  checkLoses(file.import(), "unsupported-collider", "barrier", "-colonly");
  file.json["nodes"][2]["extensions"]["OMI_physics_body"]["motion"]["type"] = "static";
  CHECK(codesOf(file.import().diagnostics) == Names{"collider-ignored"});
}

TEST_CASE("a small glTF cannot fill the memory with copies of its properties", "[import]") {
  GltfFile file(R"([{"mesh": 0}])");
  file.json["nodes"][0]["extras"]["notes"] = std::string(1 << 20, 'x');
  constexpr size_t kCopies = 300;
  file.json["scenes"][0]["nodes"] = std::vector<int>(kCopies, 0);
  file.checkIsRefused("limit of 256 MB");
}

TEST_CASE("a small glTF cannot fill the memory with views of the same bytes", "[import]") {
  constexpr size_t kCount = 1 << 16, kStride = 256;
  const std::string zeros(kCount * kStride, '\0');
  std::string packedZeros(meshopt_encodeVertexBufferBound(kCount, kStride), '\0');
  meshopt_encodeVertexVersion(0);
  packedZeros.resize(
      meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packedZeros.data()),
                                 packedZeros.size(), zeros.data(), kCount, kStride));

  GltfFile file;
  const size_t stored = file.addView(packedZeros);
  Json compression = file.json["bufferViews"][stored];
  compression.update({{"mode", "ATTRIBUTES"}, {"count", kCount}, {"byteStride", kStride}});
  for (int copy = 0; copy < 20; ++copy) {
    Json primitive = file.primitive();
    primitive["attributes"]["POSITION"] = file.addAccessor("", kFloat, "VEC3", 8);
    file.json["bufferViews"].back()["extensions"]["EXT_meshopt_compression"] = compression;
    file.json["meshes"][0]["primitives"].push_back(primitive);
  }
  file.checkIsRefused("expand past the limit");
}

}  // namespace warren::mesh_files
