#include "runtime/character/walking.hpp"

namespace warren {
namespace {

/// An obstacle ends a stride early, so there may be more strides than pieces.
constexpr int kMaxStrides = 2 * kMaxPieces;
constexpr int kMaxCastsInStride = 16;

struct Stride {
  Trip end;
  double spent;  // of the distance that was asked for
};

/// Uphill, the distance is measured along the slope. The round of a stair's nose is no slope.
double paceOn(const Body& body, Vec3d face, Vec3d way) {
  if (!body.isWalkable(face)) return 1;
  const Vec3d level = horizontal(way);
  const double climb = std::max(std::min(way.y, riseAlong(face, way)), 0.0);
  return length(level) / length(level + kUp * climb);
}

/// Brings a body that has come from `from` down again. It follows the ground for a step below its
/// last footing. If there is none, it has rolled off that edge, as it would in shorter strides.
void sink(const Body& body, const Trip& from, Trip& trip) {
  const double edge = from.footing->point.y;
  const double travel = length(horizontal(trip.position - from.position));
  double lowest = edge - body.stepHeight;
  if (!from.footing->isPerch)
    lowest = std::min(lowest, body.feetAt(from.position) - std::min(travel, body.radius) *
                                                               body.slopeSine / body.slopeCosine);
  auto lowered = [&](const Trip& start, double feet) {
    Trip end{start.position};
    fall(body, end, body.feetAt(start.position) - feet + body.tolerance);
    return end;
  };
  Trip end = lowered(trip, std::max(lowest, edge - body.radius));
  if (!end.footing) {
    // On the nose of the next step, its feet hang below the point that it stands on.
    const Trip further = lowered(end, lowest - body.radius);
    if (further.footing && further.footing->point.y >= lowest - body.tolerance) end = further;
  }
  trip.position = end.position;
  trip.footing = end.footing;
}

/// Finds the way that what the body touches leaves it, and goes that way as far as it is free. With
/// `mayClimb`, it hops over a riser, and sets `hopped`.
std::optional<Stride> takeStride(const Body& body, Trip& trip, Vec3d heading, double distance,
                                 bool mayClimb, bool& hopped) {
  Vec3d position = trip.position;
  Vec3d face = trip.footing->isPerch ? kUp : trip.footing->face;
  Constraints met;
  met.add(trip.footing->isPerch ? kUp : trip.footing->normal);
  std::optional<Touch> tread;
  double left = distance;
  auto land = [&](bool isAtRest) {
    Stride stride{trip, distance - left};
    stride.end.position = position;
    sink(body, trip, stride.end);
    stride.end.isAtRest = isAtRest && stride.end.footing;
    return stride;
  };
  auto hopOver = [&](const Touch& riser) {
    const Vec3d raised = hop(body, position, riser);
    if (raised.y <= position.y + body.tolerance) return false;
    // It must not leap the tread, and it makes up what an overhanging nose has pushed it back.
    const double excess = std::max(left - body.radius, 0.0);
    distance -= excess;
    left += std::max(dot(position - raised, heading), 0.0) - excess;
    position = raised;
    face = kUp;
    met.clear();
    met.add(kUp);
    return hopped = true;
  };
  for (int casts = 0; casts < kMaxCastsInStride; ++casts) {
    const Vec3d way = steerOnMap(body, met, heading);
    if (length(way) < kStandstill) return land(true);
    const Vec3d motion = way * (left * paceOn(body, face, way));
    const auto obstacle = body.cast(position, motion);
    const double t = obstacle ? obstacle->t : 1;
    position += motion * t;
    left *= 1 - t;
    if (!obstacle || length(motion) * t > body.tolerance) return land(false);

    Vec3d normal = obstacle->normal;
    if (body.isWalkable(normal) && isOverStepHeight(body, position, *obstacle))
      normal = normalise(horizontal(normal));
    else if (!body.isWalkable(normal) && mayClimb && !tread)
      tread = findTread(body, position, *obstacle);

    if (body.isWalkable(normal)) {
      face = obstacle->face;
    } else if (tread && obstacle->point.y <= tread->point.y + body.stride() && hopOver(*obstacle)) {
      continue;
    } else {
      trip.wall = *obstacle;
    }
    if (!met.add(normal)) break;
  }
  trip.cutShort = true;
  return {};
}

}  // namespace

Vec3d walk(const Body& body, Trip& trip, Vec3d motion) {
  const Vec3d heading = normalise(motion);
  double left = length(motion);
  const double piece = std::max(body.stride(), left / kMaxPieces);
  auto gains = [&](const std::optional<Stride>& stride) {
    return stride && dot(stride->end.position - trip.position, heading) > 0;
  };
  trip.isAtRest = left == 0;
  for (int strides = 0; left > 0 && trip.footing && !trip.isAtRest; ++strides) {
    if (strides == kMaxStrides) {
      trip.cutShort = true;
      return {};
    }
    bool hopped = false;
    auto stride = takeStride(body, trip, heading, std::min(left, piece), true, hopped);
    if (hopped && !(gains(stride) && stride->end.footing))
      stride = takeStride(body, trip, heading, std::min(left, piece), false, hopped);
    trip.isAtRest = !gains(stride) || distance(trip.start, stride->end.position) > trip.reach;
    if (trip.isAtRest) break;
    trip = stride->end;
    left -= stride->spent;
  }
  return heading * left;
}

}  // namespace warren
