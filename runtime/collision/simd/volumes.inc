// Sifting triangles for sweeps and overlaps. This only rules triangles out, with room for rounding;
// the few that remain are tested exactly, in double, by the caller.

struct Vector8 {
  Float8 x, y, z;
};

inline Vector8 broadcast(Vec3 v) { return {broadcast(v.x), broadcast(v.y), broadcast(v.z)}; }
inline Vector8 abs(const Vector8& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
inline Vector8 operator+(const Vector8& a, const Vector8& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vector8 operator-(const Vector8& a, const Vector8& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vector8 operator*(const Vector8& v, Float8 s) { return {v.x * s, v.y * s, v.z * s}; }
inline Vector8 min(const Vector8& a, const Vector8& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
inline Vector8 max(const Vector8& a, const Vector8& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
inline Float8 dot(const Vector8& a, const Vector8& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector8 cross(const Vector8& a, const Vector8& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// A leaf's triangles, relative to a point.
struct Triangle8 {
  static Vector8 corner(const Leaf& leaf, size_t index) {
    return {leaf.coordinate(index, 0), leaf.coordinate(index, 1), leaf.coordinate(index, 2)};
  }

  Triangle8(const Leaf& leaf, const Vector8& origin)
      : a(corner(leaf, 0) - origin), b(corner(leaf, 1) - origin), c(corner(leaf, 2) - origin) {}

  Vector8 lowest() const { return min(min(a, b), c); }
  Vector8 highest() const { return max(max(a, b), c); }

  Vector8 a, b, c;
};

struct SweepSearch {
  static constexpr bool kOrdered = true;

  /// The stretch of t in which the volume may touch each triangle.
  struct Window {
    /// `low` and `high` bound, along some axis, where the volume's centre touches the triangle.
    void narrow(Float8 low, Float8 high, Float8 inverseSpeed) {
      const Float8 first = low * inverseSpeed;
      const Float8 second = high * inverseSpeed;
      opens = max(min(first, second), opens);
      closes = min(max(first, second), closes);
    }
    unsigned open() const { return atMost(opens, closes); }

    Float8 opens, closes;
  };

  SweepSearch(const SweptVolume& swept, Callback<float(PackedTriangle, float)> taker)
      : volume(swept), take(taker) {
    reach = volume.halfBox + absolute(volume.halfSegment) +
            Vec3{volume.radius, volume.radius, volume.radius};
    inverseMotion = {1 / volume.motion.x, 1 / volume.motion.y, 1 / volume.motion.z};
    slabs.setAxis(0, volume.from.x, volume.motion.x, reach.x);
    slabs.setAxis(1, volume.from.y, volume.motion.y, reach.y);
    slabs.setAxis(2, volume.from.z, volume.motion.z, reach.z);
  }

  unsigned test(const BvhNode& node, Lanes& keys) const { return slabs.test(node, limit, keys); }

  // Any direction can separate two shapes, so the axes themselves need not be exact.
  void separate(const Triangle8& triangle, const Vector8& axis, Float8 radius,
                Window& window) const {
    const Float8 support = radius * sqrt(dot(axis, axis)) +
                           dot(abs(axis), broadcast(volume.halfBox)) +
                           abs(dot(axis, broadcast(volume.halfSegment)));
    const Float8 a = dot(axis, triangle.a);
    const Float8 b = dot(axis, triangle.b);
    const Float8 c = dot(axis, triangle.c);
    window.narrow(min(min(a, b), c) - support, max(max(a, b), c) + support,
                  broadcast(1) / dot(axis, broadcast(volume.motion)));
  }

  void visit(const Leaf& leaf) {
    const Triangle8 triangle(leaf, broadcast(volume.from));
    const Vector8 lowest = triangle.lowest();
    const Vector8 highest = triangle.highest();
    constexpr float kRounding = 0x1p-21F;  // for each metre of distance
    const Vector8 farthest = max(abs(lowest), abs(highest));
    const Float8 slack = (farthest.x + farthest.y + farthest.z) * broadcast(kRounding);
    const Vector8 padded = broadcast(reach) + Vector8{slack, slack, slack};
    const Vector8 low = lowest - padded;
    const Vector8 high = highest + padded;

    Window window{broadcast(0), broadcast(limit)};
    window.narrow(low.x, high.x, broadcast(inverseMotion.x));
    window.narrow(low.y, high.y, broadcast(inverseMotion.y));
    window.narrow(low.z, high.z, broadcast(inverseMotion.z));
    if ((window.open() & leaf.usedLanes()) == 0) return;

    const Float8 radius = broadcast(volume.radius) + slack;
    const Vector8 motion = broadcast(volume.motion);
    const std::array<Vector8, 3> edges = {triangle.b - triangle.a, triangle.c - triangle.b,
                                          triangle.a - triangle.c};
    separate(triangle, cross(edges[0], edges[1]), radius, window);
    if ((window.open() & leaf.usedLanes()) == 0) return;
    for (const Vector8& edge : edges) separate(triangle, cross(edge, motion), radius, window);
    offer(leaf, window);
  }

  /// Earliest first, since each hit rules out the later ones.
  void offer(const Leaf& leaf, const Window& window) {
    Lanes opens;
    store(window.opens, opens.data());
    for (unsigned waiting = window.open() & leaf.usedLanes(); waiting != 0;) {
      Pending earliest = ~Pending{0};
      for (unsigned rest = waiting; rest != 0;) {
        const size_t lane = takeLane(rest);
        earliest = std::min(earliest, pending(opens[lane], uint32_t(lane)));
      }
      const auto lane = uint32_t(earliest);
      limit = take(leaf.triangle(lane), keyOf(earliest));
      waiting &= ~(1U << lane) & atMost(window.opens, broadcast(limit));
    }
  }

  const SweptVolume& volume;
  Callback<float(PackedTriangle, float)> take;
  Slabs slabs;
  Vec3 reach, inverseMotion;
  float limit = 1;
};

void eachInSweep(const LevelData& level, const SweptVolume& volume,
                 Callback<float(PackedTriangle, float)> take) {
  SweepSearch search(volume, take);
  traverse(level, search);
}

struct NearSearch {
  static constexpr bool kOrdered = true;

  /// A little under the distance to boxes that are given relative to the centre.
  Float8 distanceTo(const Vector8& low, const Vector8& high) const {
    const Vector8 none = broadcast(Vec3{});
    const Vector8 gap = max(max(low, none - high) - broadcast(half), none);
    return sqrt(dot(gap, gap)) * broadcast(1 - 0x1p-20F);
  }

  unsigned test(const BvhNode& node, Lanes& keys) const {
    const Vector8 low{load(&node.bounds[0]), load(&node.bounds[2]), load(&node.bounds[4])};
    const Vector8 high{load(&node.bounds[1]), load(&node.bounds[3]), load(&node.bounds[5])};
    const Float8 distance = distanceTo(low - broadcast(centre), high - broadcast(centre));
    store(distance, keys.data());
    return atMost(distance, broadcast(limit));
  }

  void visit(const Leaf& leaf) {
    const Triangle8 triangle(leaf, broadcast(centre));
    const Float8 distance = distanceTo(triangle.lowest(), triangle.highest());
    for (unsigned waiting = leaf.usedLanes(); (waiting &= atMost(distance, broadcast(limit))) != 0;)
      limit = take(leaf.triangle(takeLane(waiting)));
  }

  Vec3 centre, half;
  float limit;
  Callback<float(PackedTriangle)> take;
};

void eachNearBox(const LevelData& level, Vec3 centre, Vec3 half, float reach,
                 Callback<float(PackedTriangle)> take) {
  NearSearch search{centre, half, reach, take};
  traverse(level, search);
}
