// Sifting triangles for a sweep. A shape can touch a triangle only while no axis separates them,
// and that holds for any axis at all. So the axes need not be exact, and this only ever rules
// triangles out. The few that remain are tested exactly, in double, by the caller.

/// `low` and `high` bound, along some axis, where the shape's centre touches each triangle.
inline void narrow(Interval& interval, const Floats& low, const Floats& high,
                   const Floats& inverseSpeed) {
  const Floats first = low * inverseSpeed;
  const Floats second = high * inverseSpeed;
  interval.opens = max(min(first, second), interval.opens);
  interval.closes = min(max(first, second), interval.closes);
}

enum class Kind { Sphere, Capsule, Box };

template <Kind kKind>
struct Sieve {
  static constexpr float kRounding = 0x1p-21F;  // for each metre of distance

  /// `radius` is the volume's, with room for rounding.
  void separate(const Triangles& triangles, const Vectors& axis, const Floats& radius,
                Interval& interval) const {
    Floats support;
    if constexpr (kKind == Kind::Box)
      support = dot(abs(axis), all(volume.half) + Vectors{radius, radius, radius});
    else
      support = radius * sqrt(dot(axis, axis));
    if constexpr (kKind == Kind::Capsule) support = support + abs(dot(axis, all(volume.half)));
    const Floats a = dot(axis, triangles.corners[0]);
    const Floats b = dot(axis, triangles.corners[1]);
    const Floats c = dot(axis, triangles.corners[2]);
    narrow(interval, min(min(a, b), c) - support, max(max(a, b), c) + support,
           all(1) / dot(axis, all(volume.motion)));
  }

  /// The same for a box and the three axes that are square to an edge and to the box's own edges.
  void separateByEdge(const Triangles& triangles, size_t index, const Vectors& half,
                      Interval& interval) const {
    const Vectors edge = triangles.edge(index);
    const Vectors size = abs(edge);
    const Vectors atEdge = cross(edge, triangles.corners[index]);
    const Vectors opposite = cross(edge, triangles.corners[(index + 2) % 3]);
    const Vectors support = {size.y * half.z + size.z * half.y, size.z * half.x + size.x * half.z,
                             size.x * half.y + size.y * half.x};
    const Vectors low = min(atEdge, opposite) - support;
    const Vectors high = max(atEdge, opposite) + support;
    const Vectors speed = cross(edge, all(volume.motion));
    narrow(interval, low.x, high.x, all(1) / speed.x);
    narrow(interval, low.y, high.y, all(1) / speed.y);
    narrow(interval, low.z, high.z, all(1) / speed.z);
  }

  /// The shortest way to the capsule's segment at `t` from the edges of each triangle. Separating
  /// along it is a step of Newton's method towards the time of impact.
  Vectors wayFromEdges(const Triangles& triangles, const Floats& t) const {
    const Vectors centre = all(volume.motion) * t;
    const Vectors half = all(volume.half);
    const Floats halfSquared = dot(half, half);
    const Floats perHalfSquared = all(1) / halfSquared;
    Vectors shortest = half;
    Floats least = all(std::numeric_limits<float>::max());
    for (size_t i = 0; i < 3; ++i) {
      const Vectors edge = triangles.edge(i);
      const Floats edgeSquared = dot(edge, edge);
      Vectors way = centre - triangles.corners[i];
      const Floats onEdge = dot(edge, way);
      if constexpr (kKind == Kind::Sphere) {
        way = way - edge * clamp(onEdge / edgeSquared, 0, 1);
      } else {
        const Floats shared = dot(half, edge);
        const Floats onHalf = dot(half, way);
        const Floats guess = clamp((shared * onEdge - onHalf * edgeSquared) /
                                       (halfSquared * edgeSquared - shared * shared),
                                   -1, 1);
        const Floats along = clamp((shared * guess + onEdge) / edgeSquared, 0, 1);
        way = way - edge * along + half * clamp((shared * along - onHalf) * perHalfSquared, -1, 1);
      }
      const Floats squared = dot(way, way);
      shortest = {ifAtMost(squared, least, way.x, shortest.x),
                  ifAtMost(squared, least, way.y, shortest.y),
                  ifAtMost(squared, least, way.z, shortest.z)};
      least = min(squared, least);
    }
    return shortest;
  }

