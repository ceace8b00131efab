// Twice the lanes, from two narrower vectors.

template <class Half>
struct Pair {
  static constexpr size_t kLanes = 2 * Half::kLanes;

  static Pair of(float value) { return {Half::of(value), Half::of(value)}; }
  static Pair load(const void* from) {
    return {Half::load(from), Half::load(static_cast<const float*>(from) + Half::kLanes)};
  }

  Half low, high;
};

template <class Half>
inline void store(const Pair<Half>& a, float* to) {
  store(a.low, to);
  store(a.high, to + Half::kLanes);
}
template <class Half>
inline Pair<Half> operator+(const Pair<Half>& a, const Pair<Half>& b) {
  return {a.low + b.low, a.high + b.high};
}
template <class Half>
inline Pair<Half> operator-(const Pair<Half>& a, const Pair<Half>& b) {
  return {a.low - b.low, a.high - b.high};
}
template <class Half>
inline Pair<Half> operator*(const Pair<Half>& a, const Pair<Half>& b) {
  return {a.low * b.low, a.high * b.high};
}
template <class Half>
inline Pair<Half> operator/(const Pair<Half>& a, const Pair<Half>& b) {
  return {a.low / b.low, a.high / b.high};
}
template <class Half>
inline Pair<Half> min(const Pair<Half>& a, const Pair<Half>& b) {
  return {min(a.low, b.low), min(a.high, b.high)};
}
template <class Half>
inline Pair<Half> max(const Pair<Half>& a, const Pair<Half>& b) {
  return {max(a.low, b.low), max(a.high, b.high)};
}
template <class Half>
inline Pair<Half> minBits(const Pair<Half>& a, const Pair<Half>& b) {
  return {minBits(a.low, b.low), minBits(a.high, b.high)};
}
template <class Half>
inline Pair<Half> maxBits(const Pair<Half>& a, const Pair<Half>& b) {
  return {maxBits(a.low, b.low), maxBits(a.high, b.high)};
}
template <class Half>
inline Pair<Half> sqrt(const Pair<Half>& a) {
  return {sqrt(a.low), sqrt(a.high)};
}
template <class Half>
inline Pair<Half> abs(const Pair<Half>& a) {
  return {abs(a.low), abs(a.high)};
}
template <class Half>
inline unsigned atMost(const Pair<Half>& a, const Pair<Half>& b) {
  return atMost(a.low, b.low) | atMost(a.high, b.high) << Half::kLanes;
}
template <class Half>
inline Pair<Half> ifAtMost(const Pair<Half>& a, const Pair<Half>& b, const Pair<Half>& then,
                           const Pair<Half>& otherwise) {
  return {ifAtMost(a.low, b.low, then.low, otherwise.low),
          ifAtMost(a.high, b.high, then.high, otherwise.high)};
}
