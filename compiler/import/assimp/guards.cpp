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
