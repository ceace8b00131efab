// The part of collision that runs in vectors: walking the BVH and sifting its packets.
//
// One source (simd/kernels.inc) is compiled for each instruction set. Its answers come only from
// operations that IEEE 754 rounds exactly, in one order, so that all give the same bits.
#pragma once

#include <bit>
#include <span>

#include "runtime/shared/callback.hpp"
#include "runtime/shared/level_data.hpp"
#include "warren/collision.hpp"

#ifdef __GNUC__
// A call would pass its vectors through memory.
#define WARREN_FLATTEN [[gnu::flatten]]
#else
#define WARREN_FLATTEN
#endif

// If GCC may look into the callee, it can drop the vzeroupper round the call. A kernel then returns
// with its wide registers dirty, and Intel's processors stall on the game's next SSE instruction.
#if __has_cpp_attribute(gnu::noipa)
#define WARREN_NOINLINE [[gnu::noipa]]
#elif defined(__GNUC__)
#define WARREN_NOINLINE [[gnu::noinline]]
#else
#define WARREN_NOINLINE
#endif

namespace warren {

/// One triangle of a stored packet.
struct PackedTriangle {
  PackedTriangle() = default;
  /// `words` is the packet's first.
  PackedTriangle(const uint32_t* words, format::Packet packet, size_t lane)
      : record(format::PacketTriangle::in(words, packet, lane)),
        coordinates(words + packet.coordinateRow(0)),
        stride(packet.vertices) {}

  uint32_t number() const { return record.number(); }
  uint32_t surface() const { return record.surface(); }
  Vec3 corner(size_t which) const {
    const uint32_t* x = coordinates + record.corner(which);
    return {std::bit_cast<float>(x[0]), std::bit_cast<float>(x[stride]),
            std::bit_cast<float>(x[2 * stride])};
  }

  format::PacketTriangle record;
  const uint32_t* coordinates;
  size_t stride;
};

inline bool passes(const LevelData& level, const Filter& filter, const PackedTriangle& triangle) {
  const format::Surface& surface = level.surfaces[triangle.surface()];
  return (surface.layers & filter.layers) != 0 &&
         (surface.door == kNone || filter.doors.isClosed(surface.door));
}

/// Encloses a moving shape: a box or a segment about `from`, grown by a radius.
struct SweptVolume {
  Vec3 from, motion;
  Vec3 half;
  float radius;
  bool isBox;
};

/// Each callback returns the greatest t or distance still of interest; below 0 ends the search.
/// The tree may hold a triangle in several boxes, and then it may be offered more than once.
struct Kernels {
  const char* name;
  std::optional<RayHit> (*firstHit)(const LevelData&, Vec3 from, Vec3 to, const Filter&, Sides);
  /// Stops at the first hit or, given a callback, offers it each in no set order.
  bool (*anyHit)(const LevelData&, Vec3 from, Vec3 to, const Filter&, Sides,
                 const Callback<float(const RayHit&)>*);
  /// Offers each triangle that the volume may meet, and a t before which it cannot.
  void (*eachInSweep)(const LevelData&, const SweptVolume&,
                      Callback<float(const PackedTriangle&, float earliest)>);
  /// Offers each triangle whose bounds are within `reach` of a point.
  void (*eachNear)(const LevelData&, Vec3 centre, float reach, Callback<float(PackedTriangle)>);
};

/// Those that this processor runs, fastest first. The last are in plain C++.
std::span<const Kernels* const> usableKernels();

inline const Kernels& fastestKernels() { return *usableKernels().front(); }

}  // namespace warren
