// How much of a level's floor has the outside overhead.
#pragma once

#include "compiler/stages/air/air.hpp"

namespace warren {

/// A sample of the floors in the air of the seeds and in that which reaches the outside.
struct Skylight {
  /// Whether nearly all the floor is under the sky. That leaves room for arches and eaves. A
  /// building of one storey has half, which is its roof.
  bool isNearlyEverywhere() const { return shareOfFloor > 0.75; }

  double shareOfFloor = 0;
  double shareOfGround = 0;     ///< The ground is the floor that has no other below it.
  double area = 0;              ///< This many square metres of floor are under the sky.
  std::vector<Vec3d> openings;  ///< These lie over that floor, at the top of the level.
};

/// There is none unless a seed leaks.
Skylight measureSkylight(const Geometry& geometry, const Structure& structure, const Tree& tree,
                         const Air& air);

/// Returns the point straight above another at the top of the level, or straight below at its
/// bottom.
Vec3d pointAbove(const Geometry& geometry, Vec3d point);
Vec3d pointBelow(const Geometry& geometry, Vec3d point);

/// Whether no structure lies over a point.
bool isUnderSky(const Geometry& geometry, const Structure& structure, Vec3d point);

}  // namespace warren
