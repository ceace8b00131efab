// The part of collision that runs eight wide: walking the BVH and sifting its packets.
//
// One source (simd/kernels.inc) is compiled for each instruction set. It uses only operations that
// IEEE 754 rounds exactly, in one order, so that all give the same bits.
#pragma once

#include <bit>

#include "runtime/collision/callback.hpp"
#include "runtime/level/level_data.hpp"
#include "warren/collision.hpp"

#if defined(__x86_64__) || defined(_M_X64)
#define WARREN_X86_64
#elif defined(__aarch64__) || defined(_M_ARM64)
#define WARREN_ARM64
#endif

namespace warren {

/// One lane of a stored packet.
struct PackedTriangle {
  const uint32_t* column = nullptr;
  size_t stride = 0;

  uint32_t number() const { return column[format::Packet::kTriangleRow * stride]; }
  uint32_t surface() const { return column[format::Packet::kSurfaceRow * stride]; }
  Vec3 corner(size_t index) const {
    const uint32_t* x = column + (format::Packet::kFirstCornerRow + 3 * index) * stride;
    return {std::bit_cast<float>(x[0]), std::bit_cast<float>(x[stride]),
            std::bit_cast<float>(x[2 * stride])};
  }
};

inline bool passes(const LevelData& level, const Filter& filter, PackedTriangle triangle) {
  const format::Surface& surface = level.surfaces[triangle.surface()];
  return (surface.layers & filter.layers) != 0 &&
         (surface.door == kNone || filter.doors.isClosed(surface.door));
}

struct Ray {
  std::array<float, 3> from, motion;
  const Filter& filter;
  Sides sides;
};

struct RayCrossing : TriangleCrossing<float> {
  PackedTriangle triangle;
};

/// Encloses a moving shape: a box and a segment about `from`, rounded by a radius.
struct SweptVolume {
  Vec3 from, motion;
  Vec3 halfBox, halfSegment;
  float radius;
};

/// Each callback returns the greatest t or distance still of interest; below 0 ends the search.
struct Kernels {
  const char* name;
  bool (*firstCrossing)(const LevelData&, const Ray&, RayCrossing& found);
  bool (*anyCrossing)(const LevelData&, const Ray&);
  void (*eachCrossing)(const LevelData&, const Ray&, Callback<float(const RayCrossing&)>);
  /// Offers each triangle that the volume may meet, and a t before which it cannot.
  void (*eachInSweep)(const LevelData&, const SweptVolume&,
                      Callback<float(PackedTriangle, float earliest)>);
  /// Offers each triangle whose bounds are within `reach` of a box.
  void (*eachNearBox)(const LevelData&, Vec3 centre, Vec3 half, float reach,
                      Callback<float(PackedTriangle)>);
};

/// Plain C++.
const Kernels& portableKernels();
/// What every processor of the architecture has: SSE2 or NEON, or else the portable ones.
const Kernels& baselineKernels();
/// The fastest that this processor runs.
const Kernels& fastestKernels();

}  // namespace warren
