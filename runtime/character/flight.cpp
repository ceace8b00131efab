#include "runtime/character/flight.hpp"

namespace warren {
namespace {

/// Each piece of a slide takes two casts, and each new surface one more.
constexpr int kMaxCasts = 3 * kMaxPieces;

/// Spends `distance` along the way that `steer` gives for the surfaces that the body touches, which
/// are found one cast at a time. Returns the obstacle at which `stops` ended it.
///
/// A surface is forgotten once the body has moved on. It slides a piece at a time, so that it
/// follows what is round as closely in one long tick as in many short ones.
std::optional<BodyContact> slideAlong(const CharacterBody& body, Trip& trip, double distance,
                                      Callback<std::optional<Vec3d>(const Constraints&)> steer,
                                      Callback<bool(const BodyContact&)> stops) {
  const double piece = std::max(body.stride(), distance / kMaxPieces);
  Constraints met;
  for (int casts = 0; casts < kMaxCasts; ++casts) {
    const auto way = distance > 0 ? steer(met) : std::nullopt;
    if (!way || length(*way) < kStandstill) return {};
    const double wanted = met.all().empty() ? distance : std::min(distance, piece);
    const double allowed = wanted * trip.shareWithinReach(*way * wanted);
    const auto obstacle = body.cast(trip.position, *way * allowed);
    const double spent = obstacle ? allowed * obstacle->t : allowed;
    trip.position += *way * spent;
    distance -= spent;
    if (!obstacle && allowed < wanted) return {};
    if (!obstacle || spent > body.tolerance) met.clear();
    if (!obstacle) continue;
    if (stops(*obstacle)) return *obstacle;
    if (!body.isWalkable(obstacle->normal)) trip.wall = *obstacle;
    if (!met.add(obstacle->normal)) break;
  }
  trip.cutShort = true;
  return {};
}

}  // namespace

double Trip::shareWithinReach(Vec3d motion) const {
  if (distance(start, position + motion) <= reach) return 1;
  // This is where the motion leaves the sphere of that radius round the start.
  const Vec3d offset = position - start;
  const double along = dot(offset, motion);
  const double square = dot(motion, motion);
  const double spare = std::max(reach * reach - dot(offset, offset), 0.0);
  return square > 0 ? (std::sqrt(along * along + square * spare) - along) / square : 0;
}

// On one ground, height follows from the place on the map, so each other surface bounds the way by
// a line on the map: its crease with that ground. The best of all the grounds wins.
Vec3d steerOnMap(const CharacterBody& body, const Constraints& met, Vec3d heading) {
  constexpr double kNoCrease = 1e-9;
  Vec3d best;
  for (const auto& ground : met.all()) {
    if (!body.isWalkable(ground.normal)) continue;
    Constraints creases;
    for (const auto& other : met.all()) {
      const Vec3d across =
          horizontal(other.normal - ground.normal * (other.normal.y / ground.normal.y));
      if (length(across) > kNoCrease) creases.add(normalise(across));
    }
    const Vec3d way = creases.nearestTo(heading).value_or(Vec3d{});
    if (dot(way, heading) > dot(best, heading)) best = way + kUp * riseAlong(ground.normal, way);
  }
  return best;
}

void glide(const CharacterBody& body, Trip& trip, Vec3d motion) {
  const Vec3d heading = normalise(motion);
  auto steer = [&](Constraints met) {
    return met.add(kUp) ? std::optional(steerOnMap(body, met, heading)) : std::nullopt;
  };
  slideAlong(body, trip, length(motion), steer, [](const BodyContact&) { return false; });
}

void rise(const CharacterBody& body, Trip& trip, double height) {
  auto steer = [&](const Constraints& met) -> std::optional<Vec3d> {
    Constraints sideways;
    for (const auto& surface : met.all()) {
      const Vec3d out = horizontal(surface.normal);
      sideways.add(normalise(out), -surface.normal.y / length(out));
    }
    const auto aside = sideways.nearestTo({});
    if (aside && length(*aside) <= 1) return kUp + *aside;
    trip.hitCeiling = true;
    return {};
  };
  auto isCeiling = [](const BodyContact& touch) {
    return -touch.normal.y > length(horizontal(touch.normal));
  };
  trip.ceiling = slideAlong(body, trip, height, steer, isCeiling);
  if (trip.ceiling) trip.hitCeiling = true;
}

std::optional<BodyContact> descend(const CharacterBody& body, Trip& trip, double depth,
                                   Callback<bool(const BodyContact&)> holds) {
  return slideAlong(
      body, trip, depth, [](const Constraints& met) { return met.nearestTo(-kUp); }, holds);
}

void fall(const CharacterBody& body, Trip& trip, double depth) {
  trip.footing.reset();
  descend(body, trip, depth, [&](const BodyContact& touch) {
    trip.footing = body.isWalkable(touch.normal) ? Footing{touch} : footingAt(body, trip.position);
    return trip.footing.has_value();
  });
}

std::optional<BodyContact> fly(const CharacterBody& body, Trip& trip, Vec3d& motion) {
  const auto obstacle = body.cast(trip.position, motion);
  const double t = obstacle ? obstacle->t : 1;
  trip.position += motion * t;
  motion = motion * (1 - t);
  return obstacle;
}

void slideOn(const CharacterBody& body, Trip& trip, Vec3d motion) {
  const double goal = trip.position.y + motion.y;
  glide(body, trip, horizontal(motion));
  // A slope that has lifted it adds nothing to a jump.
  if (motion.y > 0) rise(body, trip, goal - trip.position.y);
  if (motion.y < 0) fall(body, trip, trip.position.y - goal);
}

void slide(const CharacterBody& body, Trip& trip, Vec3d motion) {
  if (fly(body, trip, motion)) slideOn(body, trip, motion);
}

}  // namespace warren
