// Each node sorts its items into bins along each axis, and parts them at the plane with the least
// expected cost: Wald, "On fast construction of SAH-based bounding volume hierarchies" (2007).
#include "compiler/stages/bvh/binary_bvh.hpp"

#include <algorithm>

#include "compiler/support/parallel.hpp"
#include "formats/records.hpp"

namespace warren {
namespace {

constexpr size_t kMostBins = 32;
/// With more items than this, a single pass over them is worth sharing among threads.
constexpr size_t kVeryManyBvhItems = 4 * kBlockSize;
/// From this depth the items are halved, which keeps the largest scene within the format's depth.
constexpr uint32_t kBvhHalvingDepth = format::kMaxBvhDepth - 26;

/// A box as its least corner and its greatest one negated. Joining two is then the lesser of each
/// lane, which compilers do in two vector instructions.
struct MinBox {
  static constexpr MinBox of(const Bounds& box) {
    return {{box.min.x, box.min.y, box.min.z, 0, -box.max.x, -box.max.y, -box.max.z, 0}};
  }
  void add(const MinBox& other) {
    for (size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] = lanes[lane] < other.lanes[lane] ? lanes[lane] : other.lanes[lane];
  }
  Bounds bounds() const {
    return {{lanes[0], lanes[1], lanes[2]}, {-lanes[4], -lanes[5], -lanes[6]}};
  }

  std::array<float, 8> lanes;
};

constexpr MinBox kEmptyMinBox = MinBox::of({});

struct BvhBin {
  void add(const BvhBin& other) {
    box.add(other.box);
    count += other.count;
  }
  /// Returns the expected cost of a subtree over these items. Wide nodes make that grow far more
  /// slowly than the count. Packets are fullest if it grows in step, which keeps the two sides
  /// even.
  float cost(BvhPurpose purpose) const {
    const float work = purpose == BvhPurpose::Packets ? float(count) : std::sqrt(float(count));
    return chanceOf(box.bounds()) * work;
  }

  MinBox box;
  uint32_t count;
};

/// Slices the box round the items' centres evenly along each axis.
class Binning {
 public:
  Binning(size_t items, const Bounds& centres)
      : count_(std::min(kMostBins, 4 + items / 4)), origin_(centres.min) {
    // The scale falls just short, so that the furthest centre still lies in the last bin.
    for (int axis = 0; axis < 3; ++axis)
      scale_[axis] = float(count_) * 0.9999F / std::max(centres.size()[axis], 1e-20F);
  }

  size_t count() const { return count_; }
  size_t binOf(const BvhItem& item, int axis) const {
    return size_t(int((item.bounds.centre()[axis] - origin_[axis]) * scale_[axis]));
  }

 private:
  size_t count_;
  Vec3 origin_;
  Vec3 scale_;
};

/// A plane between two bins. By default it has no bin on its left.
struct BinPlane {
  int axis = 0;
  size_t firstOnRight = 0;
};

/// Returns `summarise(items)`. For very many items, it joins the summaries of blocks with `add()`.
template <class Summarise>
auto summaryOf(std::span<const BvhItem> items, const Summarise& summarise) {
  if (items.size() <= kVeryManyBvhItems) return summarise(items);
  auto blocks = mapBlocks(items.size(), [&](uint32_t first, uint32_t end) {
    return summarise(items.subspan(first, end - first));
  });
  for (size_t block = 1; block < blocks.size(); ++block) blocks[0].add(blocks[block]);
  return blocks[0];
}

/// The boxes round some items, and round their centres.
struct ItemExtents {
  static ItemExtents of(std::span<const BvhItem> items) {
    ItemExtents extents;
    for (const BvhItem& item : items)
      extents.add({item.bounds, {item.bounds.centre(), item.bounds.centre()}});
    return extents;
  }
  void add(const ItemExtents& other) {
    bounds.add(other.bounds);
    centres.add(other.centres);
  }

  Bounds bounds, centres;
};

/// Some items, sorted into bins along each axis. Only the first `count` bins of a row are set.
struct BinRows {
  static BinRows of(std::span<const BvhItem> items, const Binning& binning) {
    BinRows binned;
    binned.count = binning.count();
    for (auto& row : binned.rows) std::fill_n(row.begin(), binned.count, BvhBin{kEmptyMinBox, 0});
    for (const BvhItem& item : items) {
      const BvhBin one{MinBox::of(item.bounds), 1};
      for (int axis = 0; axis < 3; ++axis) binned.rows[axis][binning.binOf(item, axis)].add(one);
    }
    return binned;
  }
  void add(const BinRows& other) {
    for (int axis = 0; axis < 3; ++axis)
      for (size_t bin = 0; bin < count; ++bin) rows[axis][bin].add(other.rows[axis][bin]);
  }

