// Sifting triangles for a sweep. A shape can touch a triangle only while no axis separates them,
// and that holds for any axis at all. So the axes need not be exact, and this only ever rules
// triangles out. The few that remain are tested exactly, in double, by the caller.

/// `low` and `high` bound, along some axis, where the shape's centre touches each triangle.
inline void narrow(Window& window, const Floats& low, const Floats& high,
                   const Floats& inverseSpeed) {
  const Floats first = low * inverseSpeed;
  const Floats second = high * inverseSpeed;
  window.opens = max(min(first, second), window.opens);
  window.closes = min(max(first, second), window.closes);
}

using Kind = Shape::Kind;

template <Kind kKind>
struct SweepSearch {
  SweepSearch(const SweptVolume& swept, Callback<float(const PackedTriangle&, float)> taker)
      : volume(swept), take(taker) {
    reach = absolute(volume.half) + Vec3{volume.radius, volume.radius, volume.radius};
    inverseMotion = {aim(0, volume.from.x, volume.motion.x, reach.x),
                     aim(1, volume.from.y, volume.motion.y, reach.y),
                     aim(2, volume.from.z, volume.motion.z, reach.z)};
  }

  float aim(size_t axis, float from, float motion, float half) {
    leading[axis] = all(from + std::copysign(half, motion));
    trailing[axis] = all(from - std::copysign(half, motion));
    return slabs.aim(axis, motion);
  }

  Window test(const BvhNode& node, size_t batch) const {
    return slabs.test(node, batch, leading, trailing, limit);
  }

  /// `radius` is the volume's, with room for rounding.
  void separate(const Triangles& triangles, const Vectors& axis, const Floats& radius,
                Window& window) const {
    Floats support;
    if constexpr (kKind == Kind::Box)
      support = dot(abs(axis), all(volume.half) + Vectors{radius, radius, radius});
    else
      support = radius * sqrt(dot(axis, axis));
    if constexpr (kKind == Kind::Capsule) support = support + abs(dot(axis, all(volume.half)));
    const Floats a = dot(axis, triangles.corners[0]);
    const Floats b = dot(axis, triangles.corners[1]);
    const Floats c = dot(axis, triangles.corners[2]);
    narrow(window, min(min(a, b), c) - support, max(max(a, b), c) + support,
           all(1) / dot(axis, all(volume.motion)));
  }

  /// The same for a box and the three axes that are square to an edge and to the box's own edges.
  void separateByEdge(const Triangles& triangles, size_t index, const Vectors& half,
                      Window& window) const {
    const Vectors edge = triangles.edge(index);
    const Vectors size = abs(edge);
    const Vectors atEdge = cross(edge, triangles.corners[index]);
    const Vectors opposite = cross(edge, triangles.corners[(index + 2) % 3]);
    const Vectors support = {size.y * half.z + size.z * half.y, size.z * half.x + size.x * half.z,
                             size.x * half.y + size.y * half.x};
    const Vectors low = min(atEdge, opposite) - support;
    const Vectors high = max(atEdge, opposite) + support;
    const Vectors speed = cross(edge, all(volume.motion));
    narrow(window, low.x, high.x, all(1) / speed.x);
    narrow(window, low.y, high.y, all(1) / speed.y);
    narrow(window, low.z, high.z, all(1) / speed.z);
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
  Window windowOn(const Triangles& triangles, unsigned used) const {
    const Vectors lowest = triangles.lowest();
    const Vectors highest = triangles.highest();
    constexpr float kRounding = 0x1p-21F;  // for each metre of distance
    const Vectors farthest = max(abs(lowest), abs(highest)) + all(reach);
    const Floats slack = (farthest.x + farthest.y + farthest.z) * all(kRounding);
    const Vectors padded = all(reach) + Vectors{slack, slack, slack};
    const Vectors low = lowest - padded;
    const Vectors high = highest + padded;

    Window window{all(0), all(limit)};
    narrow(window, low.x, high.x, all(inverseMotion.x));
    narrow(window, low.y, high.y, all(inverseMotion.y));
    narrow(window, low.z, high.z, all(inverseMotion.z));
    if ((window.open() & used) == 0) return window;

    const Floats radius = all(volume.radius) + slack;
    separate(triangles, cross(triangles.edge(0), triangles.edge(1)), radius, window);
    if ((window.open() & used) == 0) return window;
    if constexpr (kKind == Kind::Box)
      for (size_t edge = 0; edge < 3; ++edge) separateByEdge(triangles, edge, padded, window);
    else
      separate(triangles, wayFromEdges(triangles, window.opens), radius, window);
    return window;
  }

  /// Earliest first, since each hit rules out the later ones.
  void visit(const Leaf& leaf) {
    const Vertices vertices(leaf, volume.from);
    Sixteen<Window> windows;
    windows.fill({.opens = all(1), .closes = all(0)});
    unsigned open = 0;
    for (size_t batch = 0; leaf.reaches(batch); ++batch) {
      windows[batch] = windowOn(Triangles(leaf, vertices, batch), leaf.usedLanes(batch));
      open |= windows[batch].open() & leaf.usedLanes(batch);
    }
    if (open == 0) return;
    Sixteen<Ranks> ranks;
    rankByOpening(windows, ranks);
    for (uint64_t next = leastAbove(ranks, 0); next <= lastRankWithin(limit);
         next = rankAfter(ranks, next))
      if (const size_t lane = next & kLaneBits; lane < leaf.packet.triangles) {
        limit = take(leaf.triangle(lane), std::bit_cast<float>(uint32_t(next) & ~kLaneBits));
      }
  }

  const SweptVolume& volume;
  Callback<float(const PackedTriangle&, float)> take;
  Slabs slabs;
  std::array<Floats, 3> leading, trailing;
  Vec3 reach, inverseMotion;
  float limit = 1;
};

template <Kind kKind>
WARREN_FLATTEN void sift(const LevelData& level, const SweptVolume& volume,
                         Callback<float(const PackedTriangle&, float)> take) {
  SweepSearch<kKind> search(volume, take);
  traverse<EarliestFirst>(level, search);
}

void eachInSweep(const LevelData& level, const SweptVolume& volume,
                 Callback<float(const PackedTriangle&, float)> take) {
  if (volume.isBox) return sift<Kind::Box>(level, volume, take);
  (volume.half == Vec3{} ? sift<Kind::Sphere> : sift<Kind::Capsule>)(level, volume, take);
}
