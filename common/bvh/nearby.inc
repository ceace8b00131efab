// Finding the triangles whose bounds are near a point.

struct NearSearch {
  /// The interval opens a little before the distance to each box, which is given from the centre.
  Interval intervalOf(const Vectors& low, const Vectors& high) const {
    const Vectors none = all(Vec3{});
    const Vectors gap = max(max(low, none - high), none);
    return {sqrt(dot(gap, gap)) * all(1 - 0x1p-20F), all(limit)};
  }

  Interval test(const BvhNode& node, size_t batch) const {
    return intervalOf(cornersOf(node, 0, batch) - all(centre),
                      cornersOf(node, 1, batch) - all(centre));
  }

  void visit(uint64_t child) {
    const PacketLanes<format::Packet::kCapacity> leaf(bvh, child);
    const Vertices vertices(leaf, centre);
    for (size_t batch = 0; leaf.reaches(batch); ++batch) {
      const Triangles triangles(leaf, vertices, batch);
      const Floats distance = intervalOf(triangles.lowest(), triangles.highest()).opens;
      for (unsigned waiting = leaf.usedLanes(batch);
           (waiting &= atMost(distance, all(limit))) != 0;)
        limit = take(leaf.triangle(batch * kLanes + takeLane(waiting)));
    }
  }

  const BvhView& bvh;
  Vec3 centre;
  float limit;
  Callback<float(PackedTriangle)> take;
};

WARREN_FLATTEN void eachNear(const BvhView& bvh, Vec3 centre, float reach,
                             Callback<float(PackedTriangle)> take) {
  NearSearch search{bvh, centre, reach, take};
  traverse<EarliestFirst>(bvh, search);
}
