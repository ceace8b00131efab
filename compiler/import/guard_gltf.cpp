// Assimp ignores "extensionsRequired", and follows "children" wherever they lead.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "compiler/import/guards.hpp"
#include "compiler/import/node_graph.hpp"
#include "compiler/import/source.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

using Json = nlohmann::json;

/// Required extensions that Assimp reads, or that have no bearing on geometry.
constexpr std::array<std::string_view, 8> kHarmlessExtensions = {
    "KHR_draco_mesh_compression", "KHR_materials_*", "*_texture_*",           "*_lights_*",
    "KHR_techniques_webgl",       "KHR_xmp*",        "KHR_animation_pointer", "KHR_audio*"};

/// Assimp's parser recurses once for each level.
constexpr int kMaxJsonDepth = 128;

const Json& member(const Json& object, const char* key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

size_t indexOrSize(const Json& value) {
  const double number = value;
  if (number < 0 || number > std::numeric_limits<uint32_t>::max())
    throw InputError("it has the index or size {}, which is out of range; export it again", number);
  return size_t(number);
}

void checkExtensions(const Json& document) {
  std::vector<std::string> refused;
  for (const Json& entry : member(document, "extensionsRequired")) {
    const auto name = entry.get<std::string>();
    if (std::ranges::none_of(kHarmlessExtensions,
                             [&](auto pattern) { return matchesPattern(pattern, name); }))
      refused.push_back(name);
  }
  // Even where it is optional, ignoring this one would lose all copies but one.
  const std::string instancing = "EXT_mesh_gpu_instancing";
  for (const Json& node : member(document, "nodes"))
    if (member(node, "extensions").contains(instancing))
      throw InputError("the glTF extension {} is not supported; export without GPU instances",
                       instancing);
  if (refused.empty()) return;
  const bool isPacked = std::ranges::all_of(refused, [](const std::string& name) {
    return name == "KHR_mesh_quantization" || name.ends_with("_meshopt_compression");
  });
  throw InputError("it needs the glTF extension {}, which is not supported; {}",
                   fmt::join(refused, " and "),
                   isPacked ? "convert it with `gltf-transform dequantize IN.glb OUT.glb`"
                            : "export without it");
}

double triangleCount(const Json& document, const Json& mesh) {
  constexpr int kTriangles = 4;  // Strips and fans come after it, and points and lines before.
  double count = 0;
  for (const Json& primitive : member(mesh, "primitives")) {
    const Json& positions = member(member(primitive, "attributes"), "POSITION");
    const Json& accessor = primitive.contains("indices") ? primitive["indices"] : positions;
    if (accessor.is_null()) continue;
    const double corners = document.at("accessors").at(indexOrSize(accessor)).at("count");
    const double mode = primitive.value("mode", double{kTriangles});
    if (mode >= kTriangles) count += std::max(mode == kTriangles ? corners / 3 : corners - 2, 0.0);
  }
  return count;
}

void checkNodes(const Json& document) {
  std::vector<double> meshTriangles;
  for (const Json& mesh : member(document, "meshes"))
    meshTriangles.push_back(triangleCount(document, mesh));

  NodeGraph graph;
  uint64_t index = 0;
  for (const Json& node : member(document, "nodes")) {
    for (const Json& child : member(node, "children")) graph.addChild(index, indexOrSize(child));
    if (node.contains("mesh")) {
      const size_t mesh = indexOrSize(node["mesh"]);
      if (mesh >= meshTriangles.size())
        throw InputError("node {} has a mesh index that is out of range; export it again", index);
      const Json& name = member(document["meshes"][mesh], "name");
      graph.addTriangles(index, meshTriangles[mesh],
                         name.is_string() ? name.get<std::string>() : fmt::format("mesh {}", mesh));
    }
    ++index;
  }
  for (const Json& scene : member(document, "scenes")) {
    for (const Json& root : member(scene, "nodes")) graph.addChild(index, indexOrSize(root));
    ++index;
  }
  graph.checkExpansion();
}

std::string percentDecoded(std::string_view uri) {
  std::string path;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool isEscape = uri[i] == '%' && i + 2 < uri.size() &&
                          std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += isEscape ? char(byte) : uri[i];
    if (isEscape) i += 2;
  }
  return path;
}

void listBuffersAndBones(const Json& document, Source& source) {
  for (const Json& buffer : member(document, "buffers")) {
    if (!buffer.contains("uri")) continue;
    const auto& uri = buffer["uri"].get_ref<const std::string&>();
    if (!uri.starts_with("data:"))
      source.buffers.push_back({uri, percentDecoded(uri), indexOrSize(buffer.at("byteLength"))});
  }
  for (const Json& skin : member(document, "skins"))
    for (const Json& joint : member(skin, "joints"))
      source.bones.insert(document.at("nodes").at(indexOrSize(joint)).value("name", ""));
}

void checkDepth(const Json& value, int depth = 0) {
  if (depth > kMaxJsonDepth) throw InputError("its JSON is nested too deeply; export it again");
  if (value.is_structured())
    for (const Json& child : value) checkDepth(child, depth + 1);
}

std::string_view jsonChunk(std::string_view glb) {
  constexpr size_t kLengthAt = 8, kJsonLengthAt = 12, kJsonAt = 20;
  const uint64_t jsonLength = littleEndianAt(glb, kJsonLengthAt, 4);
  checkLength(glb, std::max(littleEndianAt(glb, kLengthAt, 4), kJsonAt + jsonLength));
  return glb.substr(kJsonAt, jsonLength);
}

}  // namespace

void guardGltf(Source& source) {
  // Tools give either form of glTF the other's extension.
  const bool isBinary = source.bytes.starts_with("glTF");
  source.format = isBinary ? MeshFormat::Glb : MeshFormat::Gltf;
  if (!isBinary) source.bytes = decodeText(std::move(source.bytes));
  const std::string_view text = isBinary ? jsonChunk(source.bytes) : source.bytes;
  try {
    const Json document = Json::parse(text);
    checkDepth(document);
    const Json& version = member(member(document, "asset"), "version");
    if (!version.is_string() || !version.get<std::string>().starts_with('2'))
      throw InputError("it does not say that it is glTF 2.0; export it as that");
    checkExtensions(document);
    checkNodes(document);
    listBuffersAndBones(document, source);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) throw truncatedFile("its JSON ends early");
    throw InputError("it is not valid JSON ({}); export it again as UTF-8", jsonProblem(error));
  } catch (const Json::exception& error) {
    throw InputError("it is not valid glTF ({}); export it again", jsonProblem(error));
  }
}

}  // namespace warren
