// Finding the triangles whose bounds are near a box.

struct NearSearch {
  /// Opens a little before the distance to boxes that are given relative to the centre.
  Window windowOn(const Vector16& low, const Vector16& high) const {
    const Vector16 none = all(Vec3{});
    const Vector16 gap = max(max(low, none - high) - all(half), none);
    return {sqrt(dot(gap, gap)) * all(1 - 0x1p-20F), all(limit)};
  }

  Window test(const BvhNode& node) const {
    return windowOn(lowestOf(node) - all(centre), highestOf(node) - all(centre));
  }

  void visit(const Leaf& leaf) {
    const Triangle16 triangles(leaf, centre);
    const Float16 distance = windowOn(triangles.lowest(), triangles.highest()).opens;
    for (unsigned waiting = leaf.usedLanes(); (waiting &= atMost(distance, all(limit))) != 0;)
      limit = take(leaf.triangle(takeLane(waiting)));
  }

  Vec3 centre, half;
  float limit;
  Callback<float(PackedTriangle)> take;
};

WARREN_FLATTEN void eachNearBox(const LevelData& level, Vec3 centre, Vec3 half, float reach,
                                Callback<float(PackedTriangle)> take) {
  NearSearch search{centre, half, reach, take};
  traverse<EarliestFirst>(level, search);
}
