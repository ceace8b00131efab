// Dividing a level into storeys, by where a person could stand.
#pragma once

#include <vector>

#include "warren/level.hpp"

namespace warren {

/// A plan cuts this many metres above the floor: over tables, and through doors and windows.
inline constexpr double kCutHeight = 1.25;
/// Steeper faces are walls.
inline constexpr double kLeastFloorNormalY = 0.7;

/// A range of heights, in the level's coordinates, in which few floors lie over others.
struct Storey {
  double bottom = 0, top = 0;  ///< The lowest and the highest storey reach to infinity.
  double floor = 0;            ///< The height of most of its floor.
  double weight = 0;           ///< A measure of its floor area, with less for roofs and fields.
  Bounds site{};               ///< The bounds of the level, less any sky dome.

  bool contains(double height) const { return bottom <= height && height < top; }
};

/// The heights, falling, at which a person could stand above or below `point`, within `site`.
std::vector<double> floorsAt(const Level& level, const Bounds& site, Vec3d point);

/// The storeys from the lowest up. There is always at least one.
std::vector<Storey> findStoreys(const Level& level);

}  // namespace warren
