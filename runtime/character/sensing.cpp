// What the mover asks of the level.
#include "runtime/character/constraints.hpp"
#include "runtime/character/obstacle.hpp"
#include "runtime/collision/query.hpp"

namespace warren {
namespace {

// Libraries differ in the last bit of their cosines, and a replay must not.
float cosineOfDegrees(float degrees) {
  const double angle = double(degrees) * (3.141592653589793 / 180);
  double sum = 1;
  for (int n = 16; n > 0; n -= 2) sum = 1 - sum * angle * angle / (n * (n - 1));
  return float(sum);
}

}  // namespace

Mover::Mover(std::span<const Collider> colliders, const Character& character, const Filter& filter)
    : several_(colliders),
      character_(character),
      filter_(filter),
      shape_(Shape::capsule(character.radius, kUp * character.halfSegment)),
      // The margin keeps a slope built at exactly the limit walkable after rounding.
      leastGroundNormalY_(std::max(cosineOfDegrees(character.slopeLimitDegrees) - 1e-4F, 0.01F)) {}

Mover::Mover(const Collider& collider, const Character& character, const Filter& filter)
    : Mover(std::span<const Collider>(), character, filter) {
  single_ = collider;
}

std::span<const Collider> Mover::colliders() const {
  return single_ ? std::span(&*single_, 1) : several_;
}

float Mover::skinAt(Vec3 position) const {
  return std::max(character_.skin, 2 * contactTolerance(position));
}

bool Mover::accepts(Vec3 position, Vec3 motion) const {
  for (float size : {character_.radius, character_.halfSegment, character_.stepHeight,
                     character_.skin, character_.slopeLimitDegrees})
    if (!(size >= 0 && size <= kMaxCoordinate)) return false;
  return isInRange(position) && isInRange(position + motion);
}

std::optional<Mover::Obstacle> Mover::cast(Vec3 position, Vec3 motion) const {
  // Looking a skin further keeps the gap also where the motion ends just short of a surface.
  const float skin = skinAt(position);
  const float span = length(motion);
  if (span == 0) return {};
  const Vec3 heading = motion / span;
  const Vec3 end = position + heading * (span + skin);

  std::optional<Obstacle> first;
  for (uint32_t index = 0; index < colliders().size(); ++index) {
    const auto hit = sweep(colliders()[index], shape_, position, end, filter_);
    if (hit && (!first || hit->startedInside || hit->t < first->hit.t)) first = {*hit, index, 0};
  }
  if (!first) return {};
  // Backing up along the path, not out along the normal, is what keeps it from creeping on slopes.
  constexpr float kLeastIncidence = 0.05F;
  const float incidence = std::max(-dot(first->hit.normal, heading), kLeastIncidence);
  const float clear = first->hit.t * (span + skin) - skin / incidence;
  first->travel = clear > contactTolerance(position) ? std::min(clear / span, 1.0F) : 0;
  return first;
}

std::optional<Ground> Mover::asGround(const Obstacle& obstacle, Vec3 position) const {
  const SweepHit& hit = obstacle.hit;
  if (hit.startedInside || hit.normal.y <= 0) return {};
  if (hit.normal.y >= leastGroundNormalY_) return Ground{hit, obstacle.collider, 0};

  // On a stair's nose the contact is steep, though the tread just behind it is not.
  const float skin = skinAt(position);
  if (character_.radius * (1 - hit.normal.y) > character_.stepHeight + skin) return {};
  const Vec3 behind = hit.point - normalise(horizontal(hit.normal)) * skin;
  const Vec3 rise = kUp * (2 * skin / leastGroundNormalY_);
  const auto tread = castRay(colliders()[obstacle.collider], behind + rise, behind - rise, filter_);
  if (!tread || tread->normal.y < leastGroundNormalY_ ||
      std::abs(dot(tread->normal, hit.point - tread->point)) > skin / 2)
    return {};
  Ground ground{*tread, obstacle.collider, 0};
  ground.point = hit.point;
  return ground;
}

std::optional<Ground> Mover::findGround(Vec3 position, float reach) const {
  if (!accepts(position, kUp * reach) || reach < 0) return {};
  const float skin = skinAt(position);
  // The skin lies along the normal, so on an edge or a slope the way down is longer than it.
  constexpr float kSkins = 20;
  const float drop = reach + kSkins * skin;
  const auto below = cast(position, kUp * -drop);
  if (!below || below->travel * drop > reach + skin) return {};
  auto ground = asGround(*below, position);
  if (ground) ground->gap = below->travel * drop;
  return ground;
}

std::optional<Vec3> Mover::leaveOverlap(Vec3 position) const {
  constexpr int kRounds = 8;
  if (!accepts(position, {})) return {};
  const Vec3 start = position;
  const float farthest = 2 * (character_.radius + character_.halfSegment) + skinAt(position);
  Constraints ways;
  for (int round = 0; round < kRounds; ++round) {
    // Later rounds settle for less room, which a tight spot may be all that there is.
    const float room = round < kRounds / 2 ? skinAt(position) / 2 : 0;
    if (round == kRounds / 2) ways = {};
    bool free = true;
    for (const Collider& collider : colliders()) {
      std::array<Contact, 4> contacts;
      const Written found = findContacts(collider, shape_, position, contacts, filter_);
      for (const Contact& contact : std::span(contacts).first(found.count))
        ways.add(Vec3d(contact.normal),
                 contact.depth + room + dot(contact.normal, position - start));
      free = free && found.count == 0;
    }
    if (free) return position;

    const auto way = ways.nearestTo({});
    if (!way || length(*way) > farthest) {
      position = start;
      continue;
    }
    position = start + Vec3(*way);
    for (const Collider& collider : colliders())
      if (isBlocked(collider, pointAlong(start, position, 0.01F), position, filter_)) return {};
  }
  return {};
}

}  // namespace warren
