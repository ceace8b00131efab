// Included once for each instruction set, inside an unnamed namespace that defines Float8.
// clang-format off
#include "runtime/collision/simd/traversal.inc"
#include "runtime/collision/simd/rays.inc"
#include "runtime/collision/simd/volumes.inc"
// clang-format on

constexpr Kernels kKernels{kName,        firstCrossing, anyCrossing,
                           eachCrossing, eachInSweep,   eachNearBox};
