#include "runtime/character/freeing.hpp"

#include "runtime/character/constraints.hpp"

namespace warren {
namespace {

struct Push {
  double room;      // the gap to make
  double farthest;  // from where it starts
  bool liftsStraight;
};

/// Kelley's cutting planes: the deepest overlap forbids a half-space, and the body goes to the
/// nearest place that none forbids, where it looks again. So every triangle is weighed each time,
/// though few are remembered. A half-space forbids more than a round obstacle does, so when they
/// leave no place, they are dropped and found anew from where the body has got to.
std::optional<Vec3d> pushOut(const Body& body, Vec3d start, const Push& push) {
  Constraints ways;
  Vec3d position = start;
  Vec3d anchor = start;
  for (size_t round = 0; round < Constraints::kCapacity; ++round) {
    auto [gap, normal] = body.clearanceAt(position);
    double depth = push.room - gap;
    if (depth < body.tolerance / 16) return position;
    if (push.liftsStraight && body.isWalkable(normal)) {
      depth /= normal.y;
      normal = kUp;
    }
    ways.add(normal, depth + dot(normal, position - anchor));
    if (const auto way = ways.nearestTo({});
        way && length(anchor + *way - start) <= push.farthest) {
      position = anchor + *way;
      continue;
    }
    anchor = position;
    position += normal * depth;
    if (distance(start, position) > push.farthest) break;
    ways.clear();
    ways.add(normal, depth);
  }
  return {};
}

/// A centre that lies in a surface may leave it to either side.
bool isReachable(const Body& body, Vec3d from, Vec3d to) {
  return distance(from, to) < body.radius / 100 || !body.castRay(pointAlong(from, to, 0.01), to);
}

Vec3d settle(Body& body, Vec3d position, double gap) {
  body.skin = gap;
  return position;
}

}  // namespace

std::optional<Vec3d> pushFree(Body& body, Vec3d start) {
  const double gap = body.clearanceAt(start).gap;
  const bool overlaps = gap < -body.tolerance;
  // To win back its skin is not worth a leap.
  const double farthest = 8 * body.fullSkin + (overlaps ? 2 * (body.radius + body.halfSegment) : 0);
  for (const double room : {body.fullSkin, 0.0}) {
    // Rounding the last move's end to floats took less than this, and is let be.
    if (gap >= room - body.tolerance / 2) return settle(body, start, gap);
    for (const bool liftsStraight : {true, false})
      if (const auto freed = pushOut(body, start, {room, farthest, liftsStraight});
          freed && isReachable(body, start, *freed))
        return settle(body, *freed, body.clearanceAt(*freed).gap);
  }
  return overlaps ? std::nullopt : std::optional(settle(body, start, gap));
}

std::optional<Vec3d> findRoom(Body& body, Vec3d start) {
  if (const auto freed = pushFree(body, start)) return freed;
  const double farthest = body.radius + std::max(body.halfSegment, body.radius);
  std::optional<Vec3d> nearest;
  for (const double away : {farthest / 6, farthest / 3, farthest * 2 / 3, farthest}) {
    for (int corner = 0; corner < 27; ++corner) {
      const Vec3d way{double(corner % 3 - 1), double(corner / 3 % 3 - 1), double(corner / 9 - 1)};
      const Vec3d seed = start + normalise(way) * away;
      if (way == Vec3d{} || !isReachable(body, start, seed)) continue;
      const auto freed = pushOut(body, seed, {0, farthest, false});
      if (freed && distance(start, *freed) <= (nearest ? distance(start, *nearest) : farthest) &&
          isReachable(body, start, *freed))
        nearest = freed;
    }
    if (nearest) return settle(body, *nearest, body.clearanceAt(*nearest).gap);
  }
  return {};
}

}  // namespace warren
