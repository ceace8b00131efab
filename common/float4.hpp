// Four floats at a time. Every form gives the same bits.
#pragma once

#include <bit>

#if defined(__SSE2__) || defined(_M_X64)
#include "common/float4/sse.hpp"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "common/float4/neon.hpp"
#elif defined(__wasm_simd128__)
#include "common/float4/wasm.hpp"
#else
#include "common/float4/portable.hpp"
#endif

namespace warren {

inline Float4 lanesOf(const std::array<float, 4>& row) { return std::bit_cast<Float4>(row); }

inline std::array<float, 4> arrayOf(Float4 v) { return std::bit_cast<std::array<float, 4>>(v); }

inline bool anyAbove(Float4 a, Float4 b) { return lanesAbove(a, b) != 0; }

inline Float4 abs(Float4 v) { return max(v, 0 - v); }

/// The greatest of the four, in every lane.
inline Float4 greatestOf(Float4 v) {
  const Float4 pairs = max(v, v.pick<1, 0, 3, 2>());
  return max(pairs, pairs.pick<2, 3, 0, 1>());
}

}  // namespace warren
