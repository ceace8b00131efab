// The surfaces that hem a character in, and the nearest motion that they allow.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Half-spaces of the form `dot(normal, motion) >= least`.
class Constraints {
 public:
  static constexpr size_t kCapacity = 12;

  struct HalfSpace {
    Vec3d normal;
    double least;
  };

  /// Returns false if there is no room. No half-space is ever dropped to make some.
  bool add(Vec3d unitNormal, double least = 0);
  void clear() { count_ = 0; }
  std::span<const HalfSpace> all() const { return std::span(halfSpaces_).first(count_); }

  /// The motion nearest to `wish` that keeps to them all, if there is one.
  std::optional<Vec3d> nearestTo(Vec3d wish) const;

 private:
  std::array<HalfSpace, kCapacity> halfSpaces_{};
  size_t count_ = 0;
};

}  // namespace warren
