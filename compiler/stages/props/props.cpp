#include "compiler/stages/props/props.hpp"

#include "common/bits.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/stages/mesh/edges.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// Lists the edges along which more of the triangles run one way than the other.
std::vector<MeshEdge> openEdgesOf(const Mesh& mesh, std::span<const uint32_t> triangles) {
  std::vector<MeshEdge> rising;
  std::vector<MeshEdge> falling;
  for (const uint32_t triangle : triangles)
    forEachEdge(mesh.triangles[triangle], [&](MeshEdge edge, bool rises) {
      if (edge.first != edge.second) (rises ? rising : falling).push_back(edge);
    });
  std::ranges::sort(rising);
  std::ranges::sort(falling);
  std::vector<MeshEdge> open;
  std::ranges::set_symmetric_difference(rising, falling, back_inserter(open));
  return open;
}

/// Sums the tetrahedra from `centre` to each triangle. The volume is negative for a piece that
/// faces inward, and 0 for a flat one.
double volumeOf(const Geometry& geometry, std::span<const uint32_t> triangles, Vec3d centre) {
  double sixTimes = 0;
  for (const uint32_t triangle : triangles) {
    const auto [a, b, c] = geometry.cornersOf(triangle);
    sixTimes += dot(a - centre, cross(b - centre, c - centre));
  }
  return sixTimes / 6;
}

bool isProp(const Geometry& geometry, const Structure& structure, uint32_t index, const Tree& tree,
            const Air& air) {
  const Mesh& mesh = geometry.mesh;
  const Piece& piece = structure.pieces.list[index];
  const auto triangles = structure.pieces.triangles[index];
  const double gap = geometry.tolerances.gap;
  // What is marked as detail and taken off the default layer is the game's to move or remove.
  if (piece.mark == Piece::Mark::Detail &&
      (mesh.surfaceOf(triangles[0]).layers & kDefaultLayer) == 0)
    return false;
  // A thinner piece has no inside to speak of, since all of it lies within the gap of its surface.
  if (volumeOf(geometry, triangles, piece.bounds.centre()) < piece.area * gap) return false;

  auto isExposed = [&](MeshEdge edge) {
    const Vec3d start(mesh.vertices[edge.first]);
    const Vec3d end(mesh.vertices[edge.second]);
    const Vec3d middle = geometry.frame.in(InLevel((start + end) / 2));
    auto isStructure = [&](uint32_t triangle) { return structure.holds(triangle); };
    return air.isOpen(tree.leafAt(middle)) && !geometry.tracer.isNear(middle, gap, isStructure);
  };
  return std::ranges::none_of(openEdgesOf(mesh, triangles), isExposed);
}

}  // namespace

Props findProps(const Geometry& geometry, const Structure& structure, const Tree& tree,
                const Air& air) {
  const Mesh& mesh = geometry.mesh;
  std::vector<BvhItem> boxes(structure.pieces.size());
  parallelFor(boxes.size(), [&](uint32_t piece) {
    if (structure.holdsPiece[piece] || !isProp(geometry, structure, piece, tree, air)) return;
    boxes[piece].number = piece;
    for (const uint32_t triangle : structure.pieces.triangles[piece])
      for (const uint32_t vertex : mesh.triangles[triangle])
        boxes[piece].bounds.add(mesh.vertices[vertex]);
  });
  std::erase_if(boxes, [](const BvhItem& box) { return box.bounds.empty(); });

  std::vector<uint32_t> bits(boxes.empty() ? 0 : format::wordsFor(mesh.size()));
  for (const BvhItem& box : boxes)
    for (const uint32_t triangle : structure.pieces.triangles[box.number]) setBit(bits, triangle);
  return {std::move(bits), buildBoxTree(std::move(boxes))};
}

}  // namespace warren
