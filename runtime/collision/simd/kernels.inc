// Included once for each instruction set, inside an unnamed namespace that defines Floats.
// clang-format off
#include "runtime/collision/simd/lanes.inc"
#include "runtime/collision/simd/leaf.inc"
#include "runtime/collision/simd/traversal.inc"
#include "runtime/collision/simd/slabs.inc"
#include "runtime/collision/simd/rays.inc"
#include "runtime/collision/simd/vectors.inc"
#include "runtime/collision/simd/sweeps.inc"
#include "runtime/collision/simd/nearby.inc"
// clang-format on

constexpr Kernels kernelsNamed(const char* name) {
  return {name, firstHit, anyHit, eachInSweep, eachNear};
}
