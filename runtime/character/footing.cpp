#include "runtime/character/footing.hpp"

#include "runtime/character/flight.hpp"

namespace warren {
namespace {

/// A hop gains at least this share of the step height. Less finds narrower treads, with more hops.
constexpr double kLeastHop = 1.0 / 8;
constexpr int kMaxHops = 12;
/// Three surfaces can hold a body. Curved ones may need a second look.
constexpr int kMaxSupports = 6;

/// The height from which a step is measured: the body's feet, or the ground at its toes where that
/// is higher, as it is on a ramp and on stairs whose treads are shorter than the radius.
double footOfStep(const Body& body, Vec3d position, const Touch& riser) {
  const double feet = body.feetAt(position);
  const Vec3d toe = riser.point + horizontal(riser.normal) * (body.radius / 3);
  const double knee = std::min(riser.point.y, feet + body.radius);
  const auto ground = body.castRay({toe.x, knee, toe.z}, {toe.x, feet, toe.z});
  if (!ground || !body.isWalkable(ground->normal)) return feet;
  return std::max(feet,
                  std::min(ground->point.y + riseAlong(ground->normal, riser.point - toe), knee));
}

/// Goes on by `advance` and comes down again, but not as far as `lowest`. Gives what it lands on,
/// or else what stopped it. Steep things above `highest` are walls, which it slides along.
std::optional<Touch> reachOver(const Body& body, Vec3d& position, Vec3d advance, double lowest,
                               double highest) {
  Trip over{position};
  glide(body, over, advance);
  Trip down{over.position};
  const auto below = descend(body, down, over.position.y - lowest, [&](const Touch& touch) {
    return body.isWalkable(touch.normal) || touch.point.y <= highest;
  });
  position = below ? down.position : over.position;
  return below ? below : over.wall;
}

/// The height of the tread's own plane at its `edge`, which a bevel or a round nose lies below.
double topOfStep(const Body& body, Vec3d position, const Touch& edge) {
  const double lowest = position.y;
  Trip raised{position};
  rise(body, raised, edge.point.y + body.stride() - body.feetAt(position));
  const auto top = reachOver(body, raised.position, horizontal(edge.point - position), lowest,
                             edge.point.y + body.stride());
  if (!top || !body.isWalkable(top->normal)) return edge.point.y;
  return top->point.y + riseAlong(top->normal, edge.point - top->point);
}

bool hasHeadroom(const Body& body, const Touch& edge) {
  const auto above = body.feel(edge.point - kUp * body.feetAt({}), kUp);
  return !above || !body.isWalkable(-above->normal);
}

/// An edge belongs to the riser as much as to the tread, and a game wants to hear of the tread.
Footing perchBelow(const Body& body, const Touch& edge) {
  const Vec3d behind = edge.point - normalise(horizontal(edge.normal)) * body.fullSkin;
  const Vec3d margin = kUp * (2 * body.fullSkin / body.slopeCosine);
  const auto tread = body.castRay(behind + margin, behind - margin);
  Footing footing{tread && body.isWalkable(tread->normal) ? *tread : edge, true};
  footing.point = edge.point;
  return footing;
}

}  // namespace

Vec3d hop(const Body& body, Vec3d position, const Touch& riser) {
  Trip trip{position};
  rise(body, trip, std::max(riser.point.y - body.feetAt(position), kLeastHop * body.stepHeight));
  return trip.position;
}

// It rehearses the climb, straight at the riser, and so judges any shape by what the body can do
// there. Each hop goes just far enough to stand on what was touched, were that an edge.
std::optional<Touch> findTread(const Body& body, Vec3d position, const Touch& riser) {
  if (riser.point.y > body.feetAt(position) + body.radius + body.stepHeight) return {};
  const double highest = footOfStep(body, position, riser) + body.stepHeight + body.tolerance;
  const double lowest = position.y + body.tolerance;
  const Vec3d heading = -normalise(horizontal(riser.normal));
  const double walkableOffset = 0.99 * body.radius * body.slopeSine;
  const double leastAdvance =
      std::min(kLeastHop * body.stepHeight * body.slopeCosine / body.slopeSine, body.radius);

  std::optional<Touch> touch = riser;
  for (int hops = 0; hops < kMaxHops && touch && touch->point.y <= highest; ++hops) {
    if (body.isWalkable(touch->normal)) {
      const bool isNearLimit = touch->point.y + body.stride() > highest;
      if (isNearLimit && topOfStep(body, position, *touch) > highest) return {};
      return hasHeadroom(body, *touch) ? touch : std::nullopt;
    }
    const Vec3d before = position;
    position = hop(body, position, *touch);
    const double advance = dot(touch->point - position, heading) - walkableOffset;
    touch = reachOver(body, position, heading * std::max(advance, leastAdvance), lowest, highest);
    if (distance(before, position) < body.tolerance) break;
  }
  return {};
}

// The way that the body would slip is found by adding, one at a time, the surface that most opposes
// it. What that way lacks of straight down is the push of them all together (Moreau's
// decomposition), and stands for the normal of the ground.
std::optional<Footing> footingAt(const Body& body, Vec3d position) {
  Constraints supports;
  Vec3d slip = -kUp;
  for (int count = 0; count < kMaxSupports; ++count) {
    auto touch = body.feel(position, normalise(slip));
    if (!touch) break;
    if (body.isWalkable(touch->normal)) return Footing{*touch};
    if (touch->normal.y > 0)
      if (const auto tread = findTread(body, position, *touch)) return perchBelow(body, *tread);
    supports.add(touch->normal);
    slip = supports.nearestTo(-kUp).value_or(Vec3d{});
    touch->normal = normalise(slip + kUp);
    if (body.isWalkable(touch->normal)) return Footing{*touch};
  }
  return {};
}

}  // namespace warren
