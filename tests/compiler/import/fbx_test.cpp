#include <numbers>

#include "tests/compiler/import/importing.hpp"
#include "tests/support/random.hpp"

namespace warren::mesh_files {
namespace {

std::string field(std::string_view name, Vec3d v) {
  return fmt::format("P: \"{}\", \"Vector3D\", \"Vector\", \"\",{},{},{}\n", name, v.x, v.y, v.z);
}

Mat4d euler(Vec3d degrees) {
  const Vec3d radians = degrees * (std::numbers::pi / 180);
  return Mat4d::rotation({0, 0, 1}, radians.z) * Mat4d::rotation({0, 1, 0}, radians.y) *
         Mat4d::rotation({1, 0, 0}, radians.x);
}

/// A model with every part of FBX's transform set, and the matrices that its manual makes of them.
struct Placing {
  explicit Placing(test::Random& random) {
    auto draw = [&](std::string_view name, double least, double most) {
      const Vec3d value = random.inside({{least, least, least}, {most, most, most}});
      fields += field(name, value);
      return value;
    };
    auto move = [&](std::string_view name) { return Mat4d::translation(draw(name, -300, 300)); };
    auto turn = [&](std::string_view name) { return euler(draw(name, -180, 180)); };
    auto scale = [&](std::string_view name) { return Mat4d::scaling(draw(name, 0.5, 2)); };
    const Mat4d turningPivot = move("RotationPivot"), scalingPivot = move("ScalingPivot");
    for (const Mat4d& part :
         {move("Lcl Translation"), move("RotationOffset"), turningPivot, turn("PreRotation"),
          turn("Lcl Rotation"), turn("PostRotation").rigidInverse(), turningPivot.rigidInverse(),
          move("ScalingOffset"), scalingPivot, scale("Lcl Scaling"), scalingPivot.rigidInverse()})
      local = local * part;
    for (const Mat4d& part :
         {move("GeometricTranslation"), turn("GeometricRotation"), scale("GeometricScaling")})
      geometric = geometric * part;
  }

  std::string fields =
      "P: \"RotationActive\", \"bool\", \"\", \"\",1\nP: \"InheritType\", \"enum\", \"\", \"\",1\n";
  Mat4d local, geometric;
};

}  // namespace

TEST_CASE("FBX's pivots and geometric transforms place its objects", "[import]") {
  test::Random random(GENERATE(1U, 2U, 3U));
  const Placing parent(random), child(random), empty(random);
  const Scene scene =
      imported(
          "a.fbx",
          fbx(fbxNode(3, "Gate", "Mesh", parent.fields) + fbxNode(4, "Bar", "Mesh", child.fields) +
                  fbxNode(5, "spawn", "Null", empty.fields),
              "C: \"OO\",3,0\nC: \"OO\",4,3\nC: \"OO\",5,3\nC: \"OO\",1,3\nC: \"OO\",1,4"))
          .scene;
  REQUIRE(namesOf(scene.objects) == Names{"Room", "Gate", "Bar"});
  REQUIRE(scene.markers.size() == 1);

  auto inFile = [](Vec3d point) { return zUp(point) * 100; };
  const Vec3d corner = inFile(kCorners[0]);
  CHECK(distance(inFile(cornersOf(scene, 12)[0]), (parent.local * parent.geometric).point(corner)) <
        0.01);
  CHECK(distance(inFile(cornersOf(scene, 24)[0]),
                 (parent.local * child.local * child.geometric).point(corner)) < 0.01);
  CHECK(distance(inFile(scene.markers[0].transform.column(3)),
                 (parent.local * empty.local).column(3)) < 0.01);
}

TEST_CASE("an FBX material's properties count", "[import]") {
  const std::string material = R"(Material: 3, "Material::pane", "" {
    ShadingModel: "phong"
    Properties70: {
      P: "warren_kind", "KString", "", "U", "clip"
      P: "warren_layers", "int", "Integer", "U",3
      P: "footstep", "KString", "", "U", "glass"
      P: "wind", "Vector3D", "Vector", "U",1,0.5,0
      P: "DiffuseColor", "Color", "", "A",1,1,1
    }
  })";
  const std::string layer = R"(LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
    Vertices:)";
  const Scene scene =
      imported("a.fbx", replaced(fbx(material, "C: \"OO\",3,2"), "Vertices:", layer)).scene;
  CHECK(namesOf(scene.materials) == Names{"pane"});
  CHECK(scene.surfaces.at(0).kind == SurfaceKind::Clip);
  CHECK(scene.surfaces.at(0).layers == 8U);
  CHECK(scene.materials.at(0).properties == Properties{{"footstep", "glass"},
                                                       {"warren_kind", "clip"},
                                                       {"warren_layers", "3"},
                                                       {"wind", "[1.0,0.5,0.0]"}});
}

TEST_CASE("an FBX model keeps a property whose name is like that of a field", "[import]") {
  const std::string fields = field("TranslationSpeed", {1, 2, 3}) + field("visibility", {1, 1, 1}) +
                             field("TranslationMax", {4, 5, 6});
  const Scene scene =
      imported("a.fbx", fbx(fbxNode(3, "lift", "Null", fields), "C: \"OO\",3,0")).scene;
  CHECK(scene.markers.at(0).properties ==
        Properties{{"TranslationSpeed", "[1.0,2.0,3.0]"}, {"visibility", "[1.0,1.0,1.0]"}});
  const std::string loud = fbxNode(3, "lift", "Null", field("SHOW", {1, 1, 1}));
  CHECK(imported("a.fbx", fbx(loud, "C: \"OO\",3,0"))
            .scene.markers.at(0)
            .properties.contains("SHOW"));
}

}  // namespace warren::mesh_files
