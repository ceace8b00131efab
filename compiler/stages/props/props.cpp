#include "compiler/stages/props/props.hpp"

#include "common/bits.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

using Edge = std::pair<uint32_t, uint32_t>;

/// The edges that are not matched by as many that run the other way.
std::vector<Edge> openEdgesOf(const Mesh& mesh, std::span<const uint32_t> triangles) {
  std::vector<Edge> rising;
  std::vector<Edge> falling;
  for (const uint32_t triangle : triangles) {
    const auto [a, b, c] = mesh.triangles[triangle];
    for (const auto& [from, to] : {Edge(a, b), Edge(b, c), Edge(c, a)})
      if (from != to) (from < to ? rising : falling).emplace_back(std::minmax(from, to));
  }
  std::ranges::sort(rising);
  std::ranges::sort(falling);
  std::vector<Edge> open;
  std::ranges::set_symmetric_difference(rising, falling, back_inserter(open));
  return open;
}

/// By the divergence theorem. It is negative for a piece that faces inward, and 0 for a flat one.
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
  // No point in a thinner piece is further than the gap from its surface.
  if (volumeOf(geometry, triangles, piece.bounds.centre()) < piece.area * gap) return false;
  return std::ranges::none_of(openEdgesOf(mesh, triangles), [&](const Edge& edge) {
    const Vec3d middle = geometry.frame.in(
        InLevel((Vec3d(mesh.vertices[edge.first]) + Vec3d(mesh.vertices[edge.second])) / 2));
    return air.isOpen(tree.leafAt(middle)) &&
           !geometry.tracer.isNear(middle, gap,
                                   [&](uint32_t other) { return structure.holds(other); });
  });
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
