#include "compiler/import/guards.hpp"

#include "compiler/support/text.hpp"

namespace warren {

std::vector<GltfBuffer> guard(Source& source) {
  // Tools give either form of glTF the other's extension.
  if (isGltf(source.format))
    source.format = source.bytes.starts_with("glTF") ? MeshFormat::Glb : MeshFormat::Gltf;
  switch (source.format) {
    case MeshFormat::Gltf:
      return guardGltf(source.bytes);
    case MeshFormat::Glb:
      return guardGlb(source.bytes);
    case MeshFormat::Fbx:
      guardFbx(source.bytes);
      break;
    case MeshFormat::Collada:
      guardCollada(source.bytes);
      break;
    case MeshFormat::Ply:
      guardPly(source.bytes);
      break;
    case MeshFormat::Stl:
      guardStl(source.bytes);
      break;
    case MeshFormat::ThreeDs:
      guard3ds(source.bytes);
      break;
    case MeshFormat::Ifc:
      guardIfc(source.bytes);
      break;
    case MeshFormat::Obj:
      break;
  }
  return {};
}

void guardStl(std::string& bytes) {
  constexpr uint64_t kCountAt = 80, kFacetsAt = 84, kFacetSize = 50;
  const uint64_t facets = bytes.size() < kFacetsAt ? 0 : littleEndianAt(bytes, kCountAt, 4);
  const uint64_t binarySize = kFacetsAt + facets * kFacetSize;
  // A binary header may start with "solid" too, but text never spells a count that fits the file.
  if (facets > 0 && bytes.size() >= binarySize) return bytes.resize(binarySize);

  bytes = decodeText(std::move(bytes));
  const std::string_view text = trimmed(bytes);
  if (!text.starts_with("solid") || text.find('\0') != std::string_view::npos)
    throw truncatedFile(fmt::format("its {} facets need {} bytes", facets, binarySize));
  const std::string_view lastLine = text.substr(text.find_last_of("\r\n") + 1);
  if (!trimmed(lastLine).starts_with("endsolid")) throw truncatedFile("\"endsolid\" is missing");
}

void guard3ds(std::string_view bytes) {
  const uint64_t size = littleEndianAt(bytes, 2, 4);
  if (!bytes.starts_with("MM"))
    throw InputError("it does not start as a 3DS does; check its extension");
  if (bytes.size() < size)
    throw truncatedFile(fmt::format("it has {} of its {} bytes", bytes.size(), size));
}

void guardIfc(std::string& bytes) {
  bytes = decodeText(std::move(bytes));
  if (bytes.rfind("END-ISO-10303-21") == std::string::npos)
    throw truncatedFile("\"END-ISO-10303-21\" is missing");
}

}  // namespace warren
