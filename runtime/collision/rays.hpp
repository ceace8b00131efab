// Rays against one tree, in the world's coordinates.
#pragma once

#include "runtime/collision/placed_bvh.hpp"

namespace warren {

/// Offers `take` each hit, as Kernels::anyHit does.
void eachHit(const PlacedBvh& tree, Vec3 from, Vec3 to, Sides sides,
             Callback<float(const RayHit&)> take);

/// The order of hits along a ray.
inline bool isBefore(const RayHit& a, const RayHit& b) {
  return std::pair(a.t, a.triangle) < std::pair(b.t, b.triangle);
}

}  // namespace warren
