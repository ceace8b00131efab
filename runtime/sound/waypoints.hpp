// The places where the shortest way through the air may bend.
#pragma once

#include "runtime/sound/districts.hpp"

namespace warren {

/// A point in the air, just off an edge that juts into it. A hub is one with no edge, which every
/// line skirts.
struct Waypoint {
  /// An edge is blunt if the cosine between its faces is above this.
  static constexpr float kBlunt = 0.7F;

  bool isBlunt() const { return dot(normals[0], normals[1]) > kBlunt; }

  /// Whether a line along `direction`, of that `length`, passes the edge by. A taut way does, since
  /// it is bent round the edge. From where both faces or neither can be seen, none leads here.
  bool isSkirtedBy(Vec3 direction, float length) const {
    const float first = dot(direction, normals[0]);
    const float second = dot(direction, normals[1]);
    return std::max(std::min(first, second), -std::max(first, second)) <= slack * length;
  }

  Vec3 position;
  std::array<Vec3, 2> normals{};  // the normals of the faces that meet at the edge
  float slack = 0;  // the sine of the angle by which a line may fail to skirt the edge
  /// The ends of the stretch beside its edge along which a bend may slide.
  std::array<Vec3, 2> rail{};
  uint32_t district = kNone;
};

/// The waypoints of each district.
std::vector<std::vector<Waypoint>> findWaypoints(const Walls& walls, std::span<const Panel> panels,
                                                 const Districts& districts);

}  // namespace warren
