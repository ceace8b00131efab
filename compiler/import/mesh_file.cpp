#include "compiler/import/mesh_file.hpp"

#include <algorithm>
#include <array>

#include "compiler/support/text.hpp"

namespace warren {
namespace {

constexpr auto kExtensions = std::to_array<std::string_view>(
    {".gltf", ".glb", ".fbx", ".obj", ".dae", ".ply", ".stl", ".3ds", ".ifc", ".map"});

}  // namespace

std::optional<MeshFormat> findFormat(const std::filesystem::path& path) {
  const auto index =
      size_t(std::ranges::find(kExtensions, extensionOf(path)) - kExtensions.begin());
  return index < kExtensions.size() ? std::optional(MeshFormat(index)) : std::nullopt;
}

MeshFormat formatOf(const std::filesystem::path& path) {
  if (const auto format = findFormat(path)) return *format;
  const std::string extension = extensionOf(path);
  if (extension == ".blend")
    throw InputError("Blender's own files are not supported; export the level as glTF or FBX");
  throw InputError("the extension \"{}\" is not supported; export the level as one of {}",
                   extension, fmt::join(kExtensions, " "));
}

std::string_view extensionOf(MeshFormat format) { return kExtensions[size_t(format)]; }

std::string readAsset(const std::filesystem::path& path) {
  std::string bytes = readBytes(path);
  if (bytes.empty()) throw InputError("the file is empty; export it again");
  if (bytes.starts_with("version https://git-lfs"))
    throw InputError("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  return bytes;
}

void checkLength(std::string_view bytes, uint64_t stated) {
  if (bytes.size() < stated)
    throw truncatedFile(fmt::format("it has {} of its {} bytes", bytes.size(), stated));
}

uint64_t littleEndianAt(std::string_view bytes, uint64_t offset, size_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    throw truncatedFile("it ends inside a record");
  uint64_t value = 0;
  for (size_t i = size; i-- > 0;) value = value << 8 | uint8_t(bytes[offset + i]);
  return value;
}

}  // namespace warren
