#include "compiler/stages/clusters/placement.hpp"

#include "compiler/support/joined.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

using format::TreeNode;

/// Pushes one triangle down the tree, as a thin prism that floats over one of its sides. The prism
/// runs from the triangle moved by `lowLift` to the triangle moved by `highLift`.
class PrismPusher {
 public:
  PrismPusher(const CellTree& tree, uint32_t triangle, Vec3d lowLift, Vec3d highLift,
              PlacedSides sides, std::vector<Placement>& placements)
      : tree_(tree),
        triangle_(triangle),
        lowLift_(lowLift),
        highLift_(highLift),
        sides_(sides),
        placements_(placements) {}

  /// A triangle gets one placement in a cell, however many of the cell's leaves it reaches.
  void place(uint32_t start, Polygon triangle) {
    const size_t first = placements_.size();
    push(start, std::move(triangle));
    joinByCell(placements_, first);
  }

 private:
  /// A prism that reaches no further than this many metres over a plane only touches it.
  static constexpr double kTouching = 1e-6;

  void push(uint32_t child, Polygon polygon) {
    while ((child & TreeNode::kLeaf) == 0) {
      const CellTree::Node& node = tree_.nodes[child];
      const Planed& plane = tree_.planes[node.plane];
      const auto [leastLift, mostLift] =
          std::minmax({dot(plane.normal, lowLift_), dot(plane.normal, highLift_)});
      HeightRange heights;
      for (const Vec3d corner : polygon) heights.add(plane.distanceTo(corner));
      const bool isInFront = heights.low + leastLift >= -kTouching;
      const bool isBehind = heights.high + mostLift <= kTouching;
      if (isInFront || isBehind) {
        child = node.children[isInFront ? 0 : 1];
        continue;
      }
      // Each side gets the part of the polygon whose prism reaches it.
      if (Polygon front = polygon; clip(front, widened(plane, mostLift)))
        push(node.children[0], std::move(front));
      if (!clip(polygon, widened(plane.flipped(), -leastLift))) return;
      child = node.children[1];
    }
    if (child != TreeNode::kSolid)
      placements_.push_back(
          {triangle_, child & TreeNode::kCellMask, sides_, Bounds(boundsOf(polygon))});
  }

  const CellTree& tree_;
  uint32_t triangle_;
  Vec3d lowLift_, highLift_;
  PlacedSides sides_;
  std::vector<Placement>& placements_;
};

bool reachesThroughSky(const Geometry& geometry, const std::array<Vec3d, 3>& corners) {
  std::vector<uint32_t> nearby;
  geometry.tracer.findTriangles(boundsOf(corners), {}, 0, nearby);
  return std::ranges::any_of(nearby, [&](uint32_t other) {
    const auto [a, b, c] = geometry.cornersOf(other);
    return geometry.mesh.kindOf(other) == SurfaceKind::Sky &&
           classifyFace(corners, Planed::fromCorners(a, b, c), geometry.tolerances.gap) ==
               Side::Spanning;
  });
}

/// Returns the smallest subtree that holds a box.
uint32_t subtreeAround(const CellTree& tree, const Boundsd& box) {
  uint32_t child = tree.root;
  while ((child & TreeNode::kLeaf) == 0) {
    const Planed& plane = tree.planes[tree.nodes[child].plane];
    const double radius = dot(absolute(plane.normal), box.size() / 2);
    const Side side = plane.classify(box.centre(), radius);
    if (side == Side::On) break;
    child = tree.nodes[child].children[side == Side::Front ? 0 : 1];
  }
  return child;
}

/// How the back of a triangle is placed.
enum class BackUse {
  None,       ///< It is one-sided detail, or lies within a closed prop.
  Structure,  ///< It borders on the space behind it, which is mostly solid.
  Open,       ///< It is drawn, and in the same space as the front.
};

