#include "compiler/stages/sight/placement.hpp"

#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

using format::TreeNode;

/// Pushes one triangle down the tree, as a thin prism that floats over the side that is seen.
class Pusher {
 public:
  Pusher(const CellTree& tree, uint32_t triangle, Vec3d lowLift, Vec3d highLift,
         std::vector<Placement>& placements)
      : tree_(tree),
        triangle_(triangle),
        lowLift_(lowLift),
        highLift_(highLift),
        placements_(placements),
        first_(placements.size()) {}

  void push(uint32_t child, Polygon polygon) {
    while ((child & TreeNode::kLeaf) == 0) {
      const CellTree::Node& node = tree_.nodes[child];
      const auto [least, most] =
          std::minmax({dot(node.plane.normal, lowLift_), dot(node.plane.normal, highLift_)});
      double nearest = Boundsd::kFar;
      double furthest = -Boundsd::kFar;
      for (Vec3d corner : polygon) {
        nearest = std::min(nearest, node.plane.distanceTo(corner));
        furthest = std::max(furthest, node.plane.distanceTo(corner));
      }
      if (nearest + least >= -kTouching || furthest + most <= kTouching) {
        child = node.children[nearest + least >= -kTouching ? 0 : 1];
        continue;
      }
      if (Polygon front = polygon; clip(front, widened(node.plane, most)))
        push(node.children[0], std::move(front));
      if (!clip(polygon, widened(node.plane.flipped(), -least))) return;
      child = node.children[1];
    }
    if (child != TreeNode::kSolid) add(child & TreeNode::kCellMask, boundsOf(polygon));
  }

 private:
  /// A prism that reaches no further than this many metres over a plane only touches it.
  static constexpr double kTouching = 1e-6;

  void add(uint32_t cell, const Boundsd& part) {
    const auto own = std::span(placements_).subspan(first_);
    const auto known = std::ranges::find(own, cell, &Placement::cell);
    const Bounds bounds(part);
    if (known == own.end())
      placements_.push_back({triangle_, cell, bounds});
    else
      known->bounds.add(bounds);
  }

  const CellTree& tree_;
  uint32_t triangle_;
  Vec3d lowLift_, highLift_;
  std::vector<Placement>& placements_;
  size_t first_;
};

bool reachesThroughSky(const Space& space, const std::array<Vec3d, 3>& corners) {
  std::vector<uint32_t> nearby;
  space.tracer.findTriangles(boundsOf(corners), {}, 0, nearby);
  return std::ranges::any_of(nearby, [&](uint32_t other) {
    const auto [a, b, c] = space.frame.in(space.mesh.cornersOf(other));
    return space.mesh.kindOf(other) == SurfaceKind::Sky &&
           classifyFace(corners, Planed::fromCorners(a, b, c), space.tolerances.gap) ==
               Side::Spanning;
  });
}

void place(const Space& space, const CellTree& tree, uint32_t triangle,
           std::vector<Placement>& placements) {
  const SurfaceKind kind = space.mesh.kindOf(triangle);
  const auto corners = space.frame.in(space.mesh.cornersOf(triangle));
  const Vec3d normal = normalise(areaVector(space.mesh.cornersOf(triangle)));
  if (!isDrawn(kind) || normal == Vec3d{}) return;

  const size_t before = placements.size();
  const Tolerances& tolerances = space.tolerances;
  const bool twoSided = (space.mesh.surfaceOf(triangle).flags & format::Surface::kTwoSided) != 0;
  const Vec3d up = space.frame.fromLevel.direction(normal);
  Pusher(tree, triangle, up * (twoSided ? -tolerances.mostLift : tolerances.leastLift),
         up * tolerances.mostLift, placements)
      .push(tree.root, Polygon(corners.begin(), corners.end()));

  // The sky is drawn as if it were far away, so what stands beyond it shows through.
  if (kind == SurfaceKind::Decoration &&
      (placements.size() == before || reachesThroughSky(space, corners))) {
    placements.resize(before);
    placements.push_back({triangle, kNone, {}});
  }
}

}  // namespace

std::vector<Placement> placeTriangles(const Space& space, const CellTree& tree,
                                      Progress& progress) {
  constexpr uint32_t kBatch = 1024;
  const uint32_t count = space.mesh.size();
  std::vector<std::vector<Placement>> batches((count + kBatch - 1) / kBatch);
  parallelFor(batches.size(), [&](uint32_t batch) {
    for (uint32_t index = batch * kBatch; index < std::min(count, (batch + 1) * kBatch); ++index)
      place(space, tree, index, batches[batch]);
    progress.advance(1.0 / double(batches.size()));
  });
  std::vector<Placement> all;
  for (const std::vector<Placement>& batch : batches)
    all.insert(all.end(), batch.begin(), batch.end());
  return all;
}

}  // namespace warren
