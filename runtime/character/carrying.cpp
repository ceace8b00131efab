#include "runtime/character/carrying.hpp"

#include "runtime/character/freeing.hpp"
#include "runtime/collision/query.hpp"

namespace warren {
namespace {

constexpr double kMaxPhases = 32;

/// Where a point that is fixed to a collider goes when that moves.
Vec3d carried(Vec3d point, const Mat4& from, const Mat4& to) {
  // This adds a difference, so that the error in a float matrix does not move what stands still.
  const Vec3d fixed = pointToLevel(from, point);
  return point + (directionToWorld(to, fixed) - directionToWorld(from, fixed)) +
         (Vec3d(to.column(3)) - Vec3d(from.column(3)));
}

/// The placement a share `t` of the way between two. It blends the axes and squares them up again,
/// which needs no trigonometry. It serves for turns of well under half a circle.
Mat4 placementBetween(const Mat4& from, const Mat4& to, float t) {
  auto blend = [&](int column) { return pointAlong(from.column(column), to.column(column), t); };
  const Vec3 y = normalise(blend(1));
  const Vec3 z = normalise(cross(blend(0), y));
  return Mat4::fromAxes(cross(y, z), y, z, blend(3));
}

}  // namespace

// The collider moves in phases, each by at most half the radius where the body is. So no surface
// gets past the body's axis unnoticed, and each overlap pushes the way that the surface came.
bool carry(CharacterBody& body, Trip& trip, Collider collider, uint32_t index, const Mat4& from,
           const Mat4& to) {
  auto place = [&](const Mat4& placement) {
    collider.placement = placement;
    body.replace(index, collider);
  };
  place(from);
  const auto start = findRoom(body, trip.position);
  if (!start) return false;
  trip.position = *start;
  const auto footing = footingAt(body, trip.position);
  const bool rides = footing && footing->collider == index;

  // The centre of the capsule's lower end keeps its distance from a deck however that tilts.
  const Vec3d toHeel = kUp * -body.halfSegment;
  auto shiftOf = [&](Vec3d point) { return distance(point, carried(point, from, to)); };
  const double shift = std::max(shiftOf(trip.position + toHeel), shiftOf(trip.position - toHeel));
  const int phases = int(std::min(1 + shift / (body.radius / 2), kMaxPhases));

  Mat4 last = from;
  for (int phase = 1; phase <= phases; ++phase) {
    const Mat4 next =
        phase == phases ? to : placementBetween(from, to, float(phase) / float(phases));
    Trip moved = trip;
    if (rides) {
      const Vec3d heel = trip.position + toHeel;
      body.replace(index, std::nullopt);
      slide(body, moved, carried(heel, last, next) - heel);
    }
    place(next);
    // A longer search would have it leap out from under a crusher.
    const auto freed = findRoom(body, moved.position, body.radius);
    if (!freed) return false;
    trip.position = *freed;
    trip.wall = moved.wall;
    last = next;
  }
  trip.footing = footingAt(body, trip.position);
  return true;
}

}  // namespace warren
