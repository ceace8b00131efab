// How the mover gets from one place to the next.
#include <utility>

#include "runtime/character/constraints.hpp"
#include "runtime/character/obstacle.hpp"

namespace warren {
namespace {

constexpr int kMaxSlides = 12;
/// A walk is cut into strides so that it follows stairs. Past this many, the strides grow.
constexpr float kMaxStrides = 64;

/// `wish` tipped to follow a slope, with its length and its heading on the map unchanged.
Vec3 alongSlope(Vec3 wish, Vec3 normal) {
  const Vec3 level = horizontal(wish);
  return normalise(level - kUp * (dot(normal, level) / normal.y)) * length(wish);
}

void continueWith(Move& move, const Move& part) {
  move.position = part.position;
  move.ground = part.ground;
  move.hitWall = move.hitWall || part.hitWall;
  move.hitCeiling = move.hitCeiling || part.hitCeiling;
  move.cutShort = move.cutShort || part.cutShort;
}

/// Calls `advance(move, share)` with as much of its motion as ends within `reach` of `origin`.
template <class Advance>
void keepWithin(Vec3 origin, float reach, Move& move, Advance advance) {
  constexpr int kTries = 4;
  const float before = distance(origin, move.position);
  float share = 1;
  for (int tries = 0; tries < kTries && before < reach; ++tries) {
    Move trial = move;
    advance(trial, share);
    const float after = distance(origin, trial.position);
    if (after <= reach) return continueWith(move, trial);
    share *= 0.95F * (reach - before) / (after - before);
  }
}

bool getsFurther(const Move& move, const Move& other, Vec3 motion) {
  return dot(move.position - other.position, motion) > 0.01F * dot(motion, motion);
}

Move standingAt(Vec3 position) { return {position, {}}; }

}  // namespace

Move Mover::slide(Vec3 position, Vec3 motion) const {
  Move move = standingAt(position);
  if (!accepts(position, motion)) return move;
  const bool isFall = motion.y < 0 && horizontal(motion) == Vec3{};
  Constraints met;
  Vec3 wish = motion;
  Vec3 next = motion;
  for (int slides = 0; slides < kMaxSlides; ++slides) {
    const auto obstacle = cast(move.position, next);
    if (obstacle && obstacle->hit.startedInside) {
      // Rounding can carry a position that only touched a little too deep.
      const auto freed = leaveOverlap(move.position);
      if (!freed) return move;
      move.position = *freed;
      continue;
    }
    const float travel = obstacle ? obstacle->travel : 1;
    move.position += next * travel;
    if (travel == 1) return move;
    wish = wish * (1 - travel);

    const Vec3 normal = obstacle->hit.normal;
    if (isFall && (move.ground = asGround(*obstacle, move.position))) return move;
    met.add(normalise(Vec3d(normal)));
    if (normal.y >= leastGroundNormalY_) {
      if (motion.y <= 0) wish = alongSlope(wish, normal);
    } else {
      move.hitCeiling = move.hitCeiling || (motion.y > 0 && normal.y < 0);
      move.hitWall = move.hitWall || normal.y > -leastGroundNormalY_;
      // To walking, a slope past the limit is an upright wall.
      if (normal.y > 0 && !isFall) met.add(normalise(Vec3d(horizontal(normal))));
    }
    next = Vec3(met.nearestTo(Vec3d(wish)).value_or(Vec3d{}));
    if (length(next) < contactTolerance(move.position) / 2) {
      // A fall that steep faces have stopped is held by them together.
      if (isFall) move.ground = Ground{obstacle->hit, obstacle->collider, 0};
      return move;
    }
  }
  move.cutShort = true;
  return move;
}

std::optional<Move> Mover::stickToGround(Vec3 position) const {
  Move move = standingAt(position);
  move.ground = findGround(position, character_.stepHeight);
  if (!move.ground) return {};
  move.position.y -= std::exchange(move.ground->gap, 0);
  return move;
}

std::optional<Move> Mover::stepUp(Vec3 position, Vec3 motion, const Ground& ground) const {
  if (!accepts(position, motion)) return {};
  const float skin = skinAt(position);
  const auto overhead = cast(position, kUp * character_.stepHeight);
  const float rise = character_.stepHeight * (overhead ? overhead->travel : 1);
  Move move = slide(position + kUp * rise, horizontal(motion));

  move.ground = findGround(move.position, std::max(move.position.y - position.y, 0.0F) + skin);
  if (!move.ground ||
      move.ground->point.y - ground.point.y > character_.stepHeight + contactTolerance(position))
    return {};
  move.position.y -= std::exchange(move.ground->gap, 0);
  return move;
}

void Mover::walk(Move& move, Vec3 motion) const {
  const float fitting = std::ceil(length(motion) / std::max(character_.radius, 0.01F));
  const int strides = int(std::min(fitting, kMaxStrides));
  for (int taken = 0; taken < strides; ++taken) {
    const Vec3 stride = motion / float(strides);
    if (!move.ground)
      return continueWith(move, slide(move.position, stride * float(strides - taken)));

    const Vec3 start = move.position;
    Move best = slide(start, stride);
    if (best.hitWall) {
      const auto stepped = stepUp(start, stride, *move.ground);
      if (stepped && getsFurther(*stepped, best, stride)) best = *stepped;
    }
    continueWith(move, best);
    if (!move.ground)
      if (const auto lowered = stickToGround(move.position)) continueWith(move, *lowered);
    if (move.position == start) return;
  }
}

// After a bump, or when placed a little high, a character meets the next step before it has landed.
void Mover::skim(Move& move, Vec3 motion) const {
  const Move slid = slide(move.position, motion);
  auto onFoot = slid.hitWall ? stickToGround(move.position) : std::nullopt;
  if (onFoot) walk(*onFoot, motion);
  const bool climbs =
      onFoot && onFoot->position.y > move.position.y && getsFurther(*onFoot, slid, motion);
  continueWith(move, climbs ? *onFoot : slid);
}

Move Mover::move(Vec3 position, Vec3 motion) const {
  Move move = standingAt(position);
  if (!accepts(position, motion)) return move;
  const auto start = leaveOverlap(position);
  move.trapped = !start;
  if (!start) return move;
  move.position = *start;

  if (motion.y > 0)
    continueWith(move, slide(move.position, kUp * motion.y));
  else
    move.ground = findGround(move.position, 0);
  // Stairs, and slopes that turn one part of the motion along another, must not add to its speed.
  const float reach = length(motion) + character_.stepHeight + skinAt(position);
  if (horizontal(motion) != Vec3{})
    keepWithin(*start, reach, move, [&](Move& trial, float share) {
      if (trial.ground)
        walk(trial, horizontal(motion) * share);
      else if (motion.y <= 0)
        skim(trial, horizontal(motion) * share);
      else
        continueWith(trial, slide(trial.position, horizontal(motion) * share));
    });
  if (motion.y < 0 && !move.ground)
    keepWithin(*start, reach, move, [&](Move& trial, float share) {
      continueWith(trial, slide(trial.position, kUp * (motion.y * share)));
    });

  const auto end = leaveOverlap(move.position);
  move.cutShort = move.cutShort || !end;
  move.position = end.value_or(*start);
  if (!move.ground || !end) move.ground = findGround(move.position, 0);
  return move;
}

}  // namespace warren
