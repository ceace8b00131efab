// A number for each axis, with which a query is set up. Some paths hold all three in one register.

struct Axes {
  static Axes of(Vec3 v) { return {v}; }
  static Axes of(float value) { return {{value, value, value}}; }

  Vec3 lanes;
};

template <class Operation>
inline Axes each(Axes a, Axes b, Operation operation) {
  const auto [x, y, z] = b.lanes;
  return {{operation(a.lanes.x, x), operation(a.lanes.y, y), operation(a.lanes.z, z)}};
}

inline void store(Axes a, AxisValues& to) { to = {a.lanes.x, a.lanes.y, a.lanes.z}; }
/// One axis in every lane.
template <int kAxis>
inline Floats spread(Axes a) {
  return Floats::of(a.lanes[kAxis]);
}
inline Axes operator+(Axes a, Axes b) { return {a.lanes + b.lanes}; }
inline Axes operator-(Axes a, Axes b) { return {a.lanes - b.lanes}; }
inline Axes operator*(Axes a, Axes b) { return each(a, b, std::multiplies()); }
inline Axes operator/(Axes a, Axes b) { return each(a, b, std::divides()); }
inline Axes min(Axes a, Axes b) {
  return each(a, b, [](float first, float second) { return first < second ? first : second; });
}
inline Axes max(Axes a, Axes b) {
  return each(a, b, [](float first, float second) { return first > second ? first : second; });
}
inline Axes abs(Axes a) { return {absolute(a.lanes)}; }
/// Negates `a` on each axis where `signs` has its sign bit set.
inline Axes flipBy(Axes a, Axes signs) {
  return each(a, signs,
              [](float value, float sign) { return std::signbit(sign) ? -value : value; });
}
/// Each axis takes the value of the one that follows it.
inline Axes next(Axes a) { return {{a.lanes.y, a.lanes.z, a.lanes.x}}; }

/// A bit for each axis whose sign bit is set.
inline unsigned negatives(Axes a) {
  const auto [x, y, z] = a.lanes;
  return unsigned(std::signbit(x)) | unsigned(std::signbit(y)) << 1 |
         unsigned(std::signbit(z)) << 2;
}
/// A bit for each axis on which a <= b.
inline unsigned atMost(Axes a, Axes b) {
  return negatives(
      each(a, b, [](float first, float second) { return first <= second ? -1.0F : 1.0F; }));
}
