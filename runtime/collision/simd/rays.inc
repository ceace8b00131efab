// Rays, after Woop, Benthin and Wald, "Watertight ray/triangle intersection" (2013): corners are
// sheared so that the ray becomes an axis, and triangles that share an edge then agree on its side.

/// `Sink::take(crossing)` returns the new limit on t.
template <class Sink>
struct RaySearch {
  static constexpr bool kOrdered = Sink::kOrdered;

  struct Sheared {
    Float8 x, y, z;
  };

  RaySearch(const LevelData& searched, const Ray& cast, Sink& taker)
      : level(searched), ray(cast), sink(taker) {
    for (size_t axis = 0; axis < 3; ++axis)
      slabs.setAxis(axis, ray.from[axis], ray.motion[axis], 0);
    const float x = std::abs(ray.motion[0]);
    const float y = std::abs(ray.motion[1]);
    axisZ = std::abs(ray.motion[2]) > std::max(x, y) ? 2 : size_t(y > x);
    constexpr std::array<uint8_t, 4> kNext = {1, 2, 0, 1};
    axisX = kNext[axisZ];
    axisY = kNext[axisZ + 1];
    shearX = ray.motion[axisX] / ray.motion[axisZ];
    shearY = ray.motion[axisY] / ray.motion[axisZ];
  }

  unsigned test(const BvhNode& node, Lanes& keys) const { return slabs.test(node, limit, keys); }

  Sheared shear(const Leaf& leaf, size_t corner) const {
    const Float8 z = leaf.coordinate(corner, axisZ) - broadcast(ray.from[axisZ]);
    return {leaf.coordinate(corner, axisX) - broadcast(ray.from[axisX]) - broadcast(shearX) * z,
            leaf.coordinate(corner, axisY) - broadcast(ray.from[axisY]) - broadcast(shearY) * z, z};
  }

  void visit(const Leaf& leaf) {
    const Sheared a = shear(leaf, 0);
    const Sheared b = shear(leaf, 1);
    const Sheared c = shear(leaf, 2);
    // Rounding can turn an edge's sign to zero but never over, so no hit is lost here.
    const Float8 weightA = b.x * c.y - b.y * c.x;
    const Float8 weightB = c.x * a.y - c.y * a.x;
    const Float8 weightC = a.x * b.y - a.y * b.x;
    unsigned inside = atMost(broadcast(0), min(min(weightA, weightB), weightC)) |
                      atMost(max(max(weightA, weightB), weightC), broadcast(0));
    inside &= leaf.usedLanes();
    if (inside == 0) return;

    alignas(32) std::array<Lanes, 9> rows;
    storeCorner(a, &rows[0]);
    storeCorner(b, &rows[3]);
    storeCorner(c, &rows[6]);
    do {
      const size_t lane = takeLane(inside);
      confirm(rows, lane, leaf.triangle(lane));
    } while (inside != 0);
  }

  static void storeCorner(const Sheared& corner, Lanes* rows) {
    store(corner.x, rows[0].data());
    store(corner.y, rows[1].data());
    store(corner.z, rows[2].data());
  }

  // Products of floats are exact in double, which keeps needles from giving hits far off the ray.
  void confirm(const std::array<Lanes, 9>& rows, size_t lane, PackedTriangle triangle) {
    const Vec3d a{rows[0][lane], rows[1][lane], rows[2][lane]};
    const Vec3d b{rows[3][lane], rows[4][lane], rows[5][lane]};
    const Vec3d c{rows[6][lane], rows[7][lane], rows[8][lane]};
    const double weightA = b.x * c.y - b.y * c.x;
    const double weightB = c.x * a.y - c.y * a.x;
    const double weightC = a.x * b.y - a.y * b.x;
    const double total = weightA + weightB + weightC;
    const double scaled = total * ray.motion[axisZ];
    const double t = (weightA * a.z + weightB * b.z + weightC * c.z) / scaled;
    const double worstWeight = std::min({weightA * total, weightB * total, weightC * total});
    if (!(std::min({worstWeight, t, limit - t}) >= 0 && t <= limit)) return;

    const bool front = scaled < 0;
    if ((ray.sides == Sides::FrontOnly && !front) || !passes(level, ray.filter, triangle)) return;
    limit = sink.take(
        {{std::abs(float(t)), float(weightB / total), float(weightC / total), front}, triangle});
  }

  const LevelData& level;
  const Ray& ray;
  Sink& sink;
  Slabs slabs;
  size_t axisX, axisY, axisZ;
  float shearX, shearY;
  float limit = 1;
};

template <class Sink>
inline void traceRay(const LevelData& level, const Ray& ray, Sink& sink) {
  RaySearch<Sink> search(level, ray, sink);
  traverse(level, search);
}

struct KeepFirst {
  static constexpr bool kOrdered = true;
  float take(const RayCrossing& crossing) {
    found = true;
    first = crossing;
    return crossing.t;
  }
  RayCrossing& first;
  bool found = false;
};

struct StopAtAny {
  static constexpr bool kOrdered = false;
  float take(const RayCrossing& /*crossing*/) {
    found = true;
    return -1;
  }
  bool found = false;
};

struct PassOn {
  static constexpr bool kOrdered = true;
  Callback<float(const RayCrossing&)> take;
};

bool firstCrossing(const LevelData& level, const Ray& ray, RayCrossing& found) {
  KeepFirst sink{found};
  traceRay(level, ray, sink);
  return sink.found;
}

bool anyCrossing(const LevelData& level, const Ray& ray) {
  StopAtAny sink;
  traceRay(level, ray, sink);
  return sink.found;
}

void eachCrossing(const LevelData& level, const Ray& ray,
                  Callback<float(const RayCrossing&)> take) {
  PassOn sink{take};
  traceRay(level, ray, sink);
}
