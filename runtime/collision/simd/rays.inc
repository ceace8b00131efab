// Rays, after Woop, Benthin and Wald, "Watertight ray/triangle intersection" (2013): corners are
// sheared so that the ray becomes an axis, and triangles that share an edge then agree on its side.

struct Ray {
  Ray(Vec3 start, Vec3 end, const Filter& wanted, Sides stoppedBy)
      : from{start.x, start.y, start.z},
        motion{end.x - start.x, end.y - start.y, end.z - start.z},
        filter(wanted),
        sides(stoppedBy),
        isUsable(isInRange(start) && isInRange(end) && dot(end - start, end - start) > 0) {}

  std::array<float, 3> from, motion;
  const Filter& filter;
  Sides sides;
  bool isUsable;
};

struct RayCrossing : TriangleCrossing<float> {
  PackedTriangle triangle;
};

/// Never empty: firstHit() returns it without a copy. Inlined, it would keep the crossing in
/// registers that the search needs.
WARREN_NOINLINE std::optional<RayHit> describe(const LevelData& level, const Ray& ray,
                                               const RayCrossing& crossing) {
  const PackedTriangle triangle = crossing.triangle;
  const Vec3 motion = toVec3(ray.motion);
  const Vec3 first = triangle.corner(0);
  Vec3 normal = cross(triangle.corner(1) - first, triangle.corner(2) - first);
  // A triangle of no area can still plug a seam, but has no normal.
  if (dot(normal, normal) < 1e-30F) normal = motion;
  return RayHit{surfacePoint(level, triangle, toVec3(ray.from) + motion * crossing.t,
                             normal * std::copysign(1 / length(normal), -dot(normal, motion))),
                crossing.t, crossing.u, crossing.v, crossing.front};
}

/// A leaf's vertices where the ray is the z axis, from 0 to 1.
struct Sheared {
  Sixteen<Floats> x, y, z;
};

/// `Sink::take(crossing)` returns the new limit on t.
template <class Sink>
struct RaySearch {
  /// A triangle whose area, seen along the ray, cancels more than this is too thin for floats.
  static constexpr float kMostCancellation = 64;

  RaySearch(const LevelData& searched, const Ray& cast, Sink& taker)
      : level(searched),
        ray(cast),
        sink(taker),
        from{all(ray.from[0]), all(ray.from[1]), all(ray.from[2])} {
    const std::array inverse = {slabs.aim(0, ray.motion[0]), slabs.aim(1, ray.motion[1]),
                                slabs.aim(2, ray.motion[2])};
    // The longest axis and the two that follow it, chosen without a branch.
    const float x = std::abs(ray.motion[0]);
    const float y = std::abs(ray.motion[1]);
    const size_t choice = size_t(y > x) + 2 * size_t(std::abs(ray.motion[2]) > std::max(x, y));
    static constexpr std::array<std::array<uint8_t, 4>, 4> kAxes = {
        {{1, 2, 0}, {2, 0, 1}, {0, 1, 2}, {0, 1, 2}}};
    axisX = kAxes[choice][0];
    axisY = kAxes[choice][1];
    axisZ = kAxes[choice][2];
    shearX = ray.motion[axisX] * inverse[axisZ];
    shearY = ray.motion[axisY] * inverse[axisZ];
    shearZ = inverse[axisZ];
  }

  Window test(const BvhNode& node, size_t batch) const {
    return slabs.test(node, batch, from, from, limit);
  }

  void visit(const Leaf& leaf) {
    Sheared sheared{leaf.coordinates(axisX, ray.from[axisX]),
                    leaf.coordinates(axisY, ray.from[axisY]),
                    leaf.coordinates(axisZ, ray.from[axisZ])};
    auto& [x, y, z] = sheared;
    for (size_t batch = 0; batch < kBatches; ++batch) {
      x[batch] = x[batch] - all(shearX) * z[batch];
      y[batch] = y[batch] - all(shearY) * z[batch];
      z[batch] = z[batch] * all(shearZ);
    }
    for (size_t batch = 0; leaf.reaches(batch); ++batch) crossBatch(leaf, sheared, batch);
  }

  void crossBatch(const Leaf& leaf, const Sheared& sheared, size_t batch) {
    const auto& [x, y, depth] = sheared;
    const Floats ax = leaf.atCorner<0>(x, batch);
    const Floats ay = leaf.atCorner<0>(y, batch);
    const Floats bx = leaf.atCorner<1>(x, batch);
    const Floats by = leaf.atCorner<1>(y, batch);
    const Floats cx = leaf.atCorner<2>(x, batch);
    const Floats cy = leaf.atCorner<2>(y, batch);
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
    const Floats t =
        (weightA * leaf.atCorner<0>(depth, batch) + weightB * leaf.atCorner<1>(depth, batch) +
         weightC * leaf.atCorner<2>(depth, batch)) /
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
                sum * shearZ < 0},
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
      offer({{float(t), float(shares.y), float(shares.z), total * shearZ < 0}, triangle});
  }

  void offer(RayCrossing crossing) {
    crossing.t = std::abs(crossing.t);  // for -0
    if (crossing.t <= limit && (ray.sides == Sides::Both || crossing.front) &&
        passes(level, ray.filter, crossing.triangle))
      limit = sink.take(crossing);
  }

  const LevelData& level;
  const Ray& ray;
  Sink& sink;
  std::array<Floats, 3> from;
  Slabs slabs;
  size_t axisX, axisY, axisZ;
  float shearX, shearY, shearZ;
  float limit = 1;
};

template <class Order, class Sink>
inline void traceRay(const LevelData& level, const Ray& ray, Sink& sink) {
  if (!ray.isUsable) return;
  RaySearch<Sink> search(level, ray, sink);
  traverse<Order>(level, search);
}

struct KeepFirst {
  float take(const RayCrossing& crossing) {
    found = true;
    first = crossing;
    return crossing.t;
  }
  RayCrossing first{};
  bool found = false;
};

struct PassOn {
  float take(const RayCrossing& crossing) {
    found = true;
    return taker ? (*taker)(*describe(level, ray, crossing)) : -1;
  }
  const LevelData& level;
  const Ray& ray;
  const Callback<float(const RayHit&)>* taker;
  bool found = false;
};

WARREN_FLATTEN std::optional<RayHit> firstHit(const LevelData& level, Vec3 from, Vec3 to,
                                              const Filter& filter, Sides sides) {
  const Ray ray(from, to, filter, sides);
  KeepFirst sink;
  traceRay<EarliestFirst>(level, ray, sink);
  if (!sink.found) return {};
  return describe(level, ray, sink.first);
}

WARREN_FLATTEN bool anyHit(const LevelData& level, Vec3 from, Vec3 to, const Filter& filter,
                           Sides sides, const Callback<float(const RayHit&)>* taker) {
  const Ray ray(from, to, filter, sides);
  PassOn sink{level, ray, taker};
  traceRay<LargestFirst>(level, ray, sink);
  return sink.found;
}
