// As axes_portable.inc, for x86.

/// The three axes, in one register.
struct Axes {
  static Axes of(Vec3 v) {
    double pair;
    std::memcpy(&pair, &v, sizeof pair);
    return {_mm_insert_ps(_mm_castpd_ps(_mm_set1_pd(pair)), _mm_set1_ps(v.z), 0x20)};
  }
  static Axes of(float value) { return {_mm_set1_ps(value)}; }

  __m128 lanes;
};

inline void store(Axes a, AxisValues& to) { _mm_storeu_ps(to.data(), a.lanes); }
template <int kAxis>
inline Floats spread(Axes a) {
  return Floats::of(_mm_cvtss_f32(_mm_shuffle_ps(a.lanes, a.lanes, kAxis)));
}
inline Axes operator+(Axes a, Axes b) { return {_mm_add_ps(a.lanes, b.lanes)}; }
inline Axes operator-(Axes a, Axes b) { return {_mm_sub_ps(a.lanes, b.lanes)}; }
inline Axes operator*(Axes a, Axes b) { return {_mm_mul_ps(a.lanes, b.lanes)}; }
inline Axes operator/(Axes a, Axes b) { return {_mm_div_ps(a.lanes, b.lanes)}; }
inline Axes min(Axes a, Axes b) { return {_mm_min_ps(a.lanes, b.lanes)}; }
inline Axes max(Axes a, Axes b) { return {_mm_max_ps(a.lanes, b.lanes)}; }
inline Axes abs(Axes a) { return {_mm_andnot_ps(_mm_set1_ps(-0.0F), a.lanes)}; }
inline Axes flipBy(Axes a, Axes signs) {
  return {_mm_xor_ps(a.lanes, _mm_and_ps(_mm_set1_ps(-0.0F), signs.lanes))};
}
inline Axes next(Axes a) { return {_mm_shuffle_ps(a.lanes, a.lanes, 0x09)}; }
inline unsigned negatives(Axes a) { return unsigned(_mm_movemask_ps(a.lanes)) & kAllAxes; }
inline unsigned atMost(Axes a, Axes b) { return negatives({_mm_cmple_ps(a.lanes, b.lanes)}); }
