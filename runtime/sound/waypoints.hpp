// The places where the shortest way through the air may bend.
#pragma once

#include "runtime/sound/walls.hpp"

namespace warren {

/// A point in the air, just off an edge that juts into it.
struct Waypoint {
  /// Whether a line along `direction`, of that `length`, passes the edge by. A taut way does, since
  /// it is bent round the edge. From where both faces or neither can be seen, none leads here.
  bool isSkirtedBy(Vec3 direction, float length) const {
    const float first = dot(direction, normals[0]);
    const float second = dot(direction, normals[1]);
    return std::max(std::min(first, second), -std::max(first, second)) <= slack * length;
  }

  Vec3 position;
  std::array<Vec3, 2> normals;  // the normals of the faces that meet at the edge
  float slack;                  // the sine of the angle by which a line may fail to skirt the edge
  uint32_t cell;
};

struct Waypoints {
  std::vector<Waypoint> byCell;
  float pitch;  // their spacing along an edge, in metres
};

Waypoints findWaypoints(const LevelData& level, const Walls& walls);

}  // namespace warren
