// The game's own bodies, as obstacles for a character.
#pragma once

#include "common/callback.hpp"
#include "common/exact.hpp"
#include "warren/character.hpp"

namespace warren {

/// One body, with the character's centre for the origin. It is all within `radius` of its
/// triangles, or inside them. A capsule has one triangle, which is only its segment.
class NearbyBody {
 public:
  NearbyBody(const Body& body, uint32_t place, uint32_t self, Vec3d origin);

  std::span<const Corners> triangles() const {
    return std::span(triangles_).first(isBox_ ? 12 : 1);
  }
  /// The shortest way out for an upright capsule, however deep it is in the body.
  Separation separate(const Capsule& upright) const;
  /// Where a ray from the origin enters a box. Rounded bodies have no tread for a ray to find.
  std::optional<Impact> castRay(Vec3d motion) const;

  uint32_t index;
  double radius = 0;

 private:
  bool isBox_;
  double side_;  // Two characters in the very same place must leave it in opposite directions.
  Vec3d centre_, half_;
  std::array<Corners, 12> triangles_;
};

struct Crowd {
  /// Visits each body that may reach into a box, as it is seen from `origin`.
  void forEachNear(const Bounds& box, Vec3d origin, Callback<void(const NearbyBody&)> visit) const;

  std::span<const Body> bodies;
  uint32_t self = kNone;
};

}  // namespace warren
