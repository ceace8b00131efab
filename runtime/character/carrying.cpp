#include "runtime/character/carrying.hpp"

#include "runtime/character/freeing.hpp"
#include "runtime/level/pose.hpp"

namespace warren {
namespace {

constexpr double kMaxPhases = 32;

/// Where a point that is fixed to a carrier goes when that moves.
Vec3d carried(Vec3d point, const Mat4& from, const Mat4& to) {
  // This adds a difference, so that the error in a float matrix does not move what stands still.
  const Pose before(from);
  const Vec3d fixed = before.pointToLevel(point);
  return point + (Pose(to).directionToWorld(fixed) - before.directionToWorld(fixed)) +
         (Vec3d(to.column(3)) - Vec3d(from.column(3)));
}

/// The placement a share `t` of the way between two. It blends the axes and squares them up again,
/// which needs no trigonometry. It serves for turns of well under half a circle.
Mat4 placementBetween(const Mat4& from, const Mat4& to, float t) {
  auto blend = [&](int column) { return pointAlong(from.column(column), to.column(column), t); };
  const Vec3 y = normalise(blend(1));
  const Vec3 z = normalise(cross(blend(0), y));
  if (Pose(from).isRigid() && Pose(to).isRigid() && !from.mirrors())
    return Mat4::fromAxes(cross(y, z), y, z, blend(3));

  auto sizeOf = [&](int column) {
    return length(from.column(column)) * (1 - t) + length(to.column(column)) * t;
  };
  return Mat4::fromAxes(cross(y, z) * sizeOf(0), y * sizeOf(1),
                        z * (from.mirrors() ? -sizeOf(2) : sizeOf(2)), blend(3));
}

}  // namespace

// The carrier moves in phases, each by at most half the radius where the body is. So no surface
// gets past the body's axis unnoticed, and each overlap pushes the way that the surface came.
bool carry(CharacterBody& body, Trip& trip, Carrier carrier, const std::optional<Mat4>& toWorld,
           const Mat4& from, const Mat4& to) {
  auto inWorld = [&](const Mat4& placement) { return toWorld ? *toWorld * placement : placement; };
  body.replace(carrier, from);
  const auto start = findRoom(body, trip.position);
  if (!start) return false;
  trip.position = *start;
  const auto footing = footingAt(body, trip.position);
  const bool rides = footing && carrier.holds(footing->collider, footing->part);

  // The centre of the capsule's lower end keeps its distance from a deck however that tilts.
  const Vec3d toHeel = kUp * -body.halfSegment;
  auto shiftOf = [&](Vec3d point) {
    return distance(point, carried(point, inWorld(from), inWorld(to)));
  };
  const double shift = std::max(shiftOf(trip.position + toHeel), shiftOf(trip.position - toHeel));
  const int phases = int(std::min(1 + shift / (body.radius / 2), kMaxPhases));

  Mat4 last = from;
  for (int phase = 1; phase <= phases; ++phase) {
    const Mat4 next =
        phase == phases ? to : placementBetween(from, to, float(phase) / float(phases));
    Trip moved = trip;
    if (rides) {
      const Vec3d heel = trip.position + toHeel;
      body.replace(carrier, std::nullopt);
      slide(body, moved, carried(heel, inWorld(last), inWorld(next)) - heel);
    }
    body.replace(carrier, next);
    // A longer search would have it leap out from under a crusher.
    const auto freed = findRoom(body, moved.position, body.radius);
    if (!freed) return false;
    trip.position = *freed;
    trip.wall = moved.wall;
    trip.ceiling = moved.ceiling;
    last = next;
  }
  trip.footing = footingAt(body, trip.position);
  return true;
}

}  // namespace warren
