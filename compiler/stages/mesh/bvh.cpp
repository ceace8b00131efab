#include "compiler/stages/mesh/bvh.hpp"

#include <boost/container/static_vector.hpp>

#include "compiler/stages/mesh/binary_bvh.hpp"

namespace warren {
namespace {

using format::BvhNode;
using format::Packet;
using format::PacketTriangle;

static_assert(kMaxTriangles < 1U << PacketTriangle::kIndexBits);

using Children = boost::container::static_vector<uint32_t, BvhNode::kWidth>;

std::vector<BvhItem> collidingTriangles(const Mesh& mesh) {
  std::vector<BvhItem> items;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const auto [a, b, c] = mesh.triangles[triangle];
    if (!collides(mesh.kindOf(triangle)) || a == b || b == c || c == a) continue;
    Bounds bounds;
    for (uint32_t corner : {a, b, c}) bounds.add(mesh.vertices[corner]);
    // The ray test moves a corner by rounding, in proportion to the triangle's size.
    bounds = bounds.grown(length(bounds.size()) * 0x1p-21F);
    for (int axis = 0; axis < 3; ++axis) {
      bounds.min[axis] = std::nextafter(bounds.min[axis], -Bounds::kFar);
      bounds.max[axis] = std::nextafter(bounds.max[axis], Bounds::kFar);
    }
    items.push_back({bounds, triangle, {a, b, c}});
  }
  return items;
}

/// Chooses which binary nodes become wide ones and which become packets, so that a query's expected
/// cost is least: Ylitie, Karras and Laine, "Efficient incoherent ray traversal on GPUs through
/// compressed wide BVHs" (2017).
class Collapse {
 public:
  explicit Collapse(const std::vector<BinaryBvhNode>& nodes) : nodes_(nodes), costs_(nodes.size()) {
    double total = 0;
    for (const BinaryBvhNode& node : nodes) total += node.right == 0 ? halfSurface(node.bounds) : 0;
    rent_ = kRentShare * float(total / nodes[0].count);
    for (size_t node = nodes.size(); node-- > 0;) {
      costs_[node].fill(std::min(costAsPacket(node), costAsNode(node)));
      if (nodes[node].right == 0) continue;
      for (uint32_t slots = 2; slots < BvhNode::kWidth; ++slots)
        costs_[node][slots] = std::min(costs_[node][slots - 1], bestShare(node, slots).first);
    }
  }

  bool isPacket(uint32_t node) const { return costs_[node][1] == costAsPacket(node); }

  Children childrenOf(uint32_t node) const {
    Children children;
    spread(node, BvhNode::kWidth, children);
    // Lines of sight try them in this order.
    std::ranges::sort(children, {}, [&](uint32_t child) {
      return std::pair(-halfSurface(nodes_[child].bounds), child);
    });
    return children;
  }

 private:
  // A visit to a node costs 1. The rent is a charge for file size, so that what is seldom visited
  // is packed tightly.
  static constexpr float kPacketCost = 2;
  static constexpr float kLargePacketCost = 2.5F;  // of over half the lanes: two batches for AVX2
  static constexpr float kRentShare = 0.25F;
  static constexpr float kNodeRent = 4;

  float costAsPacket(size_t node) const {
    if (!nodes_[node].fitsPacket) return Bounds::kFar;
    const float visit = nodes_[node].count > Packet::kCapacity / 2 ? kLargePacketCost : kPacketCost;
    return visit * halfSurface(nodes_[node].bounds) + rent_;
  }

  float costAsNode(size_t node) const {
    if (nodes_[node].right == 0) return Bounds::kFar;
    return halfSurface(nodes_[node].bounds) + rent_ * kNodeRent +
           bestShare(node, BvhNode::kWidth).first;
  }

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
  float rent_;
};

Packet writePacket(const Mesh& mesh, std::span<const BvhItem> items, std::vector<uint32_t>& words) {
  boost::container::static_vector<uint32_t, Packet::kCapacity> vertices;
  boost::container::static_vector<PacketTriangle, Packet::kCapacity> triangles;
  for (const BvhItem& item : items) {
    format::Corners corners = item.corners;
    for (uint32_t& corner : corners) {
      const auto place = uint32_t(std::ranges::find(vertices, corner) - vertices.begin());
      if (place == vertices.size()) vertices.push_back(corner);
      corner = place;
    }
    triangles.push_back(
        PacketTriangle::of(corners, mesh.triangleSurfaces[item.triangle], item.triangle));
  }
  const Packet packet{uint32_t(words.size()), uint32_t(triangles.size()),
                      uint32_t(vertices.size())};
  for (const PacketTriangle triangle : triangles) words.push_back(uint32_t(triangle.bits));
  for (int axis = 0; axis < 3; ++axis)
    for (const uint32_t vertex : vertices)
      words.push_back(std::bit_cast<uint32_t>(mesh.vertices[vertex][axis]));
  for (const PacketTriangle triangle : triangles) words.push_back(uint32_t(triangle.bits >> 32));
  return packet;
}

}  // namespace

Bvh buildBvh(const Mesh& mesh) {
  std::vector<BvhItem> items = collidingTriangles(mesh);
  if (items.empty()) return {};
  const std::vector<BinaryBvhNode> binary = buildBinaryBvh(items);
  const Collapse collapse(binary);

  Bvh bvh;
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
      if (slot >= children.size() || collapse.isPacket(children[slot])) {
        const auto own = std::span(items).subspan(child.first, child.count);
        node.children[slot] = writePacket(mesh, own, bvh.packetWords).asChild();
      } else {
        node.children[slot] = queue.size();
        queue.push_back(children[slot]);
      }
    }
  }
  bvh.packetWords.resize(bvh.packetWords.size() + Packet::kPaddingWords);
  return bvh;
}

}  // namespace warren
