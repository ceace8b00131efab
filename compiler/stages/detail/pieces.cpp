#include "compiler/stages/detail/pieces.hpp"

#include "compiler/support/disjoint_sets.hpp"
#include "compiler/support/parallel.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// Nothing if its triangles are of no piece.
std::optional<Piece::Mark> markOf(const SceneSurface& surface) {
  if (surface.kind == SurfaceKind::Detail) return Piece::Mark::Detail;
  if (!seals(surface.kind)) return {};
  return surface.isStructure || surface.kind == SurfaceKind::Sky ? Piece::Mark::Structure
                                                                 : Piece::Mark::None;
}

}  // namespace

Pieces findPieces(const Mesh& mesh, const Frame& frame, std::span<const SceneSurface> surfaces) {
  auto surfaceOf = [&](uint32_t triangle) -> const SceneSurface& {
    return surfaces[mesh.sceneSurfaces[mesh.triangleSurfaces[triangle]]];
  };
  DisjointSets sets(mesh.size());
  std::vector<uint32_t> latestAtVertex(mesh.vertices.size(), kNone);
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const SceneSurface& own = surfaceOf(triangle);
    if (!markOf(own)) continue;
    for (const uint32_t vertex : mesh.triangles[triangle]) {
      const uint32_t other = std::exchange(latestAtVertex[vertex], triangle);
      if (other != kNone && surfaceOf(other).object == own.object &&
          markOf(surfaceOf(other)) == markOf(own))
        sets.join(triangle, other);
    }
  }

  std::vector<Piece> list;
  std::vector<uint32_t> ofTriangles(mesh.size(), kNone);
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const auto mark = markOf(surfaceOf(triangle));
    if (!mark) continue;
    const uint32_t first = sets.find(triangle);
    ofTriangles[triangle] = first == triangle ? uint32_t(list.size()) : ofTriangles[first];
    if (first == triangle) list.push_back({.bounds = {}, .mark = *mark});
  }
  Buckets<uint32_t> triangles(list.size(), [&](auto add) {
    for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
      if (ofTriangles[triangle] != kNone) add(ofTriangles[triangle], triangle);
  });
  parallelFor(list.size(), [&](uint32_t piece) {
    for (const uint32_t triangle : triangles[piece]) {
      const auto corners = frame.in(mesh.cornersOf(triangle));
      for (const Vec3d corner : corners) list[piece].bounds.add(corner);
      list[piece].area += length(areaVector(corners));
    }
  });
  return {std::move(list), std::move(ofTriangles), std::move(triangles)};
}

}  // namespace warren
