// Moving through the air, and sliding along what is met.
//
// The horizontal and the vertical part of a motion slide by rules of their own. So pushing at a
// wall neither lifts a character nor holds it down, however the wall leans.
#pragma once

#include "common/callback.hpp"
#include "runtime/character/constraints.hpp"
#include "runtime/character/footing.hpp"

namespace warren {

/// A move in progress.
struct Trip {
  /// The share of `motion` that keeps the trip within its reach.
  double shareWithinReach(Vec3d motion) const;

  Vec3d position;
  std::optional<Footing> footing{};
  std::optional<BodyContact> wall{};     // the last wall that changed the body's way
  std::optional<BodyContact> ceiling{};  // what stopped it rising, if that was one surface
  bool hitCeiling = false, cutShort = false;
  bool isAtRest = false;  // the body stands, and has no way to go on or no wish to
  // Slopes and stairs lengthen a motion, but never take the body further than `reach` from `start`.
  Vec3d start = position;
  double reach = std::numeric_limits<double>::infinity();
};

/// A long motion is cut into at most this many pieces, which are then longer than a stride.
inline constexpr int kMaxPieces = 64;

/// Below this share of its motion, a body that slides counts as stopped.
inline constexpr double kStandstill = 1e-6;

/// The way over the walkable surfaces among `met` that is nearest on the map to a unit `heading`,
/// and enters none of the others.
Vec3d steerOnMap(const CharacterBody& body, const Constraints& met, Vec3d heading);

/// Moves horizontally. It rides up walkable slopes, and anything steeper is an upright wall.
void glide(const CharacterBody& body, Trip& trip, Vec3d motion);

/// Rises by the whole height, and gives way sideways to an overhang. Where that would take it
/// further sideways than up, the overhang is a ceiling, and it stops.
void rise(const CharacterBody& body, Trip& trip, double height);

/// Falls, and slides without friction, until it meets something that `holds` it.
std::optional<BodyContact> descend(const CharacterBody& body, Trip& trip, double depth,
                                   Callback<bool(const BodyContact&)> holds);

/// Descends onto the first footing.
void fall(const CharacterBody& body, Trip& trip, double depth);

/// Flies straight up to the first obstacle, which it returns, and takes that part off `motion`.
std::optional<BodyContact> fly(const CharacterBody& body, Trip& trip, Vec3d& motion);

/// Glides by the horizontal part of `motion`, and then rises or falls by the rest.
void slideOn(const CharacterBody& body, Trip& trip, Vec3d motion);

/// Flies, and slides on from the first obstacle.
void slide(const CharacterBody& body, Trip& trip, Vec3d motion);

}  // namespace warren
