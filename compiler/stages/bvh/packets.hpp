// The leaves of the BVH: small groups of triangles that a query tests all at once.
#pragma once

#include <boost/container/static_vector.hpp>
#include <span>

#include "compiler/stages/mesh/mesh.hpp"

namespace warren {

template <class Item>
using PacketList = boost::container::static_vector<Item, format::Packet::kCapacity>;

struct UnpackedPacket {
  std::array<Vec3, 3> cornersOf(format::PacketTriangle triangle) const {
    return {vertices[triangle.corner(0)], vertices[triangle.corner(1)],
            vertices[triangle.corner(2)]};
  }

  PacketList<Vec3> vertices;
  PacketList<format::PacketTriangle> triangles;
};

/// All the packets, in their stored form.
struct Packets {
  UnpackedPacket unpack(uint32_t number) const;

  std::vector<format::Packet> list;
  std::vector<uint32_t> words;
};

/// Puts each of the triangles that collides into one packet, with its neighbours.
Packets makePackets(const Mesh& mesh, std::span<const uint32_t> triangles, ProgressShare progress);

}  // namespace warren
