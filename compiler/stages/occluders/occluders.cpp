// Any set of opaque triangles is a valid occluder, whichever of them are chosen.
// The choices are for speed and tightness: few, large and nearly flat patches, with short outlines.
#include "compiler/stages/occluders/occluders.hpp"

#include "common/stored_geometry.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/stages/occluders/outline.hpp"
#include "compiler/stages/occluders/patches.hpp"
#include "compiler/support/joined.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// A dome or a hall makes a level's nooks large, but its other walls are no larger for that.
constexpr double kMostNookSize = 0.5;

// These three lengths are in nook sizes, each of which is a sixth of a usual room's height.

constexpr double kReliefOfPatch = 0.2;
/// A patch is worth drawing if it has the area of a square of this side.
constexpr double kLeastOccluderSize = 2;
/// A patch that is narrower than this, such as a frame or a railing, covers no whole pixels.
constexpr double kLeastOccluderWidth = 0.5;

struct OutlinedPatch {
  format::Occluder occluder;
  std::vector<Vec3> corners;
  Bounds bounds;
};

/// The slab is across the patch's mean normal, which makes it about as thin as it can be.
OutlinedPatch measurePatch(const Shell& shell, const ShellPatch& patch, std::vector<Vec3> corners,
                           const Tolerances& tolerances) {
  Vec3d area;
  for (const uint32_t index : patch)
    area += Vec3d(shell.triangles[index].normal) * double(shell.triangles[index].area);
  const Vec3 normal(normalise(area));
  HeightRange heights;
  Bounds bounds;
  for (const uint32_t index : patch) {
    for (const uint32_t vertex : shell.triangles[index].corners) {
      heights.add(dot(Vec3d(normal), Vec3d(shell.vertices[vertex]) - Vec3d(corners[0])));
      bounds.add(shell.vertices[vertex]);
    }
  }
  const format::Occluder occluder{.normal = {normal.x, normal.y, normal.z},
                                  .low = float(heights.low),
                                  .high = float(heights.high),
                                  .slack = float(tolerances.outlineSlack),
                                  .area = float(length(area)),
                                  .corners = {},
                                  .flags = shell.triangles[patch[0]].flags};
  return {occluder, std::move(corners), bounds};
}

double widthOf(const OutlinedPatch& patch) {
  double perimeter = 0;
  for (size_t first = 0, index = 1; index < patch.corners.size(); ++index) {
    perimeter += distance(patch.corners[index - 1], patch.corners[index]);
    if (patch.corners[index] == patch.corners[first]) first = ++index;
  }
  return 2 * patch.occluder.area / perimeter;
}

std::array<ShellPatch, 2> halvesOf(const Shell& shell, ShellPatch patch) {
  auto middleOfTriangle = [&](uint32_t index) {
    const auto [a, b, c] = shell.triangles[index].corners;
    return (shell.vertices[a] + shell.vertices[b] + shell.vertices[c]) / 3;
  };
  Bounds middles;
  for (const uint32_t index : patch) middles.add(middleOfTriangle(index));
  const int axis = longestAxis(middles.size());
  std::ranges::stable_sort(patch, {},
                           [&](uint32_t index) { return middleOfTriangle(index)[axis]; });
  const auto middle = patch.begin() + ptrdiff_t(patch.size() / 2);
  return {ShellPatch(patch.begin(), middle), ShellPatch(middle, patch.end())};
}

class PatchOutliner {
 public:
  PatchOutliner(const Shell& shell, const Tolerances& tolerances, double nookSize)
      : shell_(shell),
        tolerances_(tolerances),
        nookSize_(nookSize),
        grower_(shell, kReliefOfPatch * nookSize) {}

  std::vector<ShellPatch> divideShell() { return grower_.divide(leastArea()); }

  /// Adds a patch if it is worth drawing. One whose outline is too long goes in as its two halves.
  void add(const ShellPatch& patch, std::vector<OutlinedPatch>& outlined) {
    const ShellPatch rimmed = grower_.withRim(patch);
    std::vector<Vec3> corners = outlineOf(shell_, rimmed, tolerances_.onOutline);
    if (corners.empty()) return;
    OutlinedPatch whole = measurePatch(shell_, rimmed, std::move(corners), tolerances_);
    if (whole.occluder.area < leastArea() || widthOf(whole) < kLeastOccluderWidth * nookSize_)
      return;
    if (whole.corners.size() <= format::Occluder::kMostCorners)
      outlined.push_back(std::move(whole));
    else if (patch.size() > 1)
      for (const ShellPatch& half : halvesOf(shell_, patch)) add(half, outlined);
  }

 private:
  double leastArea() const {
    const double side = kLeastOccluderSize * nookSize_;
    return side * side;
  }

  const Shell& shell_;
  const Tolerances& tolerances_;
  double nookSize_;
  PatchGrower grower_;
};

}  // namespace

Occluders makeOccluders(const Geometry& geometry, const Structure& structure,
                        const CellGraph& cells, double nookSize, ProgressShare progress) {
  if (std::ranges::none_of(cells.cells, &CellGraph::Cell::isOpen)) return {};
  const Shell shell = makeShell(geometry, structure);
  PerThread<PatchOutliner> outliners(
      [&] { return PatchOutliner(shell, geometry.tolerances, std::min(nookSize, kMostNookSize)); });
  const std::vector<ShellPatch> patches = outliners.local().divideShell();
  std::vector<std::vector<OutlinedPatch>> outlined(patches.size());
  progress.advance(0.5);
  parallelFor(patches.size(), progress.part(0.4),
              [&](uint32_t index) { outliners.local().add(patches[index], outlined[index]); });

  Occluders occluders;
  std::vector<BvhItem> items;
  for (auto& [occluder, corners, bounds] : joined(std::move(outlined))) {
    items.push_back({bounds.grown(occluder.slack), uint32_t(occluders.list.size())});
    occluder.corners = {uint32_t(occluders.corners.size()), uint32_t(corners.size())};
    occluders.list.push_back(occluder);
    for (const auto [x, y, z] : corners) occluders.corners.push_back({x, y, z});
  }
  occluders.boxes = buildBoxTree(std::move(items));
  return occluders;
}

}  // namespace warren