  std::array<std::array<BvhBin, kMostBins>, 3> rows;
  size_t count;
};

BinPlane cheapestPlane(std::span<const BvhItem> items, const Binning& binning, BvhPurpose purpose) {
  const BinRows binned = summaryOf(items, [&](auto some) { return BinRows::of(some, binning); });
  const auto& bins = binned.rows;

  BinPlane best;
  float leastCost = Bounds::kFar;
  for (int axis = 0; axis < 3; ++axis) {
    // One sweep finds the cost to the right of each plane, and a second adds that to its left.
    std::array<float, kMostBins> rightCosts;
    BvhBin right{kEmptyMinBox, 0};
    for (size_t bin = binning.count() - 1; bin > 0; --bin) {
      right.add(bins[axis][bin]);
      rightCosts[bin] = right.cost(purpose);
    }
    BvhBin left{kEmptyMinBox, 0};
    for (size_t bin = 1; bin < binning.count(); ++bin) {
      left.add(bins[axis][bin - 1]);
      const float cost = left.cost(purpose) + rightCosts[bin];
      const bool partsItems = left.count != 0 && left.count != items.size();
      if (partsItems && cost < leastCost) {
        leastCost = cost;
        best = {axis, bin};
      }
    }
  }
  return best;
}

/// Partitions the items, and returns how many went left. That is 0 if no plane parts them.
size_t splitByCost(std::span<BvhItem> items, const Bounds& centres, BvhPurpose purpose) {
  const Binning binning(items.size(), centres);
  const BinPlane plane = cheapestPlane(items, binning, purpose);
  // Which side an item takes is hard to foresee, so each is swapped, and only the count differs.
  size_t count = 0;
  for (BvhItem& item : items) {
    const bool goesLeft = binning.binOf(item, plane.axis) < plane.firstOnRight;
    std::swap(item, items[count]);
    count += size_t(goesLeft);
  }
  return count;
}

/// Appends the nodes over some items, whose first has the index `first` among them all.
void buildSubtree(std::span<BvhItem> items, uint32_t first, uint32_t depth, BvhPurpose purpose,
                  ProgressShare progress, std::vector<BinaryBvhNode>& nodes) {
  const size_t self = nodes.size();
  const auto [bounds, centres] = summaryOf(items, [](auto some) { return ItemExtents::of(some); });
  nodes.push_back({bounds, first, uint32_t(items.size()), 0});
  const size_t mostInLeaf = purpose == BvhPurpose::Packets ? 4 : 1;
  if (items.size() <= mostInLeaf) return;

  size_t left = 0;
  if (depth < kBvhHalvingDepth && items.size() > 2) left = splitByCost(items, centres, purpose);
  if (left == 0) left = items.size() / 2;
  const bool isLarge = items.size() > kManyBvhItems;
  auto shareOf = [&](size_t count) {
    return isLarge ? progress.part(double(count) / double(items.size())) : ProgressShare();
  };
  std::vector<BinaryBvhNode> rightNodes;
  fork(
      isLarge,
      [&] {
        buildSubtree(items.first(left), first, depth + 1, purpose, shareOf(left), nodes);
        nodes[self].right = uint32_t(nodes.size() - self);
      },
      [&] {
        buildSubtree(items.subspan(left), first + uint32_t(left), depth + 1, purpose,
                     shareOf(items.size() - left), isLarge ? rightNodes : nodes);
      });
  nodes.insert(nodes.end(), rightNodes.begin(), rightNodes.end());
  if (!isLarge) progress.advance(1);
}

}  // namespace

std::vector<BinaryBvhNode> buildBinaryBvh(std::span<BvhItem> items, BvhPurpose purpose,
                                          ProgressShare progress) {
  std::vector<BinaryBvhNode> nodes;
  nodes.reserve(purpose == BvhPurpose::Packets ? items.size() : 2 * items.size());
  buildSubtree(items, 0, 0, purpose, progress, nodes);
  return nodes;
}

}  // namespace warren
