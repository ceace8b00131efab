// Which volumes hold a point or a shape, and where a moving one enters and leaves them.
//
// A volume counts if it is on any of `layers`. Numbers and shapes have the limits of collision.hpp.
#pragma once

#include "warren/collision.hpp"

namespace warren {

/// The volumes that hold a point, in rising order. Of two that share a face, one holds its points.
WARREN_API Written volumesAt(const Collider& collider, Vec3 point, std::span<uint32_t> volumes,
                             uint32_t layers = kAllLayers);

/// The volumes that a shape overlaps or lies wholly in, in rising order.
WARREN_API Written volumesAt(const Collider& collider, const Shape& shape, Vec3 position,
                             std::span<uint32_t> volumes, uint32_t layers = kAllLayers);

struct VolumeCrossing {
  uint32_t volume = kNone;
  float t = 0;          ///< 0 at the start of the move and 1 at its end.
  Vec3 point;           ///< Where the shape touches the volume's surface.
  Vec3 normal;          ///< A unit vector that points out of the volume.
  bool enters = false;  ///< The shape enters the volume here, or else leaves it.
};

/// Where a shape whose centre moves along a segment begins and ceases to overlap each volume, at
/// any speed. They come earliest first; if they do not all fit, the earliest ones. A shape that
/// starts in a volume does not enter it. For a bullet, give a sphere of radius 0.
WARREN_API Written crossVolumes(const Collider& collider, const Shape& shape, Vec3 from, Vec3 to,
                                std::span<VolumeCrossing> crossings, uint32_t layers = kAllLayers);

}  // namespace warren
