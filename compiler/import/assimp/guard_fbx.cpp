// Assimp turns FBX's connections into a tree by recursion, wherever they lead.
#include <algorithm>

#include "compiler/import/assimp/guards.hpp"
#include "compiler/import/mesh_file.hpp"
#include "compiler/import/node_graph.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

/// What the guard needs of a file, whether it is binary or text.
struct FbxSummary {
  struct Node {
    std::string_view name;
    std::string_view type;  ///< Such as "Mesh" or "LimbNode".
  };

  NodeGraph connections;
  std::map<uint64_t, Node> nodes;
  std::set<uint64_t> hidden;  ///< The nodes whose Visibility is zero or has a curve.
  uint64_t lastNode = 0;      ///< The node that a property which is read now belongs to.
};

class BinaryFbx {
 public:
  explicit BinaryFbx(std::string_view bytes)
      : bytes_(bytes),
        wordSize_(littleEndianAt(bytes, kVersionAt, 4) >= kFirstWideVersion ? 8 : 4) {}

  FbxSummary summary() && {
    readRecords(kVersionAt + 4, bytes_.size(), 0);
    return std::move(summary_);
  }

 private:
  static constexpr uint64_t kVersionAt = 23, kFirstWideVersion = 7500;
  static constexpr std::string_view kVisibility{"S\12\0\0\0Visibility", 15};

  /// A record is its end, its count and size of values, its name, the values, and more records.
  void readRecords(uint64_t at, uint64_t limit, uint32_t depth) {
    if (depth > kMaxNodeDepth) throw InputError("its records are nested too deeply");
    while (at < limit) {
      const uint64_t end = littleEndianAt(bytes_, at, wordSize_);
      if (end == 0) return;
      if (end > bytes_.size()) throw truncatedFile("it ends inside a record");
      const uint64_t valuesSize = littleEndianAt(bytes_, at + 2 * wordSize_, wordSize_);
      const uint64_t nameSize = littleEndianAt(bytes_, at + 3 * wordSize_, 1);
      const uint64_t nameAt = at + 3 * wordSize_ + 1;
      const uint64_t valuesAt = nameAt + nameSize;
      if (end > limit || valuesAt > end || valuesSize > end - valuesAt)
        throw InputError("the record at byte {} is damaged; export it again", at);
      const std::string_view name = bytes_.substr(nameAt, nameSize);
      if (name == "C") readConnection(bytes_.substr(valuesAt, valuesSize));
      if (name == "Model") readModel(bytes_.substr(valuesAt, valuesSize));
      if (name == "P") readProperty(bytes_.substr(valuesAt, valuesSize));
      readRecords(valuesAt + valuesSize, end, depth + 1);
      at = end;
    }
    if (depth == 0) throw truncatedFile("its closing record is missing");
  }

  /// Each value starts with a letter for its type: here the string "OO" and two 64-bit numbers. A
  /// connection to a property has "OP", and ends with the property's name.
  void readConnection(std::string_view values) {
    constexpr std::string_view kBetweenObjects("S\2\0\0\0OO", 7);
    constexpr size_t kChildAt = kBetweenObjects.size() + 1, kParentAt = kChildAt + 9;
    if (values.starts_with(kBetweenObjects))
      summary_.connections.addChild(littleEndianAt(values, kParentAt, 8),
                                    littleEndianAt(values, kChildAt, 8));
    else if (values.ends_with(kVisibility))
      summary_.hidden.insert(littleEndianAt(values, kParentAt, 8));
  }

  /// The values are a 64-bit number, a name that a zero byte ends, and a type. The last byte of the
  /// type's length is zero too.
  void readModel(std::string_view values) {
    constexpr size_t kNameAt = 14;
    if (values.size() <= kNameAt) return;
    summary_.lastNode = littleEndianAt(values, 1, 8);
    summary_.nodes[summary_.lastNode] = {
        values.substr(kNameAt, values.find('\0', kNameAt) - kNameAt),
        values.substr(values.rfind('\0') + 1)};
  }

