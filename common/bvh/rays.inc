// Rays, after Woop, Benthin and Wald, "Watertight ray/triangle intersection" (2013): corners are
// sheared so that the ray becomes an axis, and triangles that share an edge then agree on its side.
//
// A ray's answer is the least of all hits, by t and then by number. The tree's boxes are padded by
// more than a hit can be off (format::kBoxPadding), so no path culls that hit, however it rounds.

/// A ray in the form that the tests of triangles want. It lies in memory, since they pick its axes
/// at run time.
struct Ray {
  Ray(const BvhView& searched, const Filter& wanted, Sides stoppedBy)
      : sides(stoppedBy), filter(&wanted), bvh(&searched) {}

  AxisValues from, motion, inverse;
  std::array<uint8_t, 4> order;  // of the axes that become x, y and z
  Sides sides;
  const Filter* filter;
  const BvhView* bvh;
};

inline Vec3 toVec3(const AxisValues& values) { return {values[0], values[1], values[2]}; }

struct RayCrossing : TriangleCrossing<float> {
  PackedTriangle triangle;
};

/// The hit for a crossing. It is an optional so that firstHit() returns it without a copy, and out
/// of line so that the crossing takes none of the registers that the search needs.
WARREN_NOINLINE std::optional<RayHit> describe(const Ray& ray, const RayCrossing& crossing) {
  const PackedTriangle triangle = crossing.triangle;
  const Vec3 motion = toVec3(ray.motion);
  const Vec3 first = triangle.corner(0);
  Vec3 normal = cross(triangle.corner(1) - first, triangle.corner(2) - first);
  // A triangle of no area can still plug a seam, but has no normal.
  if (dot(normal, normal) < 1e-30F) normal = motion;
  return RayHit{surfacePoint(*ray.bvh, triangle, toVec3(ray.from) + motion * crossing.t,
                             normal * std::copysign(1 / length(normal), -dot(normal, motion))),
                crossing.t, crossing.u, crossing.v, crossing.front};
}

/// A leaf's vertices where the ray is the z axis, from 0 to 1.
struct Sheared {
  Sixteen<Floats> x, y, z;
};

/// Offers `sink` the hits in one leaf. `Sink::take(crossing)` returns the new limit on t.
template <class Sink>
struct LeafCrosser {
  /// A triangle whose area, seen along the ray, cancels more than this is too thin for floats.
  static constexpr float kMostCancellation = 64;

  void visit(const auto& leaf) {
    const size_t axisX = ray.order[0];
    const size_t axisY = ray.order[1];
    const size_t axisZ = ray.order[2];
    const Floats shearZ = all(ray.inverse[axisZ]);
    const Floats shearX = all(ray.motion[axisX]) * shearZ;
    const Floats shearY = all(ray.motion[axisY]) * shearZ;
    Sheared sheared{leaf.coordinates(axisX, ray.from[axisX]),
                    leaf.coordinates(axisY, ray.from[axisY]),
                    leaf.coordinates(axisZ, ray.from[axisZ])};
    auto& [x, y, z] = sheared;
    for (size_t batch = 0; batch < kBatches; ++batch) {
      x[batch] = x[batch] - shearX * z[batch];
      y[batch] = y[batch] - shearY * z[batch];
      z[batch] = z[batch] * shearZ;
    }
    for (size_t batch = 0; leaf.reaches(batch); ++batch) crossBatch(leaf, sheared, batch);
  }

  void crossBatch(const auto& leaf, const Sheared& sheared, size_t batch) {
    const auto& [x, y, depth] = sheared;
    const Floats ax = leaf.template atCorner<0>(x, batch);
    const Floats ay = leaf.template atCorner<0>(y, batch);
    const Floats bx = leaf.template atCorner<1>(x, batch);
    const Floats by = leaf.template atCorner<1>(y, batch);
    const Floats cx = leaf.template atCorner<2>(x, batch);
    const Floats cy = leaf.template atCorner<2>(y, batch);
    // Rounding can turn an edge's sign to zero but never over, so no hit is lost here.
    const std::array products = {bx * cy, cx * ay, ax * by};
    const Floats weightA = products[0] - by * cx;
    const Floats weightB = products[1] - cy * ax;
    const Floats weightC = products[2] - ay * bx;
    const unsigned inside = (atMost(all(0), min(min(weightA, weightB), weightC)) |
                             atMost(max(max(weightA, weightB), weightC), all(0))) &
                            leaf.usedLanes(batch);
    // Where one batch holds them all, the rest costs less than a mispredicted branch.
    if (kBatches > 1 && inside == 0) return;

    const Floats total = weightA + weightB + weightC;
    const Floats t = (weightA * leaf.template atCorner<0>(depth, batch) +
                      weightB * leaf.template atCorner<1>(depth, batch) +
                      weightC * leaf.template atCorner<2>(depth, batch)) /
                     total;
    const unsigned inRange = atMost(all(0), t) & atMost(t, all(limit));
    const unsigned thin = atMost(abs(total) * all(kMostCancellation),
                                 abs(products[0]) + abs(products[1]) + abs(products[2]));
    unsigned hits = inside & (inRange | thin);
    while (hits != 0) {
      const size_t lane = takeLane(hits);
      const PackedTriangle triangle = leaf.triangle(batch * kLanes + lane);
      if ((thin >> lane & 1) != 0) {
        crossThin({lanesOf(x), lanesOf(y), lanesOf(depth)}, triangle);
      } else {
        const float sum = laneOf(total, lane);
        offer({{laneOf(t, lane), laneOf(weightB, lane) / sum, laneOf(weightC, lane) / sum,
                sum * ray.inverse[ray.order[2]] < 0},
               triangle});
      }
    }
  }

