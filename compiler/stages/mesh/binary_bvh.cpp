// Wald, "On fast construction of SAH-based bounding volume hierarchies" (2007).
#include "compiler/stages/mesh/binary_bvh.hpp"

#include <algorithm>

#include "compiler/support/parallel.hpp"
#include "formats/records.hpp"

namespace warren {
namespace {

constexpr size_t kPacket = format::Packet::kCapacity;
constexpr size_t kMostBins = 32;
constexpr size_t kLargestLeaf = 4;
/// From here on the items are halved, which keeps the largest scene within the format's depth.
constexpr uint32_t kHalvingDepth = format::kMaxBvhDepth - 26;

struct Bin {
  void add(const Bin& other) {
    bounds.add(other.bounds);
    count += other.count;
  }
  /// Wide nodes and packets make a subtree's cost grow more slowly than its count. The power 3/4
  /// suits real levels. It is taken by square roots, which round alike everywhere.
  float cost() const {
    const float root = std::sqrt(float(count));
    return halfSurface(bounds) * root * std::sqrt(root);
  }

  Bounds bounds;
  size_t count = 0;
};

/// Partitions the items, and returns how many went left: 0 if no plane parts them.
size_t splitByCost(std::span<BvhItem> items, const Bounds& centres) {
  const size_t binCount = std::min(kMostBins, 4 + items.size() / 4);
  Vec3 scale;
  for (int axis = 0; axis < 3; ++axis)
    scale[axis] = float(binCount) * 0.9999F / std::max(centres.size()[axis], 1e-20F);
  auto binOf = [&](const BvhItem& item, int axis) {
    return uint32_t((item.bounds.centre()[axis] - centres.min[axis]) * scale[axis]);
  };
  std::array<std::array<Bin, kMostBins>, 3> bins;
  for (const BvhItem& item : items)
    for (int axis = 0; axis < 3; ++axis) bins[axis][binOf(item, axis)].add({item.bounds, 1});

  float least = Bounds::kFar;
  int bestAxis = 0;
  size_t firstOnRight = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<float, kMostBins> rightCosts{};
    Bin right;
    for (size_t bin = binCount; bin-- > 1;) {
      right.add(bins[axis][bin]);
      rightCosts[bin] = right.cost();
    }
    Bin left;
    for (size_t bin = 1; bin < binCount; ++bin) {
      left.add(bins[axis][bin - 1]);
      const float cost = left.cost() + rightCosts[bin];
      if (left.count == 0 || left.count == items.size() || !(cost < least)) continue;
      least = cost;
      bestAxis = axis;
      firstOnRight = bin;
    }
  }
  const auto right = std::partition(items.begin(), items.end(), [&](const BvhItem& item) {
    return binOf(item, bestAxis) < firstOnRight;
  });
  return size_t(right - items.begin());
}

bool fitsPacket(std::span<const BvhItem> items) {
  if (items.size() > kPacket) return false;
  std::array<uint32_t, kPacket> vertices{};
  size_t count = 0;
  for (const BvhItem& item : items)
    for (const uint32_t vertex : item.corners) {
      if (std::count(vertices.begin(), vertices.begin() + count, vertex) != 0) continue;
      if (count == kPacket) return false;
      vertices[count++] = vertex;
    }
  return true;
}

void build(std::span<BvhItem> items, uint32_t first, uint32_t depth,
           std::vector<BinaryBvhNode>& nodes) {
  const size_t self = nodes.size();
  Bounds bounds;
  Bounds centres;
  for (const BvhItem& item : items) {
    bounds.add(item.bounds);
    centres.add(item.bounds.centre());
  }
  nodes.push_back({bounds, first, uint32_t(items.size()), 0, fitsPacket(items)});
  if (nodes.back().fitsPacket && items.size() <= kLargestLeaf) return;

  size_t left = depth < kHalvingDepth ? splitByCost(items, centres) : 0;
  if (left == 0) left = items.size() / 2;
  const bool isLarge = items.size() > 8192;
  std::vector<BinaryBvhNode> rightNodes;
  fork(
      isLarge,
      [&] {
        build(items.first(left), first, depth + 1, nodes);
        nodes[self].right = uint32_t(nodes.size() - self);
      },
      [&] {
        build(items.subspan(left), first + uint32_t(left), depth + 1, isLarge ? rightNodes : nodes);
      });
  nodes.insert(nodes.end(), rightNodes.begin(), rightNodes.end());
}

}  // namespace

std::vector<BinaryBvhNode> buildBinaryBvh(std::span<BvhItem> items) {
  std::vector<BinaryBvhNode> nodes;
  build(items, 0, 0, nodes);
  return nodes;
}

}  // namespace warren