  /// The values start with the property's name, and Visibility ends with a 64-bit float.
  void readProperty(std::string_view values) {
    if (values.starts_with(kVisibility) && littleEndianAt(values, values.size() - 8, 8) == 0)
      summary_.hidden.insert(summary_.lastNode);
  }

  std::string_view bytes_;
  size_t wordSize_;
  FbxSummary summary_;
};

/// Removes the next of FBX's text tokens from `text`: a brace, a string or a word.
std::string_view takeToken(std::string_view& text) {
  while (!text.empty() && (isBlank(text[0]) || text[0] == ',' || text[0] == ';')) {
    if (text[0] == ';')
      takeLine(text);
    else
      text.remove_prefix(1);
  }
  const bool isString = text.starts_with('"');
  const size_t end = isString ? std::min(text.find('"', 1), text.size()) + 1
                              : std::max(text.find_first_of(" \t\r\n,;\"{}"), size_t{1});
  const std::string_view token = text.substr(0, end);
  text.remove_prefix(token.size());
  return token;
}

std::string_view unquoted(std::string_view token) {
  return token.size() >= 2 && token[0] == '"' ? token.substr(1, token.size() - 2) : "";
}

/// The values are a number, a name and a type.
void readTextModel(std::string_view values, FbxSummary& summary) {
  constexpr std::string_view kModel = "Model::";
  const auto number = toNumber<int64_t>(takeToken(values));
  const std::string_view name = unquoted(takeToken(values));
  if (!number || !name.starts_with(kModel)) return;
  summary.lastNode = uint64_t(*number);
  summary.nodes[summary.lastNode] = {name.substr(kModel.size()), unquoted(takeToken(values))};
}

/// The values are a name, two types, some flags, and the value itself.
void readTextProperty(std::string_view values, FbxSummary& summary) {
  if (unquoted(takeToken(values)) != "Visibility") return;
  for (int skipped = 0; skipped < 3; ++skipped) takeToken(values);
  if (toNumber<double>(takeToken(values)) == 0.0) summary.hidden.insert(summary.lastNode);
}

FbxSummary summaryOfText(std::string_view text) {
  FbxSummary summary;
  int64_t depth = 0;
  bool hasConnections = false;
  while (!text.empty()) {
    const std::string_view token = takeToken(text);
    if (token == "{") {
      if (++depth > kMaxNodeDepth) throw InputError("its records are nested too deeply");
    } else if (token == "}") {
      --depth;
    } else if (token == "Connections:") {
      hasConnections = true;
    } else if (token == "\"OO\"") {
      const auto child = toNumber<int64_t>(takeToken(text));
      const auto parent = toNumber<int64_t>(takeToken(text));
      if (child && parent) summary.connections.addChild(uint64_t(*parent), uint64_t(*child));
    } else if (token == "\"OP\"") {
      takeToken(text);
      const auto owner = toNumber<int64_t>(takeToken(text));
      if (owner && unquoted(takeToken(text)) == "Visibility")
        summary.hidden.insert(uint64_t(*owner));
    } else if (token == "Model:") {
      readTextModel(text, summary);
    } else if (token == "P:") {
      readTextProperty(text, summary);
    }
  }
  if (depth > 0) throw truncatedFile("a closing brace is missing");
  if (!hasConnections) throw truncatedFile("its Connections are missing");
  return summary;
}

}  // namespace

void guardFbx(MeshFile& file) {
  const bool isBinary = file.bytes.starts_with("Kaydara FBX Binary");
  if (!isBinary) file.bytes = decodeText(std::move(file.bytes));
  const FbxSummary summary = isBinary ? BinaryFbx(file.bytes).summary() : summaryOfText(file.bytes);
  summary.connections.checkExpansion();
  for (const auto& [number, node] : summary.nodes) {
    if (node.type == "LimbNode") file.bones.emplace(node.name);
    if (summary.hidden.contains(number)) file.hidden.emplace(node.name);
    if (node.type == "Nurb" || node.type == "Patch" || node.type.ends_with("NurbsSurface"))
      file.losses.push_back({DiagnosticCode::UnsupportedShape,
                             "it is a curved surface, which cannot be read; convert it to polygons",
                             validUtf8(node.name)});
  }
}

}  // namespace warren
