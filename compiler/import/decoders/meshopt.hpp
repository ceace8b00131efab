// The decoder of meshoptimizer's buffer views.
#pragma once

#include <cstdint>
#include <string_view>

namespace warren::gltf {

enum class MeshoptMode { Attributes, Triangles, Indices };
enum class MeshoptFilter { None, Octahedral, Quaternion, Exponential };

/// The members must go together, as the glTF extension says.
struct MeshoptView {
  MeshoptMode mode;
  MeshoptFilter filter;
  uint32_t count, stride;
};

/// Why this build cannot decode these bytes, with the remedy. It is empty if it can.
std::string_view meshoptObstacle(std::string_view compressed);

/// Writes count times stride bytes. Returns false if the data is damaged.
bool decodeMeshoptView(const MeshoptView& view, std::string_view compressed, char* decoded);

}  // namespace warren::gltf
