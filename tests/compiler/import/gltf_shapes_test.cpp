// Morph targets, skins and texture transforms, against values worked out by hand.
#include <numbers>

#include "tests/compiler/import/gltf_file.hpp"

namespace warren::mesh_files {
namespace {

/// An accessor with the same element for each of the room's eight corners.
template <class T>
size_t addToEachCorner(GltfFile& file, const std::vector<T>& element, int componentType) {
  std::string bytes;
  for (int corner = 0; corner < 8; ++corner) bytes += packed(element);
  return file.addAccessor(bytes, componentType, fmt::format("VEC{}", element.size()), 8);
}

GltfFile skinnedRoom() {
  GltfFile file(R"([{"mesh": 0, "skin": 0, "translation": [100, 0, 0], "children": [3]},
                    {"translation": [0, 8, 0], "children": [2]}, {"translation": [4, 0, 0]},
                    {"name": "tag"}])");
  file.json["scenes"][0]["nodes"] = {0, 1};
  file.json["skins"][0]["joints"] = {1, 2};
  Json& attributes = file.primitive()["attributes"];
  attributes["JOINTS_0"] = addToEachCorner<uint8_t>(file, {0, 9, 9, 9}, kUnsignedByte);
  attributes["WEIGHTS_0"] = addToEachCorner<float>(file, {0.75F, 0, 0, 0}, kFloat);
  attributes["JOINTS_1"] = addToEachCorner<uint8_t>(file, {0, 1, 0, 0}, kUnsignedByte);
  attributes["WEIGHTS_1"] = addToEachCorner<float>(file, {0, 0.25F, 0, 0}, kFloat);
  return file;
}

}  // namespace

TEST_CASE("a node's morph weights, or else its mesh's, shape the mesh", "[import]") {
  GltfFile file(R"([{"mesh": 0}, {"mesh": 0, "weights": [0, -1]}])");
  file.primitive()["targets"][0]["POSITION"] = addToEachCorner<float>(file, {0, 4, 0}, kFloat);
  file.primitive()["targets"][1]["POSITION"] = addToEachCorner<float>(file, {1, 0, 0}, kFloat);
  file.json["meshes"][0]["weights"] = {0.5, 2};
  const Import import = file.import();
  CHECK(import.diagnostics.empty());
  CHECK(cornersOf(import.scene, 0)[0] == Vec3d{3, 2, 2});
  CHECK(cornersOf(import.scene, 12)[0] == Vec3d{0, 0, 2});

  file.json["accessors"].back()["count"] = 7;
  file.checkIsRefused("different lengths");
}

TEST_CASE("joints place a skinned mesh, and its node places only its children", "[import]") {
  GltfFile file = skinnedRoom();
  Scene scene = file.import().scene;
  CHECK(cornersOf(scene, 0)[0] == Vec3d{2, 8, 2});
  CHECK(scene.markers.at(0).transform.column(3) == Vec3d{100, 0, 0});
  CHECK_FALSE(scene.objects.at(0).isPart);

  const Mat4 halving = Mat4::scaling({0.5F, 0.5F, 0.5F});
  const std::string matrices = packed(std::vector{halving, Mat4::translation({0, 0, 4})});
  file.json["skins"][0]["inverseBindMatrices"] = file.addAccessor(matrices, kFloat, "MAT4", 2);
  file.json["nodes"][1]["extensions"]["KHR_physics_rigid_bodies"]["motion"]["mass"] = 1;
  scene = file.import().scene;
  CHECK(cornersOf(scene, 0)[0] == Vec3d{0.5, 8, 1} * 0.75 + Vec3d{5, 8, 6} * 0.25);
  CHECK(scene.objects.at(0).isPart);

  file.json["skins"][0]["joints"] = {1};
  file.checkIsRefused("joint index 1");
}

TEST_CASE("a mirrored rig keeps its mesh's faces the right way round", "[import]") {
  GltfFile file = skinnedRoom();
  for (const size_t node : {0, 1}) file.json["nodes"][node]["scale"] = {-1, 1, 1};
  CHECK(measure(file.import().scene).volume == Approx(-48));
}

TEST_CASE("texture coordinates are those of the material's texture, transformed", "[import]") {
  GltfFile file;
  Json& attributes = file.primitive()["attributes"];
  attributes["TEXCOORD_0"] = addToEachCorner<float>(file, {9, 9}, kFloat);
  attributes["TEXCOORD_1"] = addToEachCorner<uint16_t>(file, {100, 300}, kUnsignedShort);
  file.primitive()["material"] = 0;
  Json& texture = file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"];
  auto checkFirstCorner = [&](double u, double v) {
    const auto kept = file.import({.keepTextureCoordinates = true}).scene.textureCoordinates.at(0);
    CHECK(kept[0] == Approx(u));
    CHECK(kept[1] == Approx(1 - v));
  };
  texture["texCoord"] = 1;
  checkFirstCorner(100, 300);

  Json& transform = texture["extensions"]["KHR_texture_transform"];
  transform = {{"scale", {0.01, 0.02}}, {"offset", {0.5, 0.25}}};
  checkFirstCorner(1.5, 6.25);
  transform["rotation"] = std::numbers::pi / 2;
  checkFirstCorner(6.5, -0.75);
  transform = {{"texCoord", 0}};
  checkFirstCorner(9, 9);
}

}  // namespace warren::mesh_files
