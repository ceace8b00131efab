// Sixteen vectors, and sixteen triangles, at a time.

struct Vector16 {
  Float16 x, y, z;
};

inline Vector16 all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }
inline Vector16 abs(const Vector16& v) { return {abs(v.x), abs(v.y), abs(v.z)}; }
inline Vector16 operator+(const Vector16& a, const Vector16& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Vector16 operator-(const Vector16& a, const Vector16& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Vector16 operator*(const Vector16& v, const Float16& s) {
  return {v.x * s, v.y * s, v.z * s};
}
inline Vector16 min(const Vector16& a, const Vector16& b) {
  return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}
inline Vector16 max(const Vector16& a, const Vector16& b) {
  return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}
inline Float16 dot(const Vector16& a, const Vector16& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Vector16 cross(const Vector16& a, const Vector16& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// NaN becomes `least`.
inline Float16 clamp(const Float16& value, float least, float most) {
  return min(max(value, all(least)), all(most));
}

struct Triangle16 {
  /// A leaf's triangles, relative to `origin`.
  Triangle16(const Leaf& leaf, Vec3 origin) {
    const Vector16 vertices =
        Vector16{leaf.coordinates(0), leaf.coordinates(1), leaf.coordinates(2)} - all(origin);
    corners = {corner<0>(leaf, vertices), corner<1>(leaf, vertices), corner<2>(leaf, vertices)};
  }

  template <int kCorner>
  static Vector16 corner(const Leaf& leaf, const Vector16& vertices) {
    return {leaf.atCorner<kCorner>(vertices.x), leaf.atCorner<kCorner>(vertices.y),
            leaf.atCorner<kCorner>(vertices.z)};
  }

  Vector16 lowest() const { return min(min(corners[0], corners[1]), corners[2]); }
  Vector16 highest() const { return max(max(corners[0], corners[1]), corners[2]); }
  /// From corner `index` to the next.
  Vector16 edge(size_t index) const { return corners[(index + 1) % 3] - corners[index]; }

  std::array<Vector16, 3> corners;
};

inline Vector16 lowestOf(const BvhNode& node) {
  return {Float16::load(&node.bounds[0]), Float16::load(&node.bounds[2]),
          Float16::load(&node.bounds[4])};
}
inline Vector16 highestOf(const BvhNode& node) {
  return {Float16::load(&node.bounds[1]), Float16::load(&node.bounds[3]),
          Float16::load(&node.bounds[5])};
}
