// Included once for each instruction set, inside an unnamed namespace that defines Floats.
// clang-format off
#include "common/bvh/lanes.inc"
#include "common/bvh/packet.inc"
#include "common/bvh/traversal.inc"
#include "common/bvh/slabs.inc"
#include "common/bvh/rays.inc"
#include "common/bvh/vectors.inc"
#include "common/bvh/sweeps.inc"
#include "common/bvh/nearby.inc"
// clang-format on

constexpr Kernels kernelsNamed(const char* name) {
  return {name, firstHit, anyHit, eachInSweep, eachNear};
}
