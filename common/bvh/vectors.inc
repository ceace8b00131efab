// Vectors and triangles, one in each lane.

struct Vectors {
  Floats x, y, z;
};

inline Vectors all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }
inline Vectors abs(const Vectors& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
inline Vectors operator+(const Vectors& a, const Vectors& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vectors operator-(const Vectors& a, const Vectors& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vectors operator*(const Vectors& v, const Floats& s) { return {v.x * s, v.y * s, v.z * s}; }
inline Vectors min(const Vectors& a, const Vectors& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
inline Vectors max(const Vectors& a, const Vectors& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
inline Floats dot(const Vectors& a, const Vectors& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vectors cross(const Vectors& a, const Vectors& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// NaN becomes `least`.
inline Floats clamp(const Floats& value, float least, float most) {
  return min(max(value, all(least)), all(most));
}

/// A leaf's vertices, relative to some origin.
struct Vertices {
  Vertices(const auto& leaf, Vec3 origin)
      : x(leaf.coordinates(0, origin.x)),
        y(leaf.coordinates(1, origin.y)),
        z(leaf.coordinates(2, origin.z)) {}

  template <int kCorner>
  Vectors atCorner(const auto& leaf, size_t batch) const {
    return {leaf.template atCorner<kCorner>(x, batch), leaf.template atCorner<kCorner>(y, batch),
            leaf.template atCorner<kCorner>(z, batch)};
  }

  Sixteen<Floats> x, y, z;
};

struct Triangles {
  Triangles(const auto& leaf, const Vertices& vertices, size_t batch)
      : corners{vertices.atCorner<0>(leaf, batch), vertices.atCorner<1>(leaf, batch),
                vertices.atCorner<2>(leaf, batch)} {}

  Vectors lowest() const { return min(min(corners[0], corners[1]), corners[2]); }
  Vectors highest() const { return max(max(corners[0], corners[1]), corners[2]); }
  /// From corner `index` to the next.
  Vectors edge(size_t index) const { return corners[(index + 1) % 3] - corners[index]; }

  std::array<Vectors, 3> corners;
};

/// The lowest corners of a node's boxes for `side` 0, and the highest for 1.
inline Vectors cornersOf(const BvhNode& node, size_t side, size_t batch) {
  return {Floats::load(&node.bounds[side][batch * kLanes]),
          Floats::load(&node.bounds[2 + side][batch * kLanes]),
          Floats::load(&node.bounds[4 + side][batch * kLanes])};
}
