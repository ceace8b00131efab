#include "compiler/import/gltf/asset.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "compiler/import/decoders/meshopt.hpp"
#include "compiler/import/gltf/meshopt.hpp"
#include "compiler/import/mesh_file.hpp"
#include "compiler/support/text.hpp"

namespace warren::gltf {
namespace {

/// The extensions that are read here, and those that change no geometry.
constexpr auto kKnownExtensions = std::to_array<std::string_view>({"KHR_mesh_quantization",
                                                                   "EXT_meshopt_compression",
                                                                   "KHR_meshopt_compression",
                                                                   "KHR_draco_mesh_compression",
                                                                   "EXT_mesh_gpu_instancing",
                                                                   "*_materials_*",
                                                                   "*_texture_*",
                                                                   "*_lights_*",
                                                                   "KHR_techniques_webgl",
                                                                   "KHR_xmp*",
                                                                   "KHR_animation_pointer",
                                                                   "*_audio*",
                                                                   "KHR_node_visibility",
                                                                   "KHR_node_hoverability",
                                                                   "KHR_node_selectability",
                                                                   "KHR_interactivity",
                                                                   "KHR_physics_rigid_bodies",
                                                                   "KHR_implicit_shapes",
                                                                   "OMI_physics_*",
                                                                   "MSFT_lod",
                                                                   "EXT_mesh_features",
                                                                   "EXT_instance_features",
                                                                   "EXT_structural_metadata",
                                                                   "EXT_mesh_manifold"});

/// Views may share their compressed bytes, so a small file could fill any memory. Real meshes
/// shrink by far less than this ratio.
constexpr uint64_t kFreeMegabytes = 256;
constexpr uint64_t kMostExpansion = 32;

InputError notVersion2() {
  return InputError("it does not say that it is glTF 2.0; export it as that");
}

/// Removes the next chunk of a GLB from `chunks`, and returns its contents if it is of that type.
std::string_view takeChunk(std::string_view& chunks, std::string_view type) {
  constexpr size_t kTypeAt = 4, kContentsAt = 8;
  if (chunks.size() < kContentsAt || chunks.substr(kTypeAt, type.size()) != type) return {};
  const uint64_t size = littleEndianAt(chunks, 0, 4);
  checkLength(chunks, kContentsAt + size);
  const std::string_view contents = chunks.substr(kContentsAt, size);
  chunks.remove_prefix(std::min<uint64_t>(kContentsAt + (size + 3) / 4 * 4, chunks.size()));
  return contents;
}

/// Tells a .glb from a .gltf by its contents, since tools give each the other's extension.
JsonValue parseContainer(std::string_view bytes, std::string_view& binaryChunk) {
  constexpr size_t kVersionAt = 4, kLengthAt = 8, kChunksAt = 12;
  if (!bytes.starts_with("glTF"))
    return JsonValue::parse(decodeText(std::string(bytes)), JsonAuthor::Exporter);
  if (littleEndianAt(bytes, kVersionAt, 4) != 2) throw notVersion2();
  checkLength(bytes, littleEndianAt(bytes, kLengthAt, 4));
  std::string_view chunks = bytes.substr(kChunksAt);
  const std::string_view json = takeChunk(chunks, "JSON");
  binaryChunk = takeChunk(chunks, "BIN");
  return JsonValue::parse(json, JsonAuthor::Exporter);
}

std::string percentDecoded(std::string_view uri) {
  std::string bytes;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool isEscape = uri[i] == '%' && i + 2 < uri.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    bytes += isEscape ? char(byte) : uri[i];
    if (isEscape) i += 2;
  }
  return bytes;
}

std::string contentsOfDataUri(std::string_view uri) try {
  namespace iterators = boost::archive::iterators;
  using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  constexpr std::string_view kBase64 = ";base64,";
  const size_t mark = uri.find(kBase64);
  if (mark == std::string_view::npos) throw InputError("it is not in base64; export it again");
  const std::string_view digits = uri.substr(mark + kBase64.size());
  std::string bytes((digits.find_last_not_of('=') + 1) * 3 / 4, '\0');
  std::copy_n(Decoder(digits.data()), bytes.size(), bytes.begin());
  return bytes;
} catch (const boost::archive::iterators::dataflow_exception&) {
  throw InputError("its base64 is damaged; export it again");
}

}  // namespace

