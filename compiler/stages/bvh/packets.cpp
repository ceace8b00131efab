#include "compiler/stages/bvh/packets.hpp"

#include "compiler/stages/bvh/binary_bvh.hpp"
#include "compiler/stages/mesh/edges.hpp"

namespace warren {
namespace {

using format::Packet;
using format::PacketTriangle;

static_assert(kMaxTriangles < 1U << PacketTriangle::kIndexBits);

/// A packet's place in the tree and in the file costs this many times a triangle's mean area.
/// More packs the triangles tighter, and has each query test more of them.
constexpr double kPacketStorageCost = 8;

std::vector<BvhItem> collidingTriangles(const Mesh& mesh, std::span<const uint32_t> triangles) {
  return parallelCollect<BvhItem>(triangles.size(), [&](uint32_t place, auto& items) {
    const uint32_t triangle = triangles[place];
    if (!collides(mesh.kindOf(triangle)) || repeatsVertex(mesh.triangles[triangle])) return;
    Bounds bounds;
    for (uint32_t corner : mesh.triangles[triangle]) bounds.add(mesh.vertices[corner]);
    items.push_back({bounds, triangle});
  });
}

/// A packet's own vertices and triangles. It stops at the first vertex that does not fit.
struct PacketContents {
  PacketContents(const Mesh& mesh, std::span<const BvhItem> items) {
    for (const BvhItem& item : items) {
      format::Corners corners = mesh.triangles[item.number];
      for (uint32_t& corner : corners) {
        const auto place = uint32_t(std::ranges::find(vertices, corner) - vertices.begin());
        if (place == Packet::kCapacity) return;
        if (place == vertices.size()) vertices.push_back(corner);
        corner = place;
      }
      triangles.push_back(
          PacketTriangle::of(corners, mesh.triangleSurfaces[item.number], item.number));
    }
  }

  /// Returns the relative cost of testing the packet. With AVX2, up to eight triangles on eight
  /// vertices take a quick path, and more than eight triangles take two turns.
  float cost() const {
    constexpr size_t kHalf = Packet::kCapacity / 2;
    if (triangles.size() > kHalf) return 1.8F;
    return vertices.size() > kHalf ? 1.5F : 1;
  }

  PacketList<uint32_t> vertices;
  PacketList<PacketTriangle> triangles;
};

/// Stores a packet in the rows that format::Packet describes.
void storePacket(const Mesh& mesh, const PacketContents& contents, uint32_t* words) {
  for (const PacketTriangle triangle : contents.triangles) *words++ = uint32_t(triangle.bits);
  for (int axis = 0; axis < 3; ++axis)
    for (const uint32_t vertex : contents.vertices)
      *words++ = std::bit_cast<uint32_t>(mesh.vertices[vertex][axis]);
  for (const PacketTriangle triangle : contents.triangles) *words++ = uint32_t(triangle.bits >> 32);
}

}  // namespace

UnpackedPacket Packets::unpack(uint32_t number) const {
  const Packet packet = list[number];
  const uint32_t* own = &words[packet.firstWord];
  UnpackedPacket unpacked;
  for (size_t vertex = 0; vertex < packet.vertices; ++vertex) {
    auto at = [&](size_t axis) {
      return std::bit_cast<float>(own[packet.coordinateRow(axis) + vertex]);
    };
    unpacked.vertices.push_back({at(0), at(1), at(2)});
  }
  for (size_t lane = 0; lane < packet.triangles; ++lane)
    unpacked.triangles.push_back(PacketTriangle::in(own, packet, lane));
  return unpacked;
}

// The packets are the cheapest cut through a tree of the triangles, found from its leaves up.
Packets makePackets(const Mesh& mesh, std::span<const uint32_t> triangles, ProgressShare progress) {
  std::vector<BvhItem> items = collidingTriangles(mesh, triangles);
  if (items.empty()) return {};
  const std::vector<BinaryBvhNode> nodes =
      buildBinaryBvh(items, BvhPurpose::Packets, progress.part(0.75));
  auto contentsOf = [&](const BinaryBvhNode& node) {
    return PacketContents(mesh, std::span(items).subspan(node.first, node.count));
  };

  const auto storageCost = float(kPacketStorageCost * mesh.area / mesh.geometrySize);
  std::vector<float> costs(nodes.size());
  // A node that is cheapest as one packet has the count of its vertices here, and any other has 0.
  std::vector<uint8_t> vertexCounts(nodes.size());
  visitFromLeavesUp(nodes, 0, [&](uint32_t index) {
    const BinaryBvhNode& node = nodes[index];
    costs[index] = node.isLeaf() ? Bounds::kFar : costs[index + 1] + costs[index + node.right];
    if (node.count > Packet::kCapacity) return;
    const PacketContents contents = contentsOf(node);
    const float whole = contents.cost() * chanceOf(node.bounds) + storageCost;
    if (contents.triangles.size() < node.count || (!node.isLeaf() && whole > costs[index])) return;
    costs[index] = whole;
    vertexCounts[index] = uint8_t(contents.vertices.size());
  });
  progress.advance(0.15);

  Packets packets;
  std::vector<uint32_t> packetNodes;
  size_t words = 0;
  size_t packedItems = 0;
  for (uint32_t index = 0; index < nodes.size(); ++index) {
    if (vertexCounts[index] == 0) continue;
    const bool isWithinPacket = nodes[index].first < packedItems;
    if (isWithinPacket) continue;
    packetNodes.push_back(index);
    packets.list.push_back({uint32_t(words), nodes[index].count, vertexCounts[index]});
    words += packets.list.back().size();
    packedItems += nodes[index].count;
  }
  packets.words.resize(words + Packet::kPaddingWords);
  forEachBlock(packetNodes.size(), [&](uint32_t first, uint32_t end) {
    for (uint32_t number = first; number < end; ++number)
      storePacket(mesh, contentsOf(nodes[packetNodes[number]]),
                  &packets.words[packets.list[number].firstWord]);
  });
  progress.advance(0.1);
  return packets;
}

}  // namespace warren