BackUse backUseOf(const Geometry& geometry, const Structure& structure, const Props& props,
                  uint32_t triangle) {
  if (structure.holds(triangle) && blocksSight(geometry.mesh.kindOf(triangle)))
    return BackUse::Structure;
  if (!geometry.mesh.isTwoSided(triangle)) return BackUse::None;
  const uint32_t piece = structure.pieces.ofTriangles[triangle];
  const bool isHidden =
      piece != kNone && !props.hidesItsBacks.empty() && props.hidesItsBacks[piece] != 0;
  return isHidden ? BackUse::None : BackUse::Open;
}

/// Appends the placements of one triangle, which must lie in the subtree `start`.
void placeTriangle(const Geometry& geometry, const Cells& cells, uint32_t start, uint32_t triangle,
                   BackUse back, std::vector<Placement>& placements) {
  const SurfaceKind kind = geometry.mesh.kindOf(triangle);
  const Vec3d up = geometry.normalOf(triangle);
  if (!isDrawn(kind) || up == Vec3d{}) return;

  const size_t before = placements.size();
  const auto corners = geometry.cornersOf(triangle);
  auto pushPrism = [&](double from, double to, PlacedSides sides) {
    PrismPusher(cells.tree, triangle, up * from, up * to, sides, placements)
        .place(start, Polygon(corners.begin(), corners.end()));
  };
  const Tolerances& tolerances = geometry.tolerances;
  if (back == BackUse::Open)
    pushPrism(-tolerances.mostLift, tolerances.mostLift, PlacedSides::Both);
  else
    pushPrism(tolerances.leastLift, tolerances.mostLift, PlacedSides::Front);
  if (back == BackUse::Structure) {
    const auto firstBack = ptrdiff_t(placements.size());
    pushPrism(-tolerances.leastLift, -tolerances.mostLift, PlacedSides::Back);
    // At a sharp edge the prism pokes out of the solid, into a cell on which no face backs.
    auto isStray = [&](const Placement& part) {
      return cells.graph.cells[part.cell].backArea == 0;
    };
    placements.erase(std::remove_if(placements.begin() + firstBack, placements.end(), isStray),
                     placements.end());
  }

  // The sky is drawn as if it were far away, so decoration that stands beyond it shows through.
  const bool isInNoCell = placements.size() == before;
  if (kind == SurfaceKind::Decoration && (isInNoCell || reachesThroughSky(geometry, corners))) {
    placements.resize(before);
    placements.push_back({triangle, kEverywhere, PlacedSides::Both, Bounds(boundsOf(corners))});
  }
}

}  // namespace

std::vector<Placement> placeTriangles(const Geometry& geometry, const Structure& structure,
                                      const Props& props, const Cells& cells, Progress& progress) {
  // Triangles that follow each other lie close together, so a run shares most of its way down.
  constexpr uint32_t kRun = 16;
  constexpr uint32_t kBatch = 64 * kRun;
  const CellTree& tree = cells.tree;
  const bool hasOpenBacks = std::ranges::any_of(
      cells.graph.cells, [](const CellGraph::Cell& cell) { return cell.backArea > 0; });
  const uint32_t count = geometry.mesh.size();
  std::vector<std::vector<Placement>> batches((count + kBatch - 1) / kBatch);
  parallelFor(batches.size(), [&](uint32_t batch) {
    batches[batch].reserve(kBatch);
    const uint32_t endOfBatch = std::min(count, (batch + 1) * kBatch);
    for (uint32_t first = batch * kBatch; first < endOfBatch; first += kRun) {
      const uint32_t end = std::min(count, first + kRun);
      Boundsd bounds;
      for (uint32_t triangle = first; triangle < end; ++triangle)
        bounds.add(boundsOf(geometry.cornersOf(triangle)));
      const uint32_t start = subtreeAround(tree, bounds.grown(geometry.tolerances.mostLift));
      for (uint32_t triangle = first; triangle < end; ++triangle) {
        BackUse back = backUseOf(geometry, structure, props, triangle);
        if (back == BackUse::Structure && !hasOpenBacks) back = BackUse::None;
        placeTriangle(geometry, cells, start, triangle, back, batches[batch]);
      }
    }
    progress.advance(1.0 / double(batches.size()));
  });
  return joined(std::move(batches));
}

}  // namespace warren
