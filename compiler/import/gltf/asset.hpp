// A glTF's JSON, and the bytes that it refers to.
#pragma once

#include <functional>
#include <map>

#include "compiler/import/model.hpp"
#include "compiler/support/json_value.hpp"

namespace warren::gltf {

/// Gives the bytes of a file by its path from the glTF's folder, or throws an InputError.
using FileReader = std::function<std::string(const std::string& path)>;

/// Buffers are read, and views decompressed, only when they are asked for. So textures
/// cost nothing, however they are stored. Every function throws an InputError.
class Asset {
 public:
  /// `bytes` are those of a .gltf or a .glb, and must outlive the asset.
  Asset(std::string_view bytes, FileReader readFile);

  /// A member of the top object, such as "nodes".
  JsonValue operator[](std::string_view key) const { return root_[key]; }

  /// The bytes of the buffer view that `index` refers to. They last as long as the asset.
  std::string_view view(const JsonValue& index);

  /// Counts numbers that are about to be decoded, and refuses a file that asks for too many.
  void countDecoded(uint64_t numbers);

 private:
  /// The bytes that an object's `buffer`, `byteOffset` and `byteLength` pick out.
  std::string_view slice(const JsonValue& range);
  std::string_view buffer(uint32_t index);
  std::string decompress(const JsonValue& compression, std::string_view compressed);

  std::string_view binaryChunk_;
  JsonValue root_;
  FileReader readFile_;
  std::map<uint32_t, std::string> buffers_, decompressedViews_;
  uint64_t bytesRead_;
  uint64_t bytesDecompressed_ = 0;
  uint64_t numbersDecoded_ = 0;
};

}  // namespace warren::gltf
