#include "compiler/import/assimp/guards.hpp"

#include <algorithm>

#include "compiler/import/node_graph.hpp"
#include "compiler/support/text.hpp"

namespace warren {
namespace {

void guardStl(std::string& bytes) {
  constexpr uint64_t kCountAt = 80, kFacetsAt = 84, kFacetSize = 50;
  const uint64_t facets = bytes.size() < kFacetsAt ? 0 : littleEndianAt(bytes, kCountAt, 4);
  const uint64_t binarySize = kFacetsAt + facets * kFacetSize;
  // A binary header may start with "solid" too, but text never spells a count that fits the file.
  if (bytes.size() >= binarySize) return bytes.resize(binarySize);

  bytes = decodeText(std::move(bytes));
  const std::string_view text = trimmed(bytes);
  if (bytes.find('\0') != std::string::npos) checkLength(bytes, binarySize);
  if (!text.starts_with("solid"))
    throw InputError("it does not start as an STL does; check its extension");
  const std::string_view lastLine = text.substr(text.find_last_of("\r\n") + 1);
  if (!trimmed(lastLine).starts_with("endsolid")) throw truncatedFile("\"endsolid\" is missing");
}

/// The contents of those 3DS chunks in `bytes` whose types are from `first` to `last`.
std::vector<std::string_view> chunksIn(std::string_view bytes, uint64_t first, uint64_t last) {
  constexpr uint64_t kHeaderSize = 6;
  std::vector<std::string_view> chunks;
  while (bytes.size() >= kHeaderSize) {
    const uint64_t type = littleEndianAt(bytes, 0, 2);
    const uint64_t size = std::max(littleEndianAt(bytes, 2, 4), kHeaderSize);
    checkLength(bytes, size);
    if (first <= type && type <= last)
      chunks.push_back(bytes.substr(kHeaderSize, size - kHeaderSize));
    bytes.remove_prefix(size);
  }
  return chunks;
}

/// The mark of a two-sided material is an empty chunk, and Assimp skips those.
void listTwoSided3dsMaterials(std::string_view main, MeshFile& file) {
  constexpr uint64_t kEditor = 0x3d3d, kMaterial = 0xafff, kName = 0xa000, kTwoSided = 0xa081;
  for (const auto editor : chunksIn(main, kEditor, kEditor))
    for (const auto material : chunksIn(editor, kMaterial, kMaterial))
      for (const auto name : chunksIn(material, kName, kName))
        file.isTwoSidedByMaterial[std::string(name.substr(0, name.find('\0')))] =
            !chunksIn(material, kTwoSided, kTwoSided).empty();
}

void guard3ds(MeshFile& file) {
  const std::string_view bytes = file.bytes;
  constexpr uint64_t kMain = 0x4d4d, kKeyframer = 0xb000, kFirstNode = 0xb001, kLastNode = 0xb007,
                     kNodeHeader = 0xb010;
  if (littleEndianAt(bytes, 0, 2) != kMain)
    throw InputError("it does not start as a 3DS does; check its extension");
  const uint64_t size = littleEndianAt(bytes, 2, 4);
  checkLength(bytes, size);

  NodeGraph graph;
  uint64_t index = 0;
  for (const auto main : chunksIn(bytes.substr(0, size), kMain, kMain)) {
    listTwoSided3dsMaterials(main, file);
    for (const auto keyframer : chunksIn(main, kKeyframer, kKeyframer))
      for (const auto node : chunksIn(keyframer, kFirstNode, kLastNode))
        for (const auto header : chunksIn(node, kNodeHeader, kNodeHeader)) {
          // The header ends with the number of the node's parent.
          const uint64_t parent = littleEndianAt(header, header.size() - 2, 2);
          if (parent < index) graph.addChild(parent, index);
          ++index;
        }
  }
  graph.checkDepth();
}

/// A surface style starts with its name and its side: .POSITIVE., .NEGATIVE. or .BOTH. Assimp drops
/// the spaces from the name.
void noteOneSidedStyle(std::string_view style, MeshFile& file) {
  std::string text(style.substr(style.find('(') + 1));
  std::erase_if(text, isBlank);
  const size_t nameEnd = std::min(text.find(",.POSITIVE.,"), text.find(",.NEGATIVE.,"));
  if (nameEnd == std::string::npos) return;
  const bool hasName = text.starts_with('\'');
  file.isTwoSidedByMaterial[hasName ? text.substr(1, nameEnd - 2) : "IfcSurfaceStyle_Unnamed"] =
      false;
}

/// Assimp follows the references between IFC entities by recursion.
void guardIfc(MeshFile& file) {
  file.bytes = decodeText(std::move(file.bytes));
  if (file.bytes.rfind("END-ISO-10303-21") == std::string::npos)
    throw truncatedFile("\"END-ISO-10303-21\" is missing");

  NodeGraph graph;
  std::vector<uint64_t> ids;  // The entity's own, and then those that it refers to.
  bool isInString = false;
  const std::string_view text = file.bytes;
  for (size_t at = 0, start = 0; at < text.size(); ++at) {
    if (text[at] == '\'') isInString = !isInString;
    if (isInString) continue;
    if (text.substr(at, 2) == "/*") {
      at = std::min(text.find("*/", at), text.size());
    } else if (text[at] == '#') {
      std::from_chars(text.data() + at + 1, text.data() + text.size(), ids.emplace_back());
    } else if (text[at] == ';') {
      for (size_t i = 1; i < ids.size(); ++i) graph.addChild(ids[0], ids[i]);
      // An aggregate ends with the whole, and then its parts in brackets.
      const std::string_view entity = text.substr(start, at - start);
      if (entity.find("IFCRELAGGREGATES") != std::string_view::npos) {
        const auto parts = size_t(std::ranges::count(entity.substr(entity.rfind('(') + 1), '#'));
        for (size_t i = 1; i <= parts && parts < ids.size(); ++i)
          graph.addChild(ids[ids.size() - parts - 1], ids[ids.size() - i]);
      }
      if (entity.find("IFCSURFACESTYLE") != std::string_view::npos) noteOneSidedStyle(entity, file);
      ids.clear();
      start = at;
    }
  }
  graph.checkDepth();
}

}  // namespace

void guard(MeshFile& file) {
  switch (file.format) {
    case MeshFormat::Fbx:
      return guardFbx(file);
    case MeshFormat::Collada:
      return guardCollada(file);
    case MeshFormat::Ply:
      return guardPly(file);
    case MeshFormat::Stl:
      return guardStl(file.bytes);
    case MeshFormat::ThreeDs:
      return guard3ds(file);
    case MeshFormat::Ifc:
      return guardIfc(file);
    default:
      return;
  }
}

}  // namespace warren
