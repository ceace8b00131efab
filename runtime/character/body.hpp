// The character's capsule among its colliders: all that the mover asks of a level.
//
// The capsule is grown by its skin, and that larger shape is what touches things. Positions are
// doubles until the move ends, so a millimetre's stride means the same kilometres from the origin.
#pragma once

#include "runtime/character/crowd.hpp"

namespace warren {

inline constexpr Vec3d kUp{0, 1, 0};

/// A depth that counts as none, in metres: far above the rounding of doubles, and below that of
/// floats.
inline constexpr double kGraze = 1e-7;

inline Vec3d horizontal(Vec3d v) { return {v.x, 0, v.z}; }

/// How much a plane that faces upward rises over the horizontal part of `way`.
inline double riseAlong(Vec3d normal, Vec3d way) {
  return -dot(normal, horizontal(way)) / normal.y;
}

/// Where the body meets a triangle, or one of the game's own bodies.
struct BodyContact {
  Vec3d point;
  Vec3d normal;  // towards the body
  Vec3d face;    // the triangle's own normal, which differs from the other at an edge
  uint32_t collider, triangle, object, material, part;
  uint32_t body = kNone;
};

/// What a cast of the body meets.
struct Obstacle : BodyContact {
  double t;  // the share of the motion that is free
};

/// The surface that is nearest to the body.
struct Clearance {
  double distance;  // from the capsule without its skin, and negative in an overlap
  Vec3d normal;
};

/// What moves, and may carry or push a body: one of its colliders, or a part of one.
struct Carrier {
  bool holds(uint32_t otherCollider, uint32_t otherPart) const {
    return otherCollider == collider && (part == kNone || otherPart == part);
  }

  uint32_t collider = kNone;
  uint32_t part = kNone;  // kNone for the whole collider
};

class CharacterBody {
 public:
  /// Tolerances are those that suit floats at `position`.
  CharacterBody(std::span<const Collider> colliders, const Character& character,
                const Filter& filter, Crowd crowd, Vec3 position);

  /// The first thing in the way. What the body already touches is in the way only if it moves into
  /// it.
  std::optional<Obstacle> cast(Vec3d from, Vec3d motion) const;
  /// The surface that most opposes a unit direction, among those that the body touches, give or
  /// take rounding.
  std::optional<BodyContact> feel(Vec3d position, Vec3d direction) const;
  /// The nearest surface, or the full skin for a distance if none is nearer than that.
  Clearance clearanceAt(Vec3d position) const;
  std::optional<BodyContact> castRay(Vec3d from, Vec3d to) const;

  bool isWalkable(Vec3d normal) const { return normal.y >= slopeCosine; }
  /// The height of the level floor that the body would rest on at `position`.
  double feetAt(Vec3d position) const { return position.y - halfSegment - radius - skin; }
  /// A straight piece of this length strays from the roundest way, which is round an edge, by a
  /// thirtieth of the radius.
  double stride() const { return radius / 4; }

  /// From now on a carrier has this placement in place of its own, or with none is left out.
  void replace(Carrier carrier, const std::optional<Mat4>& placement);

  double tolerance;  // contactTolerance() where the move starts
  double radius, halfSegment, stepHeight;
  double slopeCosine, slopeSine;  // the angle of the steepest ground
  double fullSkin;
  double skin;  // less than the full skin while the body is in a place that has no more room

 private:
  template <class Visitor>
  void forEachTree(const Bounds& box, const Visitor& visit) const;
  std::optional<Obstacle> sweep(double reach, Vec3d from, Vec3d motion) const;

  std::span<const Collider> colliders_;
  Filter filter_;
  Crowd crowd_;
  Carrier replaced_;
  std::optional<Mat4> replacement_;
};

}  // namespace warren
