// The kernels for WebAssembly with SIMD128.
#include "common/bvh/paths.hpp"

#ifdef WARREN_WASM
#include <wasm_simd128.h>

namespace warren {
namespace {

struct Floats {
  static constexpr size_t kLanes = 4;
  static Floats of(float value) { return {wasm_f32x4_splat(value)}; }
  static Floats load(const void* from) { return {wasm_v128_load(from)}; }

  v128_t lanes;
};

inline void store(Floats a, float* to) { wasm_v128_store(to, a.lanes); }
inline Floats operator+(Floats a, Floats b) { return {wasm_f32x4_add(a.lanes, b.lanes)}; }
inline Floats operator-(Floats a, Floats b) { return {wasm_f32x4_sub(a.lanes, b.lanes)}; }
inline Floats operator*(Floats a, Floats b) { return {wasm_f32x4_mul(a.lanes, b.lanes)}; }
inline Floats operator/(Floats a, Floats b) { return {wasm_f32x4_div(a.lanes, b.lanes)}; }
// The pseudo-minimum and -maximum give their first operand for NaN, and ours the second.
inline Floats min(Floats a, Floats b) { return {wasm_f32x4_pmin(b.lanes, a.lanes)}; }
inline Floats max(Floats a, Floats b) { return {wasm_f32x4_pmax(b.lanes, a.lanes)}; }
inline Floats minBits(Floats a, Floats b) { return {wasm_i32x4_min(a.lanes, b.lanes)}; }
inline Floats maxBits(Floats a, Floats b) { return {wasm_i32x4_max(a.lanes, b.lanes)}; }
inline Floats multiplyAdd(Floats a, Floats b, Floats c) { return a * b + c; }
inline Floats sqrt(Floats a) { return {wasm_f32x4_sqrt(a.lanes)}; }
inline Floats abs(Floats a) { return {wasm_f32x4_abs(a.lanes)}; }
inline unsigned atMost(Floats a, Floats b) {
  return wasm_i32x4_bitmask(wasm_f32x4_le(a.lanes, b.lanes));
}
inline unsigned aboveBits(Floats a, Floats b) {
  return wasm_i32x4_bitmask(wasm_i32x4_gt(a.lanes, b.lanes));
}
inline Floats ifAtMost(Floats a, Floats b, Floats then, Floats otherwise) {
  return {wasm_v128_bitselect(then.lanes, otherwise.lanes, wasm_f32x4_le(a.lanes, b.lanes))};
}

/// A swizzle reaches only four floats, so four loads cost less than a swizzle of each quarter.
template <int kShift, size_t kEntries>
inline Floats lookUp(const Sixteen<Floats>& table, const uint32_t* words) {
  auto entry = [&](size_t lane) {
    return reinterpret_cast<const std::byte*>(&table) +
           (words[lane] >> kShift & kLaneBits) * sizeof(float);
  };
  v128_t lanes = wasm_v128_load32_zero(entry(0));
  lanes = wasm_v128_load32_lane(entry(1), lanes, 1);
  lanes = wasm_v128_load32_lane(entry(2), lanes, 2);
  return {wasm_v128_load32_lane(entry(3), lanes, 3)};
}

struct Ranks {
  static constexpr size_t kLanes = Floats::kLanes;
  v128_t lanes;
};

inline Ranks rank(Floats value, Floats bound, const uint32_t* laneNumbers) {
  const v128_t tagged = wasm_v128_or(wasm_v128_and(value.lanes, wasm_u32x4_splat(~kLaneBits)),
                                     wasm_v128_load(laneNumbers));
  return {wasm_v128_or(tagged, wasm_i32x4_gt(value.lanes, bound.lanes))};
}

inline uint32_t leastAbove(const Sixteen<Ranks>& ranks, uint32_t floor) {
  auto above = [&](size_t batch) {
    return wasm_i32x4_sub(ranks[batch].lanes, wasm_u32x4_splat(floor));
  };
  const v128_t four =
      wasm_u32x4_min(wasm_u32x4_min(above(0), above(1)), wasm_u32x4_min(above(2), above(3)));
  const v128_t two = wasm_u32x4_min(four, wasm_i32x4_shuffle(four, four, 2, 3, 0, 1));
  return wasm_u32x4_extract_lane(wasm_u32x4_min(two, wasm_i32x4_shuffle(two, two, 1, 0, 3, 2)), 0);
}

/// As axes_portable.inc, in one register.
struct Axes {
  static Axes of(Vec3 v) { return {wasm_f32x4_make(v.x, v.y, v.z, v.z)}; }
  static Axes of(float value) { return {wasm_f32x4_splat(value)}; }

  v128_t lanes;
};

inline void store(Axes a, AxisValues& to) { wasm_v128_store(to.data(), a.lanes); }
template <int kAxis>
inline Floats spread(Axes a) {
  return {wasm_i32x4_shuffle(a.lanes, a.lanes, kAxis, kAxis, kAxis, kAxis)};
}
inline Axes operator+(Axes a, Axes b) { return {wasm_f32x4_add(a.lanes, b.lanes)}; }
inline Axes operator-(Axes a, Axes b) { return {wasm_f32x4_sub(a.lanes, b.lanes)}; }
inline Axes operator*(Axes a, Axes b) { return {wasm_f32x4_mul(a.lanes, b.lanes)}; }
inline Axes operator/(Axes a, Axes b) { return {wasm_f32x4_div(a.lanes, b.lanes)}; }
inline Axes min(Axes a, Axes b) { return {wasm_f32x4_pmin(b.lanes, a.lanes)}; }
inline Axes max(Axes a, Axes b) { return {wasm_f32x4_pmax(b.lanes, a.lanes)}; }
inline Axes abs(Axes a) { return {wasm_f32x4_abs(a.lanes)}; }
inline Axes flipBy(Axes a, Axes signs) {
  return {wasm_v128_xor(a.lanes, wasm_v128_and(wasm_f32x4_splat(-0.0F), signs.lanes))};
}
inline Axes next(Axes a) { return {wasm_i32x4_shuffle(a.lanes, a.lanes, 1, 2, 0, 0)}; }
inline unsigned negatives(Axes a) { return wasm_i32x4_bitmask(a.lanes) & kAllAxes; }
inline unsigned atMost(Axes a, Axes b) { return negatives({wasm_f32x4_le(a.lanes, b.lanes)}); }

#include "common/bvh/kernels.inc"

}  // namespace

const Kernels kWasmKernels = kernelsNamed("simd128");

}  // namespace warren
#endif
