// Each node sorts its items into bins along each axis, and parts them at the plane with the least
// expected cost: Wald, "On fast construction of SAH-based bounding volume hierarchies" (2007).
#include "compiler/stages/bvh/binary_bvh.hpp"

#include <algorithm>

#include "compiler/support/parallel.hpp"
#include "formats/records.hpp"

namespace warren {
namespace {

constexpr size_t kMostBins = 32;
/// From here on the items are halved, which keeps the largest scene within the format's depth.
constexpr uint32_t kBvhHalvingDepth = format::kMaxBvhDepth - 26;

/// A box as its least corner and its greatest one negated. Joining two is then the lesser of each
/// lane, which compilers do in two vector instructions.
struct Extent {
  static constexpr Extent of(const Bounds& box) {
    return {{box.min.x, box.min.y, box.min.z, 0, -box.max.x, -box.max.y, -box.max.z, 0}};
  }
  void add(const Extent& other) {
    for (size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] = lanes[lane] < other.lanes[lane] ? lanes[lane] : other.lanes[lane];
  }
  Bounds bounds() const {
    return {{lanes[0], lanes[1], lanes[2]}, {-lanes[4], -lanes[5], -lanes[6]}};
  }

  std::array<float, 8> lanes;
};

constexpr Extent kEmpty = Extent::of({});

struct Bin {
  void add(const Bin& other) {
    extent.add(other.extent);
    count += other.count;
  }
  /// Wide nodes make a subtree's cost grow far more slowly than its count. Packets are fullest if
  /// it is taken to grow in step, which keeps the two sides even.
  float cost(BvhUse use) const {
    return chanceOf(extent.bounds()) *
           (use == BvhUse::Packets ? float(count) : std::sqrt(float(count)));
  }

  Extent extent;
  uint32_t count;
};

/// Partitions the items, and returns how many went left: 0 if no plane parts them.
size_t splitByCost(std::span<BvhItem> items, const Bounds& centres, BvhUse use) {
  const size_t binCount = std::min(kMostBins, 4 + items.size() / 4);
  Vec3 scale;
  for (int axis = 0; axis < 3; ++axis)
    scale[axis] = float(binCount) * 0.9999F / std::max(centres.size()[axis], 1e-20F);
  auto binOf = [&](const BvhItem& item, int axis) {
    return size_t(int((item.bounds.centre()[axis] - centres.min[axis]) * scale[axis]));
  };
  std::array<std::array<Bin, kMostBins>, 3> bins;
  for (auto& row : bins) std::fill_n(row.begin(), binCount, Bin{kEmpty, 0});
  for (const BvhItem& item : items) {
    const Bin one{Extent::of(item.bounds), 1};
    for (int axis = 0; axis < 3; ++axis) bins[axis][binOf(item, axis)].add(one);
  }

  float least = Bounds::kFar;
  int bestAxis = 0;
  size_t firstOnRight = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<float, kMostBins> rightCosts;
    Bin right{kEmpty, 0};
    for (size_t bin = binCount; bin-- > 1;) {
      right.add(bins[axis][bin]);
      rightCosts[bin] = right.cost(use);
    }
    Bin left{kEmpty, 0};
    for (size_t bin = 1; bin < binCount; ++bin) {
      left.add(bins[axis][bin - 1]);
      const float cost = left.cost(use) + rightCosts[bin];
      if (left.count == 0 || left.count == items.size() || !(cost < least)) continue;
      least = cost;
      bestAxis = axis;
      firstOnRight = bin;
    }
  }
  // Which side an item takes is hard to foresee, so this partition has no branch.
  size_t count = 0;
  for (BvhItem& item : items) {
    const bool goesLeft = binOf(item, bestAxis) < firstOnRight;
    std::swap(item, items[count]);
    count += size_t(goesLeft);
  }
  return count;
}

void build(std::span<BvhItem> items, uint32_t first, uint32_t depth, BvhUse use,
           std::vector<BinaryBvhNode>& nodes) {
  const size_t self = nodes.size();
  Bounds bounds;
  Bounds centres;
  for (const BvhItem& item : items) {
    bounds.add(item.bounds);
    centres.add(item.bounds.centre());
  }
  nodes.push_back({bounds, first, uint32_t(items.size()), 0});
  if (items.size() <= (use == BvhUse::Packets ? 4 : 1)) return;

  size_t left = depth < kBvhHalvingDepth && items.size() > 2 ? splitByCost(items, centres, use) : 0;
  if (left == 0) left = items.size() / 2;
  const bool isLarge = items.size() > 8192;
  std::vector<BinaryBvhNode> rightNodes;
  fork(
      isLarge,
      [&] {
        build(items.first(left), first, depth + 1, use, nodes);
        nodes[self].right = uint32_t(nodes.size() - self);
      },
      [&] {
        build(items.subspan(left), first + uint32_t(left), depth + 1, use,
              isLarge ? rightNodes : nodes);
      });
  nodes.insert(nodes.end(), rightNodes.begin(), rightNodes.end());
}

}  // namespace

std::vector<BinaryBvhNode> buildBinaryBvh(std::span<BvhItem> items, BvhUse use) {
  std::vector<BinaryBvhNode> nodes;
  nodes.reserve(use == BvhUse::Packets ? items.size() : 2 * items.size());
  build(items, 0, 0, use, nodes);
  return nodes;
}

}  // namespace warren
