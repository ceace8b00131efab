// Telling by lines of sight whether some space is one room or several.
#pragma once

#include "compiler/stages/faces/faces.hpp"

namespace warren {

/// A few points that are spread through some space.
using SpacePoints = std::array<Vec3d, 8>;

class RoomJudge {
 public:
  /// `nookSize` gives the level's scale.
  RoomJudge(const Geometry& geometry, const Faces& faces, double nookSize)
      : geometry_(geometry), faces_(faces), nookSize_(nookSize) {}

  /// Returns the volume of the least space that is worth a cell of its own, in cubic metres.
  double roomVolume() const {
    const double side = kNooksAcrossRoom * nookSize_;
    return side * side * side;
  }

  /// Casts a line from each point to its partner, and counts those that a wall stops.
  int countBlockedLines(const SpacePoints& from, const SpacePoints& to) const {
    int blocked = 0;
    for (size_t i = 0; i < from.size(); ++i) blocked += isBlocked(from[i], to[i]) ? 1 : 0;
    return blocked;
  }

  /// Whether a ceiling lies over a point, no more than two storeys up.
  bool isIndoors(Vec3d point) const {
    const auto hit = geometry_.tracer.firstHit(point, above(point, kNooksToCeiling * nookSize_));
    return hit && isWall(hit->triangle) &&
           (hit->facing > 0 || geometry_.mesh.isTwoSided(hit->triangle));
  }

  /// Whether nothing lies over a point, unless it is as high as a dome over a whole level.
  bool isInTheOpen(Vec3d point) const { return !isBlocked(point, above(point, kHeightOfSky)); }

 private:
  static constexpr double kNooksAcrossRoom = 5;
  static constexpr double kNooksToCeiling = 12;
  /// This is in metres, since a dome is itself what sets the scale of its level.
  static constexpr double kHeightOfSky = 40;

  Vec3d above(Vec3d point, double height) const {
    return point + geometry_.frame.directionIn(InLevel(Vec3d{0, height, 0}));
  }

  bool isBlocked(Vec3d from, Vec3d to) const {
    return geometry_.tracer.isBlocked(from, to,
                                      [&](uint32_t triangle) { return isWall(triangle); });
  }

  bool isWall(uint32_t triangle) const {
    const uint32_t face = faces_.triangleFaces[triangle];
    return face != kNone && faces_.faces[face].barrier == Barrier::Opaque;
  }

  const Geometry& geometry_;
  const Faces& faces_;
  double nookSize_;
};

}  // namespace warren