  /// When the volume may meet each triangle. It gives up once no lane that is `used` is open.
  Interval intervalOf(const Triangles& triangles, unsigned used) const {
    const Vectors lowest = triangles.lowest();
    const Vectors highest = triangles.highest();
    Interval interval{all(0), all(limit)};
    narrow(interval, lowest.x - all(padded[0]), highest.x + all(padded[0]), all(inverse[0]));
    narrow(interval, lowest.y - all(padded[1]), highest.y + all(padded[1]), all(inverse[1]));
    narrow(interval, lowest.z - all(padded[2]), highest.z + all(padded[2]), all(inverse[2]));
    if ((interval.open() & used) == 0) return interval;

    const Vectors farthest = max(abs(lowest), abs(highest)) + all(toVec3(reach));
    const Floats slack = (farthest.x + farthest.y + farthest.z) * all(kRounding);
    const Floats radius = all(volume.radius) + slack;
    separate(triangles, cross(triangles.edge(0), triangles.edge(1)), radius, interval);
    if ((interval.open() & used) == 0) return interval;
    if constexpr (kKind == Kind::Box)
      for (size_t edge = 0; edge < 3; ++edge)
        separateByEdge(triangles, edge, all(toVec3(reach)) + Vectors{slack, slack, slack},
                       interval);
    else
      separate(triangles, wayFromEdges(triangles, interval.opens), radius, interval);
    return interval;
  }

  /// This is out of line, so that the walk through the nodes has the registers to itself.
  WARREN_NOINLINE WARREN_FLATTEN void visit(uint64_t child) {
    withPacket(bvh, child, [&](const auto& leaf) { offer(leaf); });
  }

  /// Offers the triangles earliest first, since each hit rules out the later ones.
  void offer(const auto& leaf) {
    const Vertices vertices(leaf, volume.from);
    Sixteen<Interval> intervals;
    intervals.fill({.opens = all(1), .closes = all(0)});
    unsigned open = 0;
    for (size_t batch = 0; leaf.reaches(batch); ++batch) {
      intervals[batch] = intervalOf(Triangles(leaf, vertices, batch), leaf.usedLanes(batch));
      open |= intervals[batch].open() & leaf.usedLanes(batch);
    }
    if (open == 0) return;
    Sixteen<Ranks> ranks;
    rankByOpening(intervals, ranks);
    for (uint64_t next = leastAbove(ranks, 0); limit >= 0 && next <= lastRankWithin(limit);
         next = rankAfter(ranks, next))
      if (const size_t lane = next & kLaneBits; lane < leaf.packet.triangles)
        limit = take(leaf.triangle(lane), std::bit_cast<float>(uint32_t(next) & ~kLaneBits));
  }

  const BvhView& bvh;
  const SweptVolume& volume;
  Callback<float(const PackedTriangle&, float)> take;
  AxisValues inverse{};  // of the motion
  AxisValues reach{};    // from the volume's centre
  AxisValues padded{};   // the same, with room for rounding
  float limit = 1;
};

template <Kind kKind>
struct SweepSearch {
  Interval test(const BvhNode& node, size_t batch) const {
    return slabs.test<false>(node, batch, limit);
  }
  void visit(uint64_t child) {
    sieve.visit(child);
    limit = sieve.limit;
  }

  Sieve<kKind>& sieve;
  Slabs slabs;
  float limit = 1;
};

template <Kind kKind>
WARREN_FLATTEN void sift(const BvhView& bvh, const SweptVolume& volume,
                         Callback<float(const PackedTriangle&, float)> take) {
  const Axes from = Axes::of(volume.from);
  const Axes motion = Axes::of(volume.motion);
  const Axes inverse = inverseOf(motion);
  const Axes reach = abs(Axes::of(volume.half)) + Axes::of(volume.radius);
  Sieve<kKind> sieve{bvh, volume, take};
  store(inverse, sieve.inverse);
  store(reach, sieve.reach);
  store(reach + (reach + abs(motion)) * Axes::of(sieve.kRounding), sieve.padded);
  SweepSearch<kKind> search{sieve, Slabs(from, inverse, withRounding(bvh, from, motion, reach))};
  traverse<EarliestFirst>(bvh, search);
}

void eachInSweep(const BvhView& bvh, const SweptVolume& volume,
                 Callback<float(const PackedTriangle&, float)> take) {
  if (volume.isBox) return sift<Kind::Box>(bvh, volume, take);
  (volume.half == Vec3{} ? sift<Kind::Sphere> : sift<Kind::Capsule>)(bvh, volume, take);
}
