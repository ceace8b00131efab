#include "compiler/stages/mesh/bvh.hpp"

#include <boost/container/static_vector.hpp>

#include "compiler/stages/mesh/binary_bvh.hpp"

namespace warren {
namespace {

using format::BvhNode;
using format::Packet;
using Children = boost::container::static_vector<uint32_t, BvhNode::kWidth>;

std::vector<BvhItem> collidingTriangles(const Mesh& mesh) {
  std::vector<BvhItem> items;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const auto [a, b, c] = mesh.triangles[triangle];
    if (!collides(mesh.kindOf(triangle)) || a == b || b == c || c == a) continue;
    Bounds bounds;
    for (uint32_t corner : {a, b, c}) bounds.add(mesh.vertices[corner]);
    // The ray test moves a corner by rounding, in proportion to the triangle's size.
    items.push_back({bounds.grown(length(bounds.size()) * 0x1p-21F), triangle});
  }
  return items;
}

/// Chooses which binary nodes become wide ones, so that their surfaces sum to the least: Ylitie,
/// Karras and Laine, "Efficient incoherent ray traversal on GPUs through compressed wide BVHs".
class Collapse {
 public:
  explicit Collapse(const std::vector<BinaryBvhNode>& nodes) : nodes_(nodes), costs_(nodes.size()) {
    for (size_t node = nodes.size(); node-- > 0;) {
      if (nodes[node].right == 0) continue;
      costs_[node][1] = halfSurface(nodes[node].bounds) + bestShare(node, BvhNode::kWidth).first;
      for (uint32_t slots = 2; slots < BvhNode::kWidth; ++slots)
        costs_[node][slots] = std::min(costs_[node][slots - 1], bestShare(node, slots).first);
    }
  }

  Children childrenOf(uint32_t node) const {
    Children children;
    spread(node, BvhNode::kWidth, children);
    return children;
  }

 private:
  /// The least cost of giving a node's two children `slots` in all, and the left one's share.
  std::pair<float, uint32_t> bestShare(size_t node, uint32_t slots) const {
    std::pair<float, uint32_t> best{Bounds::kFar, 1};
    for (uint32_t left = 1; left < slots; ++left)
      best = std::min(
          best, {costs_[node + 1][left] + costs_[node + nodes_[node].right][slots - left], left});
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

uint32_t writePacket(const Mesh& mesh, std::span<const BvhItem> items, const BinaryBvhNode& leaf,
                     std::vector<uint32_t>& words) {
  for (size_t lane = 0; lane < leaf.count; ++lane) {
    const uint32_t triangle = items[leaf.first + lane].triangle;
    auto at = [&](size_t row) -> uint32_t& {
      return words[size_t{leaf.first} * Packet::kRows + row * leaf.count + lane];
    };
    at(Packet::kTriangleRow) = triangle;
    at(Packet::kSurfaceRow) = mesh.triangleSurfaces[triangle];
    size_t row = Packet::kFirstCornerRow;
    for (uint32_t corner : mesh.triangles[triangle])
      for (int axis = 0; axis < 3; ++axis)
        at(row++) = std::bit_cast<uint32_t>(mesh.vertices[corner][axis]);
  }
  return BvhNode::kLeaf | leaf.first << BvhNode::kCountBits | (leaf.count - 1);
}

}  // namespace

Bvh buildBvh(const Mesh& mesh) {
  std::vector<BvhItem> items = collidingTriangles(mesh);
  if (items.empty()) return {};
  const std::vector<BinaryBvhNode> binary = buildBinaryBvh(items);
  const Collapse collapse(binary);

  Bvh bvh;
  bvh.packetWords.resize(items.size() * Packet::kRows + Packet::kPaddingWords);
  std::vector<uint32_t> queue = {0};
  for (size_t next = 0; next < queue.size(); ++next) {
    const Children children = collapse.childrenOf(queue[next]);
    BvhNode& node = bvh.nodes.emplace_back();
    for (size_t slot = 0; slot < BvhNode::kWidth; ++slot) {
      // A spare slot gets a box that is inside out, which nothing enters.
      const Bounds box = slot < children.size() ? binary[children[slot]].bounds : Bounds{};
      for (int axis = 0; axis < 3; ++axis) {
        node.bounds[2 * axis][slot] = box.min[axis];
        node.bounds[2 * axis + 1][slot] = box.max[axis];
      }
      if (slot >= children.size()) continue;
      if (const BinaryBvhNode& child = binary[children[slot]]; child.right == 0) {
        node.children[slot] = writePacket(mesh, items, child, bvh.packetWords);
      } else {
        node.children[slot] = uint32_t(queue.size());
        queue.push_back(children[slot]);
      }
    }
  }
  // Any real leaf serves for the spare slots. The last node has nothing but leaves.
  for (BvhNode& node : bvh.nodes)
    std::ranges::replace(node.children, 0U, uint32_t{bvh.nodes.back().children[0]});
  return bvh;
}

}  // namespace warren
