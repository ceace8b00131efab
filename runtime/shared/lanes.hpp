// Four floats at a time. Every form gives the same bits.
#pragma once

#include <bit>

#if defined(__SSE2__) || defined(_M_X64)
#include "runtime/shared/lanes_sse.hpp"
#elif defined(__aarch64__) || defined(_M_ARM64)
#include "runtime/shared/lanes_neon.hpp"
#elif defined(__wasm_simd128__)
#include "runtime/shared/lanes_wasm.hpp"
#else
#include "runtime/shared/lanes_portable.hpp"
#endif

namespace warren {

inline Lanes lanesOf(const std::array<float, 4>& row) { return std::bit_cast<Lanes>(row); }

inline bool anyAbove(Lanes a, Lanes b) { return lanesAbove(a, b) != 0; }

inline Lanes abs(Lanes v) { return max(v, 0 - v); }

/// In every lane.
inline Lanes greatestOf(Lanes v) {
  const Lanes pairs = max(v, v.pick<1, 0, 3, 2>());
  return max(pairs, pairs.pick<2, 3, 0, 1>());
}

}  // namespace warren
