// The public mover: floats in and out, and the order of the steps of a move.
#include "runtime/character/carrying.hpp"
#include "runtime/character/freeing.hpp"
#include "runtime/character/steps.hpp"
#include "runtime/character/walking.hpp"
#include "runtime/collision/placed_bvh.hpp"
#include "runtime/collision/query.hpp"

namespace warren {
namespace {

SurfacePoint pointOf(const BodyContact& contact) {
  return {Vec3(contact.point), withoutNegativeZeros(Vec3(contact.normal)),
          contact.triangle,    contact.object,
          contact.material,    contact.part};
}

Ground groundOf(const Footing& footing, double clearance) {
  return {pointOf(footing), footing.collider, float(clearance), footing.body};
}

Move moveOf(const Trip& trip) {
  Move move{Vec3(trip.position), {}, trip.wall.has_value(), trip.hitCeiling, trip.cutShort};
  if (trip.footing) move.ground = groundOf(*trip.footing, 0);
  if (const auto& touch = trip.ceiling ? trip.ceiling : trip.wall)
    move.touched = Touch{pointOf(*touch), touch->collider, touch->body};
  return move;
}

Move standingAt(Vec3 position) { return {position, {}}; }

Move trappedAt(Vec3 position) { return {.position = position, .ground = {}, .trapped = true}; }

/// The footing that the body has, or one straight below within `depth`.
std::optional<Trip> standWithin(const CharacterBody& body, Vec3d position, double depth) {
  Trip trip{position, footingAt(body, position)};
  if (!trip.footing) fall(body, trip, depth);
  const bool isBelow = length(horizontal(trip.position - position)) <= body.fullSkin;
  return trip.footing && isBelow ? std::optional(trip) : std::nullopt;
}

/// Ends a flight on `obstacle` if that gives footing. After a bump, or when placed a little high, a
/// body meets the next riser before it has landed, and then it lands first.
void landAt(const CharacterBody& body, Trip& trip, const BodyContact& obstacle) {
  trip.footing = footingAt(body, trip.position);
  const double clearOfRiser = body.feetAt(trip.position) + body.radius + body.stepHeight;
  if (trip.footing || obstacle.point.y > clearOfRiser) return;
  const auto below = body.cast(trip.position, kUp * -body.stepHeight);
  if (!below || !body.isWalkable(below->normal)) return;
  const Vec3d landed = trip.position - kUp * (body.stepHeight * below->t);
  if (!findTread(body, landed, obstacle)) return;
  trip.position = landed;
  trip.footing = Footing{*below};
}

/// A whole move of a body that is free: it walks while it has ground, and flies or slides
/// otherwise.
void travel(const CharacterBody& body, Trip& trip, Vec3d motion) {
  if (motion.y > 0) return slide(body, trip, motion);
  if (const auto standing = standWithin(body, trip.position, body.fullSkin)) {
    trip.position = standing->position;
    trip.footing = standing->footing;
  } else if (const auto obstacle = fly(body, trip, motion)) {
    landAt(body, trip, *obstacle);
  }
  if (trip.footing) {
    const Vec3d rest = walk(body, trip, horizontal(motion));
    if (trip.footing) return;
    motion = rest + kUp * motion.y;
  }
  slideOn(body, trip, motion);
  if (!trip.footing) trip.footing = footingAt(body, trip.position);
}

/// Frees the body from any overlap, and then lets `go` move it.
Move freeAndGo(CharacterBody body, Vec3 position, Vec3 motion,
               void (*go)(const CharacterBody&, Trip&, Vec3d)) {
  const auto start = findRoom(body, Vec3d(position));
  if (!start) return trappedAt(position);
  Trip trip{.position = *start, .reach = length(Vec3d(motion)) + body.stepHeight};
  go(body, trip, Vec3d(motion));
  // A body at rest keeps its exact position, or it could dither between the floats round it.
  if (trip.isAtRest && distance(trip.position, Vec3d(position)) < body.tolerance)
    trip.position = Vec3d(position);
  return moveOf(trip);
}

}  // namespace

Mover::Mover(std::span<const Collider> colliders, const Character& character, const Filter& filter)
    : several_(colliders), character_(character), filter_(filter) {}

Mover::Mover(const Collider& collider, const Character& character, const Filter& filter)
    : single_(collider), character_(character), filter_(filter) {}

std::span<const Collider> Mover::colliders() const {
  return single_ ? std::span(&*single_, 1) : several_;
}

bool Mover::accepts(Vec3 position, Vec3 motion) const {
  for (float size : {character_.radius, character_.halfSegment, character_.stepHeight,
                     character_.skin, character_.slopeLimitDegrees})
    if (!(size >= 0 && size <= kMaxCoordinate)) return false;
  return isInRange(position) && isInRange(position + motion);
}

Move Mover::move(Vec3 position, Vec3 motion) const {
  if (!accepts(position, motion)) return standingAt(position);
  return freeAndGo({colliders(), character_, filter_, {bodies_, self_}, position}, position, motion,
                   travel);
}

Move Mover::carryBy(Vec3 position, uint32_t collider, uint32_t part, const Mat4& from,
                    const Mat4& to) const {
  auto isUsable = [](const Mat4& placement) {
    return std::ranges::all_of(placement.elements,
                               [](float element) { return std::abs(element) <= kMaxCoordinate; }) &&
           Pose(placement).hasInverse();
  };
  if (!accepts(position, {}) || !isUsable(from) || !isUsable(to)) return standingAt(position);
  CharacterBody body(colliders(), character_, filter_, {bodies_, self_}, position);
  Trip trip{Vec3d(position)};
  const auto toWorld = part == kNone ? std::nullopt : colliders()[collider].placement;
  return warren::carry(body, trip, {collider, part}, toWorld, from, to)
             ? moveOf(trip)
             : trappedAt(Vec3(trip.position));
}

Move Mover::carry(Vec3 position, uint32_t index, const Mat4& from, const Mat4& to) const {
  return index < colliders().size() ? carryBy(position, index, kNone, from, to)
                                    : standingAt(position);
}

Move Mover::carryByPart(Vec3 position, uint32_t part, const Mat4& from, const Mat4& to) const {
  for (uint32_t index = 0; index < colliders().size(); ++index) {
    const PartsData* parts = PlacedBvh(colliders()[index], filter_).parts;
    if (!parts) continue;
    return part < parts->entries.size() ? carryBy(position, index, part, from, to)
                                        : standingAt(position);
  }
  return standingAt(position);
}

Move Mover::slide(Vec3 position, Vec3 motion) const {
  if (!accepts(position, motion)) return standingAt(position);
  return freeAndGo({colliders(), character_, filter_, {bodies_, self_}, position}, position, motion,
                   warren::slide);
}

std::optional<Move> Mover::stepUp(Vec3 position, Vec3 motion, const Ground& ground) const {
  if (!accepts(position, motion)) return {};
  CharacterBody body(colliders(), character_, filter_, {bodies_, self_}, position);
  const auto start = findRoom(body, Vec3d(position));
  auto trip = start ? standWithin(body, *start, body.fullSkin) : std::nullopt;
  if (!trip) return {};
  walk(body, *trip, horizontal(Vec3d(motion)));
  if (!trip->footing || trip->footing->point.y - ground.point.y > body.stepHeight + body.tolerance)
    return {};
  return moveOf(*trip);
}

std::optional<Move> Mover::stickToGround(Vec3 position) const {
  if (!accepts(position, {})) return {};
  CharacterBody body(colliders(), character_, filter_, {bodies_, self_}, position);
  const auto start = findRoom(body, Vec3d(position));
  const auto trip =
      start ? standWithin(body, *start, body.stepHeight + body.fullSkin) : std::nullopt;
  return trip ? std::optional(moveOf(*trip)) : std::nullopt;
}

std::optional<Ground> Mover::findGround(Vec3 position, float reach) const {
  if (!accepts(position, {0, reach, 0}) || reach < 0) return {};
  CharacterBody body(colliders(), character_, filter_, {bodies_, self_}, position);
  body.skin = body.clearanceAt(Vec3d(position)).distance;
  if (body.skin < -body.tolerance) return {};
  const auto trip = standWithin(body, Vec3d(position), reach + body.fullSkin);
  if (!trip) return {};
  return groundOf(*trip->footing, position.y - trip->position.y);
}

std::optional<Vec3> Mover::leaveOverlap(Vec3 position) const {
  if (!accepts(position, {})) return {};
  CharacterBody body(colliders(), character_, filter_, {bodies_, self_}, position);
  if (body.clearanceAt(Vec3d(position)).distance >= -body.tolerance) return position;
  body.fullSkin /= 2;  // half a skin is enough to be clear of rounding
  const auto freed = findRoom(body, Vec3d(position));
  return freed ? std::optional(Vec3(*freed)) : std::nullopt;
}

}  // namespace warren
