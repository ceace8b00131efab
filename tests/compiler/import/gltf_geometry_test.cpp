#include "tests/compiler/import/gltf_file.hpp"

namespace warren::mesh_files {
namespace {

/// The room's corners times `factor`, each padded to `stride` bytes but for the last.
std::string integerCorners(double factor, int size, size_t stride) {
  std::string bytes;
  for (const Vec3d corner : kCorners) {
    bytes.resize((bytes.size() + stride - 1) / stride * stride, '\x7f');
    for (int axis = 0; axis < 3; ++axis)
      bytes += littleEndian(uint64_t(int64_t(corner[axis] * factor)), size);
  }
  return bytes;
}

}  // namespace

TEST_CASE("positions may have any type of component, in a strided view", "[import]") {
  const auto [type, size, factor, one] =
      GENERATE(table<int, int, double, double>({{kByte, 1, -20, 127},
                                                {kUnsignedByte, 1, 40, 255},
                                                {kShort, 2, -5000, 32767},
                                                {kUnsignedShort, 2, 10000, 65535}}));
  const bool isNormalised = GENERATE(false, true);
  GltfFile file;
  file.json["extensionsRequired"] = {"KHR_mesh_quantization"};
  file.primitive()["attributes"]["POSITION"] =
      file.addAccessor(integerCorners(factor, size, 12), type, "VEC3", 8, isNormalised);
  file.json["bufferViews"].back()["byteStride"] = 12;
  file.json["nodes"][0]["scale"] = std::vector(3, (isNormalised ? one : 1) / factor);
  checkIsRoom(file.import().scene, factor < 0 ? 48 : -48);
}

TEST_CASE("the lowest normalised integer is -1", "[import]") {
  GltfFile file;
  file.primitive() = {{"attributes", {{"POSITION", 2}}}};
  file.addAccessor(packed<int8_t>({-128, 0, 0, 0, -127, 0, 0, 0, 127}), kByte, "VEC3", 3, true);
  CHECK(cornersOf(file.import().scene, 0) == Corners{{{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}});
}

TEST_CASE("indices may have any size", "[import]") {
  const auto [type, size] = GENERATE(table<int, int>({{kUnsignedByte, 1}, {kUnsignedInt, 4}}));
  std::string bytes;
  for (const int index : kIndices) bytes += littleEndian(uint64_t(index), size);
  GltfFile file;
  file.primitive()["indices"] = file.addAccessor(bytes, type, "SCALAR", 36);
  checkIsRoom(file.import().scene);
}

TEST_CASE("sparse values replace those of a strided view, or zeros", "[import]") {
  GltfFile file;
  std::string spoilt, values;
  for (size_t i = 0; i < 8; ++i) spoilt += floats(i % 2 == 0 ? kCorners[i] : Vec3d{}) + "skip";
  const bool hasView = GENERATE(true, false);
  std::vector<uint8_t> places;
  for (uint8_t i = 0; i < 8; ++i)
    if (!hasView || i % 2 == 1) places.push_back(i), values += floats(kCorners[i]);

  Json accessor = file.json["accessors"][0];
  accessor["bufferView"] = file.addView(spoilt);
  file.json["bufferViews"].back()["byteStride"] = 16;
  if (!hasView) accessor.erase("bufferView");
  const size_t placesView = file.addView(packed(places));
  accessor["sparse"] = {
      {"count", places.size()},
      {"indices", {{"bufferView", placesView}, {"componentType", kUnsignedByte}}},
      {"values", {{"bufferView", file.addView("skip" + values)}, {"byteOffset", 4}}}};
  file.json["accessors"][0] = accessor;
  checkIsRoom(file.import().scene);

  file.json["accessors"][0]["count"] = 7;
  file.checkIsRefused("accessors[0] has the sparse index 7");
}

TEST_CASE("strips and fans face as their first triangle does", "[import]") {
  const auto [mode, order] =
      GENERATE(table<int, std::vector<uint8_t>>({{5, {0, 1, 3, 2}}, {6, {0, 1, 2, 3}}}));
  GltfFile file;
  file.primitive()["indices"] = file.addAccessor(packed(order), kUnsignedByte, "SCALAR", 4);
  file.primitive()["mode"] = mode;
  const Scene scene = file.import().scene;
  REQUIRE(scene.triangles.size() == 2);
  for (const size_t triangle : {0, 1})
    CHECK(areaVector(cornersOf(scene, triangle)) == Vec3d{0, 0, 6});
}

TEST_CASE("16-bit texture coordinates are as floats would be, with v upwards", "[import]") {
  std::vector<uint16_t> integers(16);
  std::vector<float> reals(16);
  integers[3] = integers[4] = 65535;
  reals[3] = reals[4] = 1;
  for (const bool isFloat : {true, false}) {
    GltfFile file;
    file.primitive()["attributes"]["TEXCOORD_0"] =
        isFloat ? file.addAccessor(packed(reals), kFloat, "VEC2", 8)
                : file.addAccessor(packed(integers), kUnsignedShort, "VEC2", 8, true);
    CHECK(file.import({.keepTextureCoordinates = true}).scene.textureCoordinates.at(0) ==
          std::array<float, 6>{0, 1, 0, 0, 1, 1});
  }
}

TEST_CASE("a buffer may be base64, with or without its padding", "[import]") {
  // The floats 0 0 0, 1 0 0 and 0 1 0, and one byte more.
  const std::string uri =
      "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAA";
  GltfFile file;
  file.primitive().erase("indices");
  file.json["accessors"][0]["count"] = 3;
  file.json["bufferViews"][0]["byteLength"] = 36;
  for (const char* padding : {"", "=="}) {
    file.json["buffers"][0] = {{"byteLength", 37}, {"uri", uri + padding}};
    CHECK(cornersOf(file.import().scene, 0) == Corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}});
  }
  file.json["buffers"][0]["uri"] = replaced(uri, "gD8", "g!8");
  file.checkIsRefused("base64 is damaged");
}

TEST_CASE("a glTF's bad offsets, counts and types are refused by their paths", "[import]") {
  const auto [pointer, value, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"/accessors/0/count", "9", "accessors[0] runs past the end"},
      {"/accessors/0/count", "-1", "accessors[0].count must be a whole number"},
      {"/accessors/0/byteOffset", "4294967295", "accessors[0] runs past the end"},
      {"/accessors/0/bufferView", "2", "is the index 2, and there are 2 bufferViews"},
      {"/accessors/0/componentType", "5124", "accessors[0].componentType"},
      {"/accessors/0/type", "\"VEC2\"", "POSITION must be an accessor of VEC3"},
      {"/accessors/0", R"({"type": "VEC3", "componentType": 5126, "count": 4e9})", "no data"},
      {"/bufferViews/0/byteStride", "8", "byteStride"},
      {"/bufferViews/1/byteLength", "73", "bufferViews[1] runs past the end"},
      {"/buffers/0/byteLength", "169", "truncated"},
      {"/meshes/0/primitives/0/mode", "7", "meshes[0].primitives[0].mode"},
      {"/meshes/0/primitives/0/material", "0", "there are 0 materials"},
      {"/nodes/0/matrix", "[1, 0]", "nodes[0].matrix must be a list of 16 numbers"},
      {"/nodes/0/name", "3", "nodes[0].name must be a string"},
      {"/scene", "1", "there are 1 scenes"},
      {"/asset/version", "\"1.0\"", "glTF 2.0"},
  }));
  GltfFile file;
  file.json[Json::json_pointer(pointer)] = Json::parse(value);
  file.checkIsRefused(cause);
}

}  // namespace warren::mesh_files
