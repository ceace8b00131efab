#include "compiler/stages/props/props.hpp"

#include <utility>

#include "common/bits.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/stages/mesh/edges.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

std::vector<format::Corners> cornersOf(const Mesh& mesh, std::span<const uint32_t> triangles) {
  std::vector<format::Corners> corners;
  corners.reserve(triangles.size());
  for (const uint32_t triangle : triangles) corners.push_back(mesh.triangles[triangle]);
  return corners;
}

/// Lists the edges along which more of the triangles run one way than the other, once those that
/// are flipped have been turned.
std::vector<MeshEdge> openEdgesOf(std::span<const EdgeUse> uses,
                                  const std::vector<bool>& isFlipped) {
  std::vector<MeshEdge> open;
  int excess = 0;
  for (size_t index = 0; index < uses.size(); ++index) {
    const EdgeUse& use = uses[index];
    excess += use.rises != isFlipped[use.triangle] ? 1 : -1;
    const bool isLastOfEdge = index + 1 == uses.size() || uses[index + 1].edge != use.edge;
    if (isLastOfEdge && std::exchange(excess, 0) != 0) open.push_back(use.edge);
  }
  return open;
}

/// Sums the tetrahedra from `centre` to each triangle. The volume is negative for a piece that
/// faces inward, and 0 for a flat one.
double volumeOf(const Geometry& geometry, std::span<const uint32_t> triangles,
                const std::vector<bool>& isFlipped, Vec3d centre) {
  double sixTimes = 0;
  for (size_t index = 0; index < triangles.size(); ++index) {
    const auto [a, b, c] = geometry.cornersOf(triangles[index]);
    sixTimes += dot(a - centre, cross(b - centre, c - centre)) * (isFlipped[index] ? -1 : 1);
  }
  return sixTimes / 6;
}

/// If a piece is a prop, returns which of its triangles face inward.
std::optional<std::vector<bool>> asProp(const Geometry& geometry, const Structure& structure,
                                        uint32_t index, const Tree& tree, const Air& air) {
  const Mesh& mesh = geometry.mesh;
  const Piece& piece = structure.pieces.list[index];
  const auto triangles = structure.pieces.triangles[index];
  const double gap = geometry.tolerances.gap;
  // What is marked as detail and taken off the default layer is the game's to move or remove.
  if (piece.mark == Piece::Mark::Detail &&
      (mesh.surfaceOf(triangles[0]).layers & kDefaultLayer) == 0)
    return {};
  const std::vector<EdgeUse> uses = edgeUsesOf(cornersOf(mesh, triangles));
  std::vector<bool> isFlipped = findFlipped(uses, triangles.size());
  // A thinner piece has no inside to speak of, since all of it lies within the gap of its surface.
  if (volumeOf(geometry, triangles, isFlipped, piece.bounds.centre()) < piece.area * gap) return {};

  auto isExposed = [&](MeshEdge edge) {
    const Vec3d start(mesh.vertices[edge.first]);
    const Vec3d end(mesh.vertices[edge.second]);
    const Vec3d middle = geometry.frame.in(InLevel((start + end) / 2));
    auto isStructure = [&](uint32_t triangle) { return structure.holds(triangle); };
    return air.isOpen(tree.leafAt(middle)) && !geometry.tracer.isNear(middle, gap, isStructure);
  };
  if (std::ranges::any_of(openEdgesOf(uses, isFlipped), isExposed)) return {};
  return isFlipped;
}

/// A line from outside meets a front first if the prop is one opaque shell, with no opening and no
/// fold that passes through it. Two triangles cross only where an edge of one meets the other.
bool hidesItsBacks(const Geometry& geometry, const Pieces& pieces, uint32_t piece) {
  const Mesh& mesh = geometry.mesh;
  const auto triangles = pieces.triangles[piece];
  auto isTwoSided = [&](uint32_t triangle) { return mesh.isTwoSided(triangle); };
  auto isOpaque = [&](uint32_t triangle) { return blocksSight(mesh.kindOf(triangle)); };
  if (std::ranges::none_of(triangles, isTwoSided) || !std::ranges::all_of(triangles, isOpaque))
    return false;

  const std::vector<EdgeUse> uses = edgeUsesOf(cornersOf(mesh, triangles));
  if (uses.size() % 2 != 0) return false;
  DisjointSets shells(triangles.size());
  for (size_t first = 0; first < uses.size(); first += 2) {
    const EdgeUse& a = uses[first];
    const EdgeUse& b = uses[first + 1];
    if (a.edge != b.edge || a.rises == b.rises) return false;
    shells.join(a.triangle, b.triangle);
  }
  auto pointOf = [&](uint32_t vertex) {
    return geometry.frame.in(InLevel(Vec3d(mesh.vertices[vertex])));
  };
  return std::ranges::all_of(uses, [&](const EdgeUse& use) {
    auto isCrossed = [&](uint32_t other) {
      const format::Corners& corners = mesh.triangles[other];
      return pieces.ofTriangles[other] == piece &&
             std::ranges::count(corners, use.edge.first) == 0 &&
             std::ranges::count(corners, use.edge.second) == 0;
    };
    return shells.find(use.triangle) == 0 &&
           !(use.rises && geometry.tracer.isBlocked(pointOf(use.edge.first),
                                                    pointOf(use.edge.second), isCrossed));
  });
}

}  // namespace

Props findProps(const Geometry& geometry, const Structure& structure, const Tree& tree,
                const Air& air, ProgressShare progress) {
  const Mesh& mesh = geometry.mesh;
  const Pieces& pieces = structure.pieces;
  Props props;
  props.hidesItsBacks.resize(pieces.size());
  std::vector<std::optional<std::vector<bool>>> flips(pieces.size());
  parallelFor(pieces.size(), progress.part(0.9), [&](uint32_t piece) {
    if (!structure.holdsPiece[piece]) flips[piece] = asProp(geometry, structure, piece, tree, air);
    if (flips[piece]) props.hidesItsBacks[piece] = hidesItsBacks(geometry, pieces, piece) ? 1 : 0;
  });

  auto mark = [&](std::vector<uint32_t>& bits, uint32_t triangle) {
    bits.resize(format::wordsFor(mesh.size()));
    setBit(bits, triangle);
  };
  std::vector<BvhItem> boxes;
  for (uint32_t piece = 0; piece < pieces.size(); ++piece) {
    if (!flips[piece]) continue;
    BvhItem& box = boxes.emplace_back(BvhItem{{}, piece});
    for (size_t index = 0; const uint32_t triangle : pieces.triangles[piece]) {
      for (const uint32_t vertex : mesh.triangles[triangle]) box.bounds.add(mesh.vertices[vertex]);
      mark(props.triangleBits, triangle);
      if ((*flips[piece])[index++]) mark(props.flippedBits, triangle);
    }
  }
  props.boxes = buildBoxTree(std::move(boxes));
  return props;
}

}  // namespace warren
