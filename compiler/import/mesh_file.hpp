// The bytes of a mesh file, and the checks that all formats share.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/support/input_error.hpp"
#include "warren/compiler/diagnostic.hpp"

namespace warren {

enum class MeshFormat { Gltf, Glb, Fbx, Obj, Collada, Ply, Stl, ThreeDs, Ifc, Map };

struct MeshFile {
  MeshFormat format;
  std::string bytes;
  /// The names of its bones, since Assimp tells only of those that move a vertex.
  std::set<std::string> bones{};
  /// Whether a material is two-sided, by its name, as the file itself says.
  std::map<std::string, bool> isTwoSidedByMaterial{};
  /// The names of the nodes whose Visibility is zero or animated, which Assimp does not read.
  std::set<std::string> hidden{};
  /// The name of each IFC product that should have faces, by its GlobalId.
  std::map<std::string, std::string> products{};
  /// What the file has that Assimp would lose or misread.
  std::vector<Diagnostic> losses{};
};

/// The format that the extension names, in any case, if it is supported.
std::optional<MeshFormat> findFormat(const std::filesystem::path& path);

/// As findFormat(), but throws an InputError if the format is not supported.
MeshFormat formatOf(const std::filesystem::path& path);

/// The extension is in lower case, and has its dot.
std::string_view extensionOf(MeshFormat format);

/// A file's bytes. Throws an InputError if it is unreadable, empty or a Git LFS pointer.
std::string readAsset(const std::filesystem::path& path);

/// Throws truncatedFile() if there are fewer bytes than a header states.
void checkLength(std::string_view bytes, uint64_t stated);

/// The unsigned number of `size` bytes at `offset`. Throws truncatedFile() if it is past the end.
uint64_t littleEndianAt(std::string_view bytes, uint64_t offset, size_t size);

}  // namespace warren
