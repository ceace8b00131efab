#include "compiler/stages/detail/pieces.hpp"

#include <utility>

#include "compiler/support/disjoint_sets.hpp"
#include "compiler/support/parallel.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// Returns nothing if the surface's triangles belong to no piece.
std::optional<Piece::Mark> markOf(const SceneSurface& surface) {
  if (surface.kind == SurfaceKind::Detail) return Piece::Mark::Detail;
  if (!seals(surface.kind)) return {};
  if (surface.isStructure || surface.kind == SurfaceKind::Sky) return Piece::Mark::Structure;
  return Piece::Mark::None;
}

}  // namespace

Pieces findPieces(const Mesh& mesh, const Frame& frame, std::span<const SceneSurface> surfaces) {
  auto surfaceOf = [&](uint32_t triangle) -> const SceneSurface& {
    return surfaces[mesh.sceneSurfaceOf(triangle)];
  };
  auto isInPiece = [&](uint32_t triangle) {
    return markOf(surfaceOf(triangle)).has_value() && mesh.partOf(triangle) == kNone;
  };
  // Each triangle joins the one that used each of its vertices last, if the two are alike.
  DisjointSets sets(mesh.size());
  std::vector<uint32_t> latestAtVertex(mesh.vertices.size(), kNone);
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const SceneSurface& own = surfaceOf(triangle);
    if (!isInPiece(triangle)) continue;
    for (const uint32_t vertex : mesh.triangles[triangle]) {
      const uint32_t other = std::exchange(latestAtVertex[vertex], triangle);
      if (other != kNone && surfaceOf(other).object == own.object &&
          markOf(surfaceOf(other)) == markOf(own))
        sets.join(triangle, other);
    }
  }

  std::vector<uint32_t> ofTriangles = sets.numberSets(isInPiece);
  std::vector<Piece> list(countOfSets(ofTriangles));
  Buckets<uint32_t> triangles(list.size(), [&](auto add) {
    for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
      if (ofTriangles[triangle] != kNone) add(ofTriangles[triangle], triangle);
  });
  parallelFor(list.size(), [&](uint32_t piece) {
    list[piece].mark = markOf(surfaceOf(triangles[piece][0])).value();
    for (const uint32_t triangle : triangles[piece]) {
      const auto corners = frame.in(mesh.cornersOf(triangle));
      for (const Vec3d corner : corners) list[piece].bounds.add(corner);
      list[piece].area += length(areaVector(corners));
    }
  });
  return {std::move(list), std::move(ofTriangles), std::move(triangles)};
}

}  // namespace warren
