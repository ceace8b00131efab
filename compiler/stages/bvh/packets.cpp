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
  std::vector<BvhItem> items;
  for (const uint32_t triangle : triangles) {
    if (!collides(mesh.kindOf(triangle)) || repeatsVertex(mesh.triangles[triangle])) continue;
    Bounds bounds;
    for (uint32_t corner : mesh.triangles[triangle]) bounds.add(mesh.vertices[corner]);
    items.push_back({bounds, triangle});
  }
  return items;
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
void appendPacket(Packets& packets, const Mesh& mesh, const PacketContents& contents) {
  std::vector<uint32_t>& words = packets.words;
  packets.list.push_back({uint32_t(words.size()), uint32_t(contents.triangles.size()),
                          uint32_t(contents.vertices.size())});
  for (const PacketTriangle triangle : contents.triangles) words.push_back(uint32_t(triangle.bits));
  for (int axis = 0; axis < 3; ++axis)
    for (const uint32_t vertex : contents.vertices)
      words.push_back(std::bit_cast<uint32_t>(mesh.vertices[vertex][axis]));
  for (const PacketTriangle triangle : contents.triangles)
    words.push_back(uint32_t(triangle.bits >> 32));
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
Packets makePackets(const Mesh& mesh, std::span<const uint32_t> triangles) {
  std::vector<BvhItem> items = collidingTriangles(mesh, triangles);
  if (items.empty()) return {};
  const std::vector<BinaryBvhNode> nodes = buildBinaryBvh(items, BvhPurpose::Packets);
  auto contentsOf = [&](const BinaryBvhNode& node) {
    return PacketContents(mesh, std::span(items).subspan(node.first, node.count));
  };

  const auto storageCost = float(kPacketStorageCost * mesh.area / mesh.geometrySize);
  auto costAsPacket = [&](const BinaryBvhNode& node) {
    if (node.count > Packet::kCapacity) return Bounds::kFar;
    const PacketContents contents = contentsOf(node);
    const bool fits = contents.triangles.size() == node.count;
    return fits ? contents.cost() * chanceOf(node.bounds) + storageCost : Bounds::kFar;
  };
  std::vector<float> costs(nodes.size());
  std::vector<bool> isPacket(nodes.size());
  for (size_t index = nodes.size(); index-- > 0;) {
    const BinaryBvhNode& node = nodes[index];
    const float whole = costAsPacket(node);
    const float apart = node.isLeaf() ? Bounds::kFar : costs[index + 1] + costs[index + node.right];
    isPacket[index] = whole <= apart;
    costs[index] = std::min(whole, apart);
  }

  Packets packets;
  size_t packedItems = 0;
  for (size_t index = 0; index < nodes.size(); ++index) {
    const bool isWithinPacket = nodes[index].first < packedItems;
    if (!isPacket[index] || isWithinPacket) continue;
    appendPacket(packets, mesh, contentsOf(nodes[index]));
    packedItems += nodes[index].count;
  }
  packets.words.resize(packets.words.size() + Packet::kPaddingWords);
  return packets;
}

}  // namespace warren
