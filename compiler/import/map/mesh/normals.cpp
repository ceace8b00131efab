#include "compiler/import/map/mesh/normals.hpp"

#include <algorithm>
#include <tuple>

namespace warren::map {

std::vector<std::array<Vec3d, 3>> findNormals(const MapFaces& map) {
  constexpr double kSameDirection = 1 - 1e-8;
  // More would change the mean little, and take time with their square.
  constexpr size_t kMostDirections = 256;

  std::map<std::tuple<uint32_t, double, double, double>, std::vector<Vec3d>> directions;
  auto directionsAt = [&](const Face& face, size_t corner) -> std::vector<Vec3d>& {
    // What moves is shaded by itself, and all that stands still together.
    const uint32_t node = map.batches[face.batch].node;
    const auto [x, y, z] = face.corners[corner].position;
    return directions[{map.model.nodes[node].moves ? node : kNone, x, y, z}];
  };
  auto isSmooth = [&](const Face& face) {
    return map.batches[face.batch].isShown() && map.batches[face.batch].smoothingCosine < 1;
  };
  for (const Face& face : map.faces) {
    for (size_t corner = 0; corner < 3 && isSmooth(face); ++corner) {
      std::vector<Vec3d>& known = directionsAt(face, corner);
      auto isSame = [&](Vec3d other) { return dot(other, face.normal) > kSameDirection; };
      if (known.size() < kMostDirections && std::ranges::none_of(known, isSame))
        known.push_back(face.normal);
    }
  }

  std::vector<std::array<Vec3d, 3>> normals;
  normals.reserve(map.faces.size());
  for (const Face& face : map.faces) {
    normals.push_back({face.normal, face.normal, face.normal});
    for (size_t corner = 0; corner < 3 && isSmooth(face); ++corner) {
      Vec3d sum;
      for (const Vec3d other : directionsAt(face, corner))
        if (dot(other, face.normal) > map.batches[face.batch].smoothingCosine) sum += other;
      if (dot(sum, face.normal) > 0) normals.back()[corner] = normalise(sum);
    }
  }
  return normals;
}

}  // namespace warren::map
