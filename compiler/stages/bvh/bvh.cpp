#include "compiler/stages/bvh/bvh.hpp"

#include <boost/container/static_vector.hpp>
#include <numeric>

#include "compiler/stages/bvh/spatial_splits.hpp"

namespace warren {
namespace {

using format::BvhNode;
using WideChildren = boost::container::static_vector<uint32_t, BvhNode::kWidth>;

/// Chooses which binary nodes become wide ones, so that a query's expected cost is least: Ylitie,
/// Karras and Laine, "Efficient incoherent ray traversal on GPUs through compressed wide BVHs"
/// (2017). From the leaves up, it finds the least cost of each subtree for each count of slots that
/// the subtree may take in the wide node above. With one slot, the subtree is a wide node itself.
class WideCollapse {
 public:
  explicit WideCollapse(const std::vector<BinaryBvhNode>& nodes)
      : nodes_(nodes), costs_(nodes.size()) {
    double chanceOfLeaves = 0;
    for (const BinaryBvhNode& node : nodes)
      if (node.isLeaf()) chanceOfLeaves += chanceOf(node.bounds);
    const float storageCost = kNodeStorageCost * float(chanceOfLeaves / nodes[0].count);
    visitFromLeavesUp(nodes, 0, [&](uint32_t node) {
      if (nodes[node].isLeaf()) return;
      auto& costs = costs_[node];
      costs[1] = chanceOf(nodes[node].bounds) + storageCost + bestShare(node, BvhNode::kWidth).cost;
      for (uint32_t slots = 2; slots < BvhNode::kWidth; ++slots) {
        const bool hasSlotForEachLeaf = slots >= nodes[node].count;
        costs[slots] =
            hasSlotForEachLeaf ? 0 : std::min(costs[slots - 1], bestShare(node, slots).cost);
      }
    });
  }

  /// Returns the binary nodes that fill the slots of a wide one. The likeliest come first, since
  /// lines of sight try them in this order.
  WideChildren childrenOf(uint32_t node) const {
    WideChildren children;
    fillSlots(node, BvhNode::kWidth, children);
    std::ranges::sort(children, {}, [&](uint32_t child) {
      return std::pair(-chanceOf(nodes_[child].bounds), child);
    });
    return children;
  }

 private:
  /// A node's place in the file costs this share of the mean chance of a leaf. That fills up the
  /// nodes which are seldom visited.
  static constexpr float kNodeStorageCost = 0.1F;

  struct Share {
    float cost;
    uint32_t leftSlots;
  };

  /// Finds the cheapest way to share some slots between a node's two children.
  Share bestShare(size_t node, uint32_t slots) const {
    const size_t left = node + 1;
    const size_t right = node + nodes_[node].right;
    Share best{Bounds::kFar, 1};
    for (uint32_t leftSlots = 1; leftSlots < slots && leftSlots <= nodes_[left].count;
         ++leftSlots) {
      const float cost = costs_[left][leftSlots] + costs_[right][slots - leftSlots];
      if (cost < best.cost) best = {cost, leftSlots};
    }
    return best;
  }

  /// Appends the cheapest cut through a subtree that takes at most `slots`.
  void fillSlots(uint32_t node, uint32_t slots, WideChildren& children) const {
    if (nodes_[node].isLeaf() || slots == 1) return children.push_back(node);
    const Share share = bestShare(node, slots);
    const bool isCheaperWhole = slots < BvhNode::kWidth && share.cost > costs_[node][1];
    if (isCheaperWhole) return children.push_back(node);
    fillSlots(node + 1, share.leftSlots, children);
    fillSlots(node + nodes_[node].right, slots - share.leftSlots, children);
  }

  const std::vector<BinaryBvhNode>& nodes_;
  /// Each binary node has a cost for each count of slots.
  std::vector<std::array<float, BvhNode::kWidth>> costs_;
};

}  // namespace

Bvh buildBvh(const Mesh& mesh, ProgressShare progress) {
  std::vector<uint32_t> triangles(mesh.size());
  std::iota(triangles.begin(), triangles.end(), 0U);
  return buildBvh(mesh, triangles, progress);
}

Bvh buildBvh(const Mesh& mesh, std::span<const uint32_t> triangles, ProgressShare progress) {
  Packets packets = makePackets(mesh, triangles, progress.part(0.8));
  if (packets.list.empty()) return {};
  std::vector<BvhItem> boxes = boxPackets(packets);
  const std::vector<BinaryBvhNode> binary =
      buildBinaryBvh(boxes, BvhPurpose::WideNodes, progress.part(0.15));
  const WideCollapse collapse(binary);

  Bvh bvh{{}, std::move(packets.words)};
  // The wide nodes are stored breadth first, so each has its place in this queue as its index.
  std::vector<uint32_t> queue = {0};
  for (size_t next = 0; next < queue.size(); ++next) {
    const WideChildren children = collapse.childrenOf(queue[next]);
    BvhNode& node = bvh.nodes.emplace_back();
    for (size_t slot = 0; slot < BvhNode::kWidth; ++slot) {
      // A spare slot gets an empty packet in a box that is inside out, which nothing enters.
      const BinaryBvhNode child = slot < children.size() ? binary[children[slot]] : BinaryBvhNode{};
      for (int axis = 0; axis < 3; ++axis) {
        node.bounds[2 * axis][slot] = child.bounds.min[axis];
        node.bounds[2 * axis + 1][slot] = child.bounds.max[axis];
      }
      if (slot >= children.size()) {
        node.children[slot] = format::Packet{}.asChild();
      } else if (child.isLeaf()) {
        node.children[slot] = packets.list[boxes[child.first].number].asChild();
      } else {
        node.children[slot] = queue.size();
        queue.push_back(children[slot]);
      }
    }
  }
  return bvh;
}

}  // namespace warren
