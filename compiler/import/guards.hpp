// Checks for the damage that Assimp would misread in silence or crash on. Each takes a file's
// bytes, may rewrite them into a form that Assimp reads, and throws an InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/source.hpp"

namespace warren {

/// A file that holds some of a glTF's data.
struct GltfBuffer {
  std::string uri;   ///< As written.
  std::string path;  ///< Relative to the glTF's folder.
  uint64_t size = 0;
};

/// Applies the guard for the source's format, and returns the files that must be read too.
std::vector<GltfBuffer> guard(Source& source);

std::vector<GltfBuffer> guardGltf(std::string& bytes);
std::vector<GltfBuffer> guardGlb(std::string_view bytes);
void guardFbx(std::string& bytes);
void guardCollada(std::string& bytes);
void guardPly(std::string& bytes);
void guardStl(std::string& bytes);
void guard3ds(std::string_view bytes);
void guardIfc(std::string& bytes);

}  // namespace warren
