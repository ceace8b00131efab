// The kernels for each instruction set. Each file defines Floats and Axes, as portable.cpp
// specifies it, and then includes kernels.inc.
#pragma once

#include <cstring>
#include <functional>

#include "common/bvh/kernels.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#define WARREN_X86_64
#elif defined(__aarch64__) || defined(_M_ARM64)
#define WARREN_ARM64
#elif defined(__wasm_simd128__)
#define WARREN_WASM
#endif

// Only what is defined between these two may use the named instructions. A compiler flag would also
// reach the inline functions of headers, and the linker might give those to the whole program.
#define WARREN_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define WARREN_BEGIN_TARGET(names) \
  WARREN_PRAGMA(clang attribute push(__attribute__((target(names))), apply_to = function))
#define WARREN_END_TARGET WARREN_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define WARREN_BEGIN_TARGET(names) WARREN_PRAGMA(GCC push_options) WARREN_PRAGMA(GCC target(names))
#define WARREN_END_TARGET WARREN_PRAGMA(GCC pop_options)
#else
#define WARREN_BEGIN_TARGET(names)
#define WARREN_END_TARGET
#endif

namespace warren {

extern const Kernels kAvx512Kernels, kAvx2Kernels, kNeonKernels, kWasmKernels, kPortableKernels;

/// A node's children and a packet's triangles take sixteen lanes. A path works through them in
/// batches, as many at a time as its registers hold.
template <class Batch>
using Sixteen = std::array<Batch, 16 / Batch::kLanes>;

using LaneValues = std::array<float, 16>;
using AxisValues = std::array<float, 4>;  // the last is spare
inline constexpr unsigned kAllAxes = 7;   // a bit for each

/// A rank holds its lane in these bits.
inline constexpr uint32_t kLaneBits = 15;
inline constexpr uint32_t kUnranked = 0xffffffff;
inline constexpr std::array<uint32_t, 16> kLaneNumbers = {0, 1, 2,  3,  4,  5,  6,  7,
                                                          8, 9, 10, 11, 12, 13, 14, 15};

}  // namespace warren
