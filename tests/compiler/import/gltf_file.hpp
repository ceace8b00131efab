// The room's glTF, to be altered.
#pragma once

#include "tests/compiler/import/importing.hpp"

namespace warren::mesh_files {

inline constexpr int kByte = 5120, kUnsignedByte = 5121, kShort = 5122, kUnsignedShort = 5123,
                     kUnsignedInt = 5125, kFloat = 5126;

template <class T>
std::string packed(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Accessor and view 0 are the positions, and 1 the indices.
struct GltfFile {
  explicit GltfFile(std::string_view nodes = R"([{"name": "Room", "mesh": 0}])")
      : json(gltf(nodes)) {}

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }

  size_t addView(const std::string& bytes) {
    buffer.resize((buffer.size() + 3) / 4 * 4);
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
    buffer += bytes;
    json["buffers"][0]["byteLength"] = buffer.size();
    return json["bufferViews"].size() - 1;
  }

  size_t addAccessor(const std::string& bytes, int componentType, std::string_view type,
                     size_t count, bool isNormalised = false) {
    json["accessors"].push_back({{"bufferView", addView(bytes)},
                                 {"componentType", componentType},
                                 {"type", type},
                                 {"count", count},
                                 {"normalized", isNormalised}});
    return json["accessors"].size() - 1;
  }

  std::string bytes() const { return glb(json, buffer); }
  Import import(const ImportSettings& settings = {}) const {
    return imported("a.glb", bytes(), settings);
  }
  void checkIsRefused(std::string_view cause) const { checkRefused("a.glb", bytes(), cause); }

  Json json;
  std::string buffer = gltfBuffer();
};

}  // namespace warren::mesh_files
