// The part of collision that runs in vectors: walking the BVH and sifting its packets.
//
// One source (kernels.inc) is compiled for each instruction set. Its answers come only from
// operations that IEEE 754 rounds exactly, in one order, so that all give the same bits.
#pragma once

#include <bit>
#include <span>

#include "common/callback.hpp"
#include "formats/sections.hpp"
#include "warren/geometry/triangle.hpp"
#include "warren/hit.hpp"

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

/// Past this many metres, the squares of products that the kernels take would overflow a float.
inline constexpr float kMaxCoordinate = 1e9F;

/// All that the kernels read of a level. A user that wants rays to meet other triangles than a
/// game's rays do makes a view with surfaces of its own.
struct BvhView {
  format::View<format::BvhNode> nodes;
  format::View<uint32_t> packetWords;
  format::View<format::Surface> surfaces;
  float extent = Bounds::kFar;  // No coordinate is larger than this.
};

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

inline bool isAmong(const format::Surface& surface, Surfaces wanted) {
  if (wanted == Surfaces::All) return true;
  const auto kind = SurfaceKind(surface.kind);
  const bool isClear =
      kind == SurfaceKind::SeeThrough || (surface.flags & format::Surface::kClear) != 0;
  return kind != SurfaceKind::Clip && (wanted == Surfaces::Drawn || !isClear);
}

inline bool passes(const BvhView& bvh, const Filter& filter, const PackedTriangle& triangle) {
  const format::Surface& surface = bvh.surfaces[triangle.surface()];
  return (surface.layers & filter.layers) != 0 && isAmong(surface, filter.surfaces) &&
         (surface.door == kNone || filter.doors.isClosed(surface.door));
}

/// Adding zero turns -0 into 0, so that equal normals have equal bits and print alike.
inline Vec3 withoutNegativeZeros(Vec3 v) { return v + Vec3{}; }

inline SurfacePoint surfacePoint(const BvhView& bvh, PackedTriangle triangle, Vec3 point,
                                 Vec3 normal) {
  const format::Surface& surface = bvh.surfaces[triangle.surface()];
  return {point,
          withoutNegativeZeros(normal),
          triangle.number(),
          surface.object,
          surface.material,
          format::partOf(surface)};
}

/// A box or a segment about `from`, grown by a radius, that encloses a moving shape.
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
  std::optional<RayHit> (*firstHit)(const BvhView&, Vec3 from, Vec3 to, const Filter&, Sides);
  /// Stops at the first hit or, given a callback, offers it each in no set order.
  bool (*anyHit)(const BvhView&, Vec3 from, Vec3 to, const Filter&, Sides,
                 const Callback<float(const RayHit&)>*);
  /// Offers each triangle that the volume may meet, and a t before which it cannot.
  void (*eachInSweep)(const BvhView&, const SweptVolume&,
                      Callback<float(const PackedTriangle&, float earliest)>);
  /// Offers each triangle whose bounds are within `reach` of a point.
  void (*eachNear)(const BvhView&, Vec3 centre, float reach, Callback<float(PackedTriangle)>);
};

/// The kernels that this processor runs, fastest first. The last are in plain C++.
std::span<const Kernels* const> usableKernels();

inline const Kernels& fastestKernels() { return *usableKernels().front(); }

}  // namespace warren
