// Reading a packet of triangles into lanes.

/// The packet in a leaf of the BVH, which has at most `kSize` triangles and as many vertices.
template <size_t kSize>
struct PacketLanes {
  PacketLanes(const BvhView& bvh, uint64_t child)
      : packet(format::Packet::fromChild(child)),
        words(bvh.packetWords.data() + packet.firstWord) {}

  /// Whether a batch is worth a look. The first always is, which saves a branch.
  bool reaches(size_t batch) const {
    return batch == 0 || (batch * kLanes < kSize && batch * kLanes < packet.triangles);
  }
  unsigned usedLanes(size_t batch) const {
    return ((1U << packet.triangles) - 1) >> batch * kLanes;
  }
  /// A lane for each vertex, measured from `origin`.
  Sixteen<Floats> coordinates(size_t axis, float origin) const {
    Sixteen<Floats> row;
    for (size_t batch = 0; batch < kBatches; ++batch)
      row[batch] = Floats::load(words + packet.coordinateRow(axis) + batch * kLanes) - all(origin);
    return row;
  }
  /// From a lane for each vertex to a lane for each triangle of a batch.
  template <int kCorner>
  Floats atCorner(const Sixteen<Floats>& byVertex, size_t batch) const {
    return lookUp<kCorner * format::PacketTriangle::kCornerBits, kSize>(byVertex,
                                                                        words + batch * kLanes);
  }
  PackedTriangle triangle(size_t lane) const { return {words, packet, lane}; }

  format::Packet packet;
  const uint32_t* words;
};

/// Calls `visit(leaf)`. With eight lanes, a packet that fits one register takes far less work.
template <class Visitor>
inline void withPacket(const BvhView& bvh, uint64_t child, const Visitor& visit) {
  if constexpr (kLanes == 8)
    if (const auto packet = format::Packet::fromChild(child);
        std::max(packet.triangles, packet.vertices) <= kLanes)
      return visit(PacketLanes<kLanes>(bvh, child));
  visit(PacketLanes<format::Packet::kCapacity>(bvh, child));
}
