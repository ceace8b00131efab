#include "runtime/character/steps.hpp"

#include "runtime/character/flight.hpp"

namespace warren {
namespace {

/// A hop gains at least this share of the step height. Less finds narrower treads, with more hops.
constexpr double kLeastHop = 1.0 / 8;
constexpr int kMaxHops = 16;
/// A body stands on a tread's edge if the contact is within 45 degrees, however low its slope
/// limit.
constexpr double kEdgeCosine = 0.7071;
/// Aiming a little inside a limit keeps rounding from leaving the body just outside it.
constexpr double kWellWithin = 0.99;

/// The height from which a step is measured: the body's feet, or the ground if that is higher where
/// it meets the riser. A ramp is found under the body's axis, and a short tread under its toes.
double footOfStep(const CharacterBody& body, Vec3d position, const BodyContact& riser) {
  const double feet = body.feetAt(position);
  const double knee = std::min(riser.point.y, feet + body.radius);
  double foot = feet;
  for (const Vec3d place : {position, pointAlong(position, riser.point, 2.0 / 3)}) {
    const auto ground =
        body.castRay({place.x, knee, place.z}, {place.x, feet - body.radius, place.z});
    if (ground && body.isWalkable(ground->normal))
      foot = std::max(foot, ground->point.y + riseAlong(ground->normal, riser.point - place));
  }
  return std::min(foot, std::max(knee, feet));
}

/// Goes on by `advance` and comes down again, but not as far as `lowest`. Gives what it lands on,
/// or else what stopped it. Steep things above `highest` are walls, which it slides along.
std::optional<BodyContact> reachOver(const CharacterBody& body, Vec3d& position, Vec3d advance,
                                     double lowest, double highest) {
  Trip over{position};
  glide(body, over, advance);
  Trip down{over.position};
  const auto below = descend(body, down, over.position.y - lowest, [&](const BodyContact& touch) {
    return body.isWalkable(touch.normal) || touch.point.y <= highest;
  });
  position = below ? down.position : over.position;
  return below ? below : over.wall;
}

/// The walkable face that lies `behind` an edge, if one goes on from it.
std::optional<BodyContact> treadBehind(const CharacterBody& body, const BodyContact& edge,
                                       double behind) {
  const Vec3d place = edge.point - normalise(horizontal(edge.normal)) * behind;
  const Vec3d margin = kUp * (body.fullSkin + behind * body.slopeSine / body.slopeCosine);
  const auto tread = body.castRay(place + margin, place - margin);
  return tread && body.isWalkable(tread->normal) ? tread : std::nullopt;
}

/// The height of the tread's own plane at its `edge`, which a bevel or a round nose lies below.
double topOfStep(const CharacterBody& body, const BodyContact& edge) {
  const auto tread = treadBehind(body, edge, body.stepHeight / 3);
  return tread ? tread->point.y + riseAlong(tread->normal, edge.point - tread->point)
               : edge.point.y;
}

/// Whether one triangle takes the body all the way to `height`, past nothing else. It spares the
/// rehearsal on a plain steep slope.
bool slopesUpTo(const CharacterBody& body, Vec3d position, const BodyContact& riser,
                double height) {
  if (riser.normal.y <= 0 || dot(riser.normal, riser.face) < 1 - kGraze) return false;
  const Vec3d uphill = kUp - riser.normal * riser.normal.y;
  const Vec3d climb = uphill * ((height - riser.point.y) / uphill.y);
  const auto end = body.feel(position + climb, -riser.normal);
  return end && end->triangle == riser.triangle && end->point.y > height - body.tolerance &&
         !body.cast(position, climb);
}

/// Whether the body has room to stand on an edge.
bool hasHeadroom(const CharacterBody& body, const BodyContact& edge) {
  const auto above = body.feel(edge.point - kUp * body.feetAt({}), kUp);
  return !above || !body.isWalkable(-above->normal);
}

/// The ground that the body has on an edge, if it can stand there. An edge belongs to the riser as
/// much as to the tread, and a game wants to hear of the tread.
std::optional<BodyContact> standingOn(const CharacterBody& body, const BodyContact& edge) {
  if (edge.normal.y < std::min(body.slopeCosine, kEdgeCosine)) return {};
  auto tread = treadBehind(body, edge, body.fullSkin / 2);
  if (!tread) return body.isWalkable(edge.normal) ? std::optional(edge) : std::nullopt;
  tread->point = edge.point;
  return tread;
}

}  // namespace

Vec3d hop(const CharacterBody& body, Vec3d position, const BodyContact& riser) {
  Trip trip{position};
  rise(body, trip, std::max(riser.point.y - body.feetAt(position), kLeastHop * body.stepHeight));
  return trip.position;
}

bool isOverStepHeight(const CharacterBody& body, Vec3d position, const BodyContact& edge) {
  if (edge.point.y - body.feetAt(position) <= body.stepHeight + body.tolerance) return false;
  const Vec3d before = edge.point + normalise(horizontal(edge.normal)) * body.fullSkin;
  const double slope = body.fullSkin * body.slopeSine / body.slopeCosine + body.tolerance;
  return !body.castRay(before + kUp * slope, before - kUp * (body.stepHeight + slope));
}

// This rehearses the climb, straight at the riser, and so judges any shape by what the body can do
// there. Each hop goes just far enough to stand on what was touched, were that an edge.
std::optional<BodyContact> findTread(const CharacterBody& body, Vec3d position,
                                     const BodyContact& riser) {
  const double tallest = body.stepHeight + body.tolerance;
  if (riser.point.y > body.feetAt(position) + body.radius + tallest) return {};
  const double highest = footOfStep(body, position, riser) + tallest;
  if (riser.point.y > highest || slopesUpTo(body, position, riser, highest)) return {};
  const double lowest = position.y + body.tolerance;
  const Vec3d heading = -normalise(horizontal(riser.normal));
  // How far before an edge the body's axis is when it can first stand on the edge itself, and when
  // it can first stand there by the tread behind it.
  const double onEdge = kWellWithin * body.radius * body.slopeSine;
  const double byTread = std::max(onEdge, kWellWithin * body.radius * kEdgeCosine);
  const double leastAdvance =
      std::min(kLeastHop * body.stepHeight * body.slopeCosine / body.slopeSine, onEdge);

  std::optional<BodyContact> touch = riser;
  for (int hops = 0; hops < kMaxHops && touch && touch->point.y <= highest; ++hops) {
    if (const auto tread = standingOn(body, *touch))
      return topOfStep(body, *touch) <= highest && hasHeadroom(body, *touch) ? tread : std::nullopt;
    const Vec3d before = position;
    position = hop(body, position, *touch);
    const double advance =
        dot(touch->point - position, heading) - (touch->normal.y < kEdgeCosine ? byTread : onEdge);
    touch = reachOver(body, position, heading * std::max(advance, leastAdvance), lowest, highest);
    if (distance(before, position) < body.tolerance) break;
  }
  return {};
}

}  // namespace warren
