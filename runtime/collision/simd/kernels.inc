// Included once for each instruction set, inside an unnamed namespace that defines Float16.
// clang-format off
#include "runtime/collision/simd/traversal.inc"
#include "runtime/collision/simd/rays.inc"
#include "runtime/collision/simd/vectors.inc"
#include "runtime/collision/simd/sweeps.inc"
#include "runtime/collision/simd/nearby.inc"
// clang-format on

constexpr Kernels kernelsNamed(const char* name) {
  return {name, firstHit, anyHit, eachInSweep, eachNearBox};
}
