#include "compiler/stages/bvh/bvh.hpp"

#include <boost/container/static_vector.hpp>

#include "compiler/stages/bvh/spatial_splits.hpp"

namespace warren {
namespace {

using format::BvhNode;
using Children = boost::container::static_vector<uint32_t, BvhNode::kWidth>;

/// Chooses which binary nodes become wide ones, so that a query's expected cost is least: Ylitie,
/// Karras and Laine, "Efficient incoherent ray traversal on GPUs through compressed wide BVHs"
/// (2017).
class Collapse {
 public:
  explicit Collapse(const std::vector<BinaryBvhNode>& nodes) : nodes_(nodes), costs_(nodes.size()) {
    double total = 0;
    for (const BinaryBvhNode& node : nodes) total += node.right == 0 ? chanceOf(node.bounds) : 0;
    const float rent = kRent * float(total / nodes[0].count);
    for (size_t node = nodes.size(); node-- > 0;) {
      if (nodes[node].right == 0) continue;
      costs_[node].fill(chanceOf(nodes[node].bounds) + rent +
                        bestShare(node, BvhNode::kWidth).first);
      // With a slot for each of its leaves, a subtree needs no node.
      for (uint32_t slots = 2; slots < BvhNode::kWidth; ++slots)
        costs_[node][slots] = slots >= nodes[node].count
                                  ? 0
                                  : std::min(costs_[node][slots - 1], bestShare(node, slots).first);
    }
  }

  Children childrenOf(uint32_t node) const {
    Children children;
    spread(node, BvhNode::kWidth, children);
    // Lines of sight try them in this order.
    std::ranges::sort(children, {}, [&](uint32_t child) {
      return std::pair(-chanceOf(nodes_[child].bounds), child);
    });
    return children;
  }

 private:
  /// A charge for a node's place in the file, as a share of the mean chance of a leaf. It has the
  /// nodes that are seldom visited filled up.
  static constexpr float kRent = 0.1F;

  /// The least cost of giving a node's two children `slots` in all, and the left one's share.
  std::pair<float, uint32_t> bestShare(size_t node, uint32_t slots) const {
    std::pair<float, uint32_t> best{Bounds::kFar, 1};
    for (uint32_t left = 1; left < slots && left <= nodes_[node + 1].count; ++left)
      if (const float cost =
              costs_[node + 1][left] + costs_[node + nodes_[node].right][slots - left];
          cost < best.first)
        best = {cost, left};
    return best;
  }

  void spread(uint32_t node, uint32_t slots, Children& children) const {
    if (nodes_[node].right == 0 || slots == 1) return children.push_back(node);
    const auto [cost, left] = bestShare(node, slots);
    if (slots < BvhNode::kWidth && cost > costs_[node][1]) return children.push_back(node);
    spread(node + 1, left, children);
    spread(node + nodes_[node].right, slots - left, children);
  }

  const std::vector<BinaryBvhNode>& nodes_;
  std::vector<std::array<float, BvhNode::kWidth>> costs_;  // by the slots that a subtree may take
};

}  // namespace

Bvh buildBvh(const Mesh& mesh) {
  Packets packets = makePackets(mesh);
  if (packets.list.empty()) return {};
  std::vector<BvhItem> boxes = boxPackets(packets);
  const std::vector<BinaryBvhNode> binary = buildBinaryBvh(boxes, BvhUse::WideNodes);
  const Collapse collapse(binary);

  Bvh bvh{{}, std::move(packets.words)};
  std::vector<uint32_t> queue = {0};
  for (size_t next = 0; next < queue.size(); ++next) {
    const Children children = collapse.childrenOf(queue[next]);
    BvhNode& node = bvh.nodes.emplace_back();
    for (size_t slot = 0; slot < BvhNode::kWidth; ++slot) {
      // A spare slot gets an empty packet in a box that is inside out, which nothing enters.
      const BinaryBvhNode child = slot < children.size() ? binary[children[slot]] : BinaryBvhNode{};
      for (int axis = 0; axis < 3; ++axis) {
        node.bounds[2 * axis][slot] = child.bounds.min[axis];
        node.bounds[2 * axis + 1][slot] = child.bounds.max[axis];
      }
      if (child.right == 0) {
        node.children[slot] =
            (child.count == 0 ? format::Packet{} : packets.list[boxes[child.first].number])
                .asChild();
      } else {
        node.children[slot] = queue.size();
        queue.push_back(children[slot]);
      }
    }
  }
  return bvh;
}

}  // namespace warren
