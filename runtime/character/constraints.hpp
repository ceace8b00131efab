// The surfaces that hem a character in, and the nearest motion that they allow.
#pragma once

#include <array>
#include <optional>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Half-spaces of the form `dot(normal, motion) >= least`.
class Constraints {
 public:
  /// When it is full, the oldest makes room.
  void add(Vec3d unitNormal, double least = 0);

  /// The motion nearest to `wish` that keeps to them all, if there is one.
  std::optional<Vec3d> nearestTo(Vec3d wish) const;

 private:
  struct HalfSpace {
    Vec3d normal;
    double least;
  };

  std::array<HalfSpace, 12> halfSpaces_{};
  size_t added_ = 0;
};

}  // namespace warren