Asset::Asset(std::string_view bytes, FileReader readFile)
    : root_(parseContainer(bytes, binaryChunk_)),
      readFile_(std::move(readFile)),
      bytesRead_(bytes.size()) {
  if (!root_["asset"]["version"].text().starts_with('2')) throw notVersion2();

  std::vector<std::string_view> unknown;
  for (const JsonValue& extension : root_["extensionsRequired"].entries()) {
    auto matches = [&](std::string_view known) { return matchesPattern(known, extension.text()); };
    if (std::ranges::none_of(kKnownExtensions, matches)) unknown.push_back(extension.text());
  }
  if (!unknown.empty())
    throw InputError("it needs the glTF extension {}, which is not supported; export without it",
                     fmt::join(unknown, " and "));
}

std::string_view Asset::view(const JsonValue& index) {
  const JsonValue views = root_["bufferViews"];
  const uint32_t number = index.indexInto(views);
  if (const auto known = decompressedViews_.find(number); known != decompressedViews_.end())
    return known->second;

  const JsonValue view = views.at(number);
  for (const char* extension : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const JsonValue compression = view["extensions"][extension];
    if (!compression) continue;
    const std::string_view compressed = slice(compression);
    const std::string_view obstacle = meshoptObstacle(compressed);
    if (obstacle.empty()) return decompressedViews_[number] = decompress(compression, compressed);
    const bool hasFallback = bool(view["buffer"].entryOf(root_["buffers"])["uri"]);
    if (!hasFallback) throw InputError("it uses {}, for which {}", extension, obstacle);
  }
  return slice(view);
}

std::string Asset::decompress(const JsonValue& compression, std::string_view compressed) {
  std::string bytes = decodeMeshopt(compression, compressed);
  bytesDecompressed_ += bytes.size();
  if (bytesDecompressed_ > (kFreeMegabytes << 20) + kMostExpansion * bytesRead_)
    throw InputError(
        "its compressed views expand past the limit of {} MB more than {} times its size; export "
        "it "
        "without compression",
        kFreeMegabytes, kMostExpansion);
  return bytes;
}

void Asset::countDecoded(uint64_t numbers) {
  // Any number of primitives may share an accessor. This is enough for kMaxTriangles of them.
  constexpr uint64_t kFreeMillions = 500;
  numbersDecoded_ += numbers;
  if (numbersDecoded_ > kFreeMillions * 1'000'000 + kMostExpansion * bytesRead_)
    throw InputError(
        "its accessors are read so often that they pass the limit of {} million numbers more than "
        "{} for each of its bytes; apply its skins and morphs, and export it again",
        kFreeMillions, kMostExpansion);
}

std::string_view Asset::slice(const JsonValue& range) {
  const std::string_view bytes = buffer(range["buffer"].indexInto(root_["buffers"]));
  const uint64_t offset = range["byteOffset"].wholeNumberOr(0);
  const uint64_t length = range["byteLength"].wholeNumber();
  if (offset + length > bytes.size()) throw range.error("runs past the end of its buffer");
  return bytes.substr(offset, length);
}

std::string_view Asset::buffer(uint32_t index) {
  const JsonValue buffer = root_["buffers"].at(index);
  const uint32_t length = buffer["byteLength"].wholeNumber();
  const std::string_view uri = buffer["uri"].text();
  if (uri.empty()) {
    if (index > 0 || binaryChunk_.empty()) throw buffer.error("has no data");
    checkLength(binaryChunk_, length);
    return binaryChunk_;
  }

  const auto [entry, isNew] = buffers_.try_emplace(index);
  if (!isNew) return entry->second;
  const std::string decoded = percentDecoded(uri);
  const bool isEmbedded = uri.starts_with("data:");
  try {
    entry->second = isEmbedded ? contentsOfDataUri(decoded) : readFile_(decoded);
    checkLength(entry->second, length);
    if (!isEmbedded) bytesRead_ += entry->second.size();
  } catch (const InputError& error) {
    if (isEmbedded) throw InputError("its buffer {}: {}", index, error.what());
    throw InputError("its buffer \"{}\": {}", decoded, error.what());
  }
  return entry->second;
}

}  // namespace warren::gltf
