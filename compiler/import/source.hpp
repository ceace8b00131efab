// A mesh file on its way to Assimp, which sees only what is here and never the disk.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/support/input_error.hpp"

namespace warren {

enum class MeshFormat { Gltf, Glb, Fbx, Obj, Collada, Ply, Stl, ThreeDs, Ifc };

constexpr bool isGltf(MeshFormat format) {
  return format == MeshFormat::Gltf || format == MeshFormat::Glb;
}

struct Source {
  MeshFormat format;
  std::string bytes;
  std::map<std::string, std::string> companions{};  ///< Other files' bytes, by the names it uses.
};

/// Goes by the extension, in any case. Throws an InputError for a format that is not supported.
MeshFormat formatOf(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string_view extensionOf(MeshFormat format);

/// A file's bytes. Throws an InputError if it is unreadable, empty or a Git LFS pointer.
std::string readAsset(const std::filesystem::path& path);

/// The error for a file that ends early, with the evidence.
InputError truncatedFile(std::string_view evidence);

/// The unsigned number of `size` bytes at `offset`. Throws truncatedFile() if it is past the end.
uint64_t littleEndianAt(std::string_view bytes, uint64_t offset, size_t size);

}  // namespace warren