  /// Products of floats are exact in double, which keeps needles from giving hits far off the ray.
  void crossThin(const std::array<LaneValues, 3>& sheared, const PackedTriangle& triangle) {
    auto corner = [&](size_t which) {
      const size_t vertex = triangle.record.corner(which);
      return Vec3d{sheared[0][vertex], sheared[1][vertex], sheared[2][vertex]};
    };
    const Vec3d a = corner(0);
    const Vec3d b = corner(1);
    const Vec3d c = corner(2);
    const Vec3d weights = cross(Vec3d{a.x, b.x, c.x}, Vec3d{a.y, b.y, c.y});
    const double total = weights.x + weights.y + weights.z;
    const Vec3d shares = weights / total;
    const double t = dot(shares, Vec3d{a.z, b.z, c.z});
    if (shares.x >= 0 && shares.y >= 0 && shares.z >= 0 && t >= 0)
      offer({{float(t), float(shares.y), float(shares.z), total * ray.inverse[ray.order[2]] < 0},
             triangle});
  }

  void offer(RayCrossing crossing) {
    crossing.t = std::abs(crossing.t);  // for -0
    if (crossing.t <= limit && (ray.sides == Sides::Both || crossing.front) &&
        passes(*ray.bvh, *ray.filter, crossing.triangle))
      limit = sink.take(crossing);
  }

  const Ray& ray;
  Sink& sink;
  float limit;
};

/// This is out of line, so that the walk through the nodes has the registers to itself.
template <class Sink>
WARREN_NOINLINE WARREN_FLATTEN float crossLeaf(const Ray& ray, Sink& sink, uint64_t child,
                                               float limit) {
  LeafCrosser<Sink> crosser{ray, sink, limit};
  withPacket(*ray.bvh, child, [&](const auto& leaf) { crosser.visit(leaf); });
  return crosser.limit;
}

template <class Sink>
struct RaySearch {
  Interval test(const BvhNode& node, size_t batch) const {
    return slabs.test<true>(node, batch, limit);
  }
  void visit(uint64_t child) { limit = crossLeaf(ray, sink, child, limit); }

  const Ray& ray;
  Sink& sink;
  Slabs slabs;
  float limit = 1;
};

/// Fills in the rest of `ray`, and offers `sink` its hits.
template <class Order, class Sink>
inline void traceRay(Ray& ray, Vec3 start, Vec3 end, Sink& sink) {
  constexpr float kLeastLength = 1e-19F;
  // By the axes along which it runs at least as far as along the next: the longest comes last.
  static constexpr std::array<std::array<uint8_t, 4>, 8> kOrders = {
      {{1, 2, 0}, {1, 2, 0}, {2, 0, 1}, {1, 2, 0}, {0, 1, 2}, {0, 1, 2}, {2, 0, 1}, {1, 2, 0}}};
  const Axes from = Axes::of(start);
  const Axes to = Axes::of(end);
  const Axes motion = to - from;
  const Axes inverse = inverseOf(motion);
  const Axes farthest = Axes::of(kMaxCoordinate);
  if ((atMost(abs(from), farthest) & atMost(abs(to), farthest)) != kAllAxes ||
      atMost(abs(motion), Axes::of(kLeastLength)) == kAllAxes)
    return;
  store(from, ray.from);
  store(motion, ray.motion);
  store(inverse, ray.inverse);
  ray.order = kOrders[atMost(next(abs(motion)), abs(motion))];
  const Axes half = withRounding(*ray.bvh, from, motion, Axes::of(0));
  RaySearch<Sink> search{ray, sink, Slabs(from, inverse, half)};
  traverse<Order>(*ray.bvh, search);
}

struct KeepFirst {
  float take(const RayCrossing& crossing) {
    if (!found || crossing.t < first.t || crossing.triangle.number() < first.triangle.number())
      first = crossing;
    found = true;
    return crossing.t;
  }
  RayCrossing first;
  bool found = false;
};

struct PassOn {
  float take(const RayCrossing& crossing) {
    found = true;
    return taker ? (*taker)(*describe(ray, crossing)) : -1;
  }
  const Ray& ray;
  const Callback<float(const RayHit&)>* taker;
  bool found = false;
};

WARREN_FLATTEN std::optional<RayHit> firstHit(const BvhView& bvh, Vec3 from, Vec3 to,
                                              const Filter& filter, Sides sides) {
  Ray ray(bvh, filter, sides);
  KeepFirst sink;
  traceRay<EarliestFirst>(ray, from, to, sink);
  if (!sink.found) return {};
  return describe(ray, sink.first);
}

WARREN_FLATTEN bool anyHit(const BvhView& bvh, Vec3 from, Vec3 to, const Filter& filter,
                           Sides sides, const Callback<float(const RayHit&)>* taker) {
  Ray ray(bvh, filter, sides);
  PassOn sink{ray, taker};
  traceRay<LargestFirst>(ray, from, to, sink);
  return sink.found;
}
