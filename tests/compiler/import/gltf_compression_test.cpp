#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "tests/compiler/import/gltf_file.hpp"

namespace warren::mesh_files {
namespace {

/// Compresses one of the room's views, which then points into a buffer that has no data.
Json& compressView(GltfFile& file, size_t view, const std::string& extension, Json compression,
                   const std::function<size_t(unsigned char*, size_t)>& encode) {
  std::vector<unsigned char> bytes(4096);
  bytes.resize(encode(bytes.data(), bytes.size()));
  const size_t compressed = file.addView(packed(bytes));
  compression.update(file.json["bufferViews"][compressed]);
  file.json["buffers"][1] = {{"byteLength", 168}};
  file.json["bufferViews"][view]["buffer"] = 1;
  file.json["extensionsRequired"] = {extension};
  return file.json["bufferViews"][view]["extensions"][extension] = compression;
}

Json& compressPositions(GltfFile& file, const std::string& extension, const std::string& elements) {
  return compressView(file, 0, extension,
                      {{"mode", "ATTRIBUTES"}, {"count", 8}, {"byteStride", 12}},
                      [&](unsigned char* bytes, size_t size) {
                        return meshopt_encodeVertexBuffer(bytes, size, elements.data(), 8, 12);
                      });
}

GltfFile dracoRoom() {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(12);
  const int positions =
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (uint32_t face = 0; face < 12; ++face) {
    auto corner = [&](uint32_t i) { return floats(kCorners[size_t(kIndices[3 * face + i])]); };
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), corner(0).data(),
                                      corner(1).data(), corner(2).data());
  }
  draco::EncoderBuffer bytes;
  REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &bytes).ok());

  GltfFile file;
  for (Json& accessor : file.json["accessors"]) accessor.erase("bufferView");
  file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", file.addView({bytes.data(), bytes.size()})},
      {"attributes", {{"POSITION", 0}}}};
  file.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  return file;
}

}  // namespace

TEST_CASE("meshopt's views are decoded in every mode", "[import]") {
  const std::string extension = GENERATE("EXT_meshopt_compression", "KHR_meshopt_compression");
  const std::string mode = GENERATE("TRIANGLES", "INDICES");
  GltfFile file;
  compressPositions(file, extension, gltfBuffer());
  const std::vector<unsigned> indices(kIndices.begin(), kIndices.end());
  compressView(file, 1, extension, {{"mode", mode}, {"count", 36}, {"byteStride", 2}},
               [&](unsigned char* bytes, size_t size) {
                 return mode == "INDICES"
                            ? meshopt_encodeIndexSequence(bytes, size, indices.data(), 36)
                            : meshopt_encodeIndexBuffer(bytes, size, indices.data(), 36);
               });
  checkIsRoom(file.import().scene);
}

TEST_CASE("meshopt's exponential filter is applied", "[import]") {
  std::string elements;  // Each is a mantissa of 24 bits under an exponent, here of -2.
  for (const Vec3d corner : kCorners)
    for (int axis = 0; axis < 3; ++axis)
      elements += littleEndian(uint64_t(corner[axis] * 4), 3) + '\xfe';
  GltfFile file;
  compressPositions(file, "EXT_meshopt_compression", elements)["filter"] = "EXPONENTIAL";
  checkIsRoom(file.import().scene);
}

TEST_CASE("what meshopt's decoder would assert on or fail at is refused", "[import]") {
  const auto [key, value, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"byteStride", "6", "do not go together"},
      {"mode", "\"TRIANGLES\"", "do not go together"},
      {"count", "4e9", "too few bytes"},
      {"byteLength", "20", "damaged"},
      {"filter", "\"QUATERNION\"", "filter"},
  }));
  GltfFile file;
  compressPositions(file, "EXT_meshopt_compression", gltfBuffer())[key] = Json::parse(value);
  file.checkIsRefused(cause);
}

#if MESHOPTIMIZER_VERSION < 230
TEST_CASE("an old meshoptimizer is named, unless the file has a fallback", "[import]") {
  GltfFile file;
  const size_t header =
      compressPositions(file, "KHR_meshopt_compression", gltfBuffer())["byteOffset"];
  file.buffer[header] = '\xa1';
  file.checkIsRefused("KHR_meshopt_compression, for which the installed meshoptimizer is too old");

  const TempFolder folder;
  folder.write("fallback.bin", gltfBuffer());
  file.json["buffers"][1]["uri"] = "fallback.bin";
  checkIsRoom(imported(folder.write("a.glb", file.bytes())).scene);
}
#endif

TEST_CASE("Draco's primitives are decoded", "[import]") {
  GltfFile file = dracoRoom();
  checkIsRoom(file.import().scene);
  file.primitive()["extensions"]["KHR_draco_mesh_compression"]["attributes"]["POSITION"] = 1;
  file.checkIsRefused("no such attribute");
  file.json["bufferViews"].back()["byteLength"] = 30;
  file.checkIsRefused("KHR_draco_mesh_compression has damaged data");
}

}  // namespace warren::mesh_files
