#include "runtime/character/freeing.hpp"

#include "runtime/character/constraints.hpp"

namespace warren {
namespace {

struct Place {
  Vec3d position;
  Clearance clearance;
};

/// How a body is pushed out of its overlaps.
struct Push {
  double room;         // the distance to make from every surface
  double farthest;     // how far from its start the body may go
  bool liftsStraight;  // ground pushes straight up, not along its normal
};

Place placeAt(const CharacterBody& body, Vec3d position) {
  return {position, body.clearanceAt(position)};
}

/// Kelley's cutting planes: the deepest overlap forbids a half-space, and the body goes to the
/// nearest place that none forbids, where it looks again. So every triangle is weighed each time,
/// though few are remembered. A half-space forbids more than a round obstacle does, so when they
/// leave no place, they are dropped and found anew from where the body has got to.
std::optional<Place> pushOut(const CharacterBody& body, const Place& start, const Push& push) {
  Constraints ways;
  Place place = start;
  Vec3d anchor = start.position;
  auto isNear = [&](Vec3d position) { return distance(start.position, position) <= push.farthest; };
  for (size_t round = 0; round < Constraints::kCapacity; ++round) {
    Vec3d normal = place.clearance.normal;
    double depth = push.room - place.clearance.distance;
    if (depth < 2 * kGraze) return place;
    if (push.liftsStraight && body.isWalkable(normal)) {
      depth /= normal.y;
      normal = kUp;
    }
    ways.add(normal, depth + dot(normal, place.position - anchor));
    auto way = ways.nearestTo({});
    if (!way || !isNear(anchor + *way)) {
      anchor = place.position;
      way = normal * depth;
      ways.clear();
      ways.add(normal, depth);
    }
    if (!isNear(anchor + *way)) break;
    place = placeAt(body, anchor + *way);
  }
  return {};
}

/// Whether the body's centre passes no surface. One that lies in a surface may leave to either
/// side.
bool isReachable(const CharacterBody& body, Vec3d from, Vec3d to) {
  return distance(from, to) < body.radius / 100 || !body.castRay(pointAlong(from, to, 0.01), to);
}

/// Gives the body as much skin as a place has room for, and returns that place.
Vec3d settle(CharacterBody& body, const Place& place) {
  body.skin = place.clearance.distance;
  return place.position;
}

// Goes where the overlaps push the body, and fails if they push against each other.
//
// Even the little that rounding took from its skin is won back, so that each move starts on the
// very surface that the last one ended on, and errors do not pile up into a jolt.
std::optional<Vec3d> pushFree(CharacterBody& body, Vec3d position) {
  const Place start = placeAt(body, position);
  const bool overlaps = start.clearance.distance < -body.tolerance;
  // The skin alone is not worth a leap.
  const double farthest = 8 * body.fullSkin + (overlaps ? 2 * (body.radius + body.halfSegment) : 0);
  for (const double room : {body.fullSkin, 0.0})
    for (const bool liftsStraight : {true, false})
      if (const auto freed = pushOut(body, start, {room, farthest, liftsStraight});
          freed && isReachable(body, position, freed->position))
        return settle(body, *freed);
  return overlaps ? std::nullopt : std::optional(settle(body, start));
}

}  // namespace

std::optional<Vec3d> findRoom(CharacterBody& body, Vec3d position, double farthest) {
  if (const auto freed = pushFree(body, position)) return freed;
  // Push out from the 26 points of a cube round the position, further away each time.
  std::optional<Place> nearest;
  double least = farthest;
  for (const double away : {farthest / 6, farthest / 3, farthest * 2 / 3, farthest}) {
    for (const double y : {1, 0, -1})
      for (const double x : {1, 0, -1})
        for (const double z : {1, 0, -1}) {
          const Vec3d seed = position + normalise(Vec3d{x, y, z}) * away;
          if (seed == position || !isReachable(body, position, seed)) continue;
          const auto freed = pushOut(body, placeAt(body, seed), {0, farthest, false});
          if (!freed || distance(position, freed->position) > least ||
              !isReachable(body, position, freed->position))
            continue;
          nearest = freed;
          least = distance(position, freed->position);
        }
    if (nearest) return settle(body, *nearest);
  }
  return {};
}

}  // namespace warren
