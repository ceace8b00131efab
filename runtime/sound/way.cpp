// The search only chooses which edges a way goes round. Here bends that are not needed are dropped,
// and the rest slide along their edges to where the way is shortest. So its length changes smoothly
// as an end moves, however far apart the waypoints are. Each change is kept only if rays find that
// it meets no wall and costs no more in doors.
#include "runtime/sound/way.hpp"

#include <cassert>

#include "common/stored_geometry.hpp"

namespace warren {
namespace {

/// A move of fewer metres than this is not worth its rays.
constexpr float kLeastMove = 0.01F;
constexpr int kMostEasings = 4;

}  // namespace

Way::Way(const SoundGraph& graph, LegTracer& tracer, size_t mostBends)
    : graph_(graph), tracer_(tracer) {
  bends_.reserve(mostBends + 2);
  doors_.reserve(tracer.doorCosts.size());
}

void Way::start(const Mouth& source) {
  first_ = source;
  bends_.clear();
  addBend(source.position);
}

void Way::addBend(Vec3 position, uint32_t waypoint) {
  assert(bends_.size() < bends_.capacity());
  const bool hasRail = waypoint != kNone && !graph_.isHub(waypoint);
  bends_.push_back({position, position, hasRail ? waypoint : kNone, 0});
}

void Way::finish(const Mouth& listener) {
  last_ = listener;
  addBend(listener.position);
  // The result depends on the end that pulling begins at, so that is the same whichever hears.
  auto keyOf = [](const Mouth& end) { return toFloat3(Vec3d(end.position)); };
  isTurned_ = keyOf(last_) < keyOf(first_);
  if (isTurned_) {
    std::swap(first_, last_);
    std::ranges::reverse(bends_);
  }
  for (size_t i = 1; i < bends_.size() && !tracer_.doorCosts.empty(); ++i) {
    const Vec3 from = bends_[i - 1].position;
    Bend& to = bends_[i];
    to.doorCost = extraCostOf(i - 1, from, i, to.position);
    // A leg that just grazes an edge may have been found clear from its other end.
    if (to.doorCost == kNoWay) to.doorCost = extraCostOf(i, to.position, i - 1, from);
  }
  dropBends();
  slideBends();
  bool hasMoved = true;
  for (int round = 0; round < kMostEasings && hasMoved; ++round) {
    hasMoved = false;
    for (size_t i = 1; i + 1 < bends_.size(); ++i) hasMoved |= easeBend(i);
    dropBends();
  }
}

float Way::cost() const {
  float cost = first_.depth + last_.depth;
  for (size_t i = 1; i < bends_.size(); ++i)
    cost += distance(bends_[i - 1].position, bends_[i].position) + bends_[i].doorCost;
  return cost;
}

std::span<const uint32_t> Way::doors() {
  doors_.clear();
  for (size_t i = bends_.size(); --i > 0 && !tracer_.doorCosts.empty();) {
    extraCostOf(i - 1, bends_[i - 1].position, i, bends_[i].position);
    const auto passed = tracer_.doorsPassed();
    for (size_t at = passed.size(); at-- > 0;)
      if (std::ranges::count(doors_, passed[at].door) == 0) doors_.push_back(passed[at].door);
  }
  if (isTurned_) std::ranges::reverse(doors_);
  return doors_;
}

/// Traces a leg between two bends, as if they were at these points.
float Way::extraCostOf(size_t first, Vec3 from, size_t last, Vec3 to) {
  auto trimmed = [&](size_t index, Vec3 point, Vec3 other) {
    if (index == 0) return first_.towards(other);
    return index + 1 == bends_.size() ? last_.towards(other) : point;
  };
  return tracer_.extraCostBetween(trimmed(first, from, to), trimmed(last, to, from));
}

void Way::dropBends() {
  size_t kept = 0;
  for (size_t i = 1; i + 1 < bends_.size(); ++i) {
    Bend& next = bends_[i + 1];
    const float doorCost = extraCostOf(kept, bends_[kept].position, i + 1, next.position);
    if (doorCost <= bends_[i].doorCost + next.doorCost)
      next.doorCost = doorCost;
    else
      bends_[++kept] = bends_[i];
  }
  bends_[++kept] = bends_.back();
  while (bends_.size() > kept + 1) bends_.pop_back();
}

/// Where a bend makes the shortest way between two points. Turned about the rail into one plane,
/// that way is straight. A bend with no rail is drawn to the line between them.
Vec3 Way::bestPlace(const Bend& bend, Vec3 before, Vec3 after) const {
  if (bend.waypoint == kNone) {
    const float near = distance(before, bend.position);
    return pointAlong(before, after, near / (near + distance(bend.position, after) + kLeastMove));
  }
  const auto [start, end] = graph_[bend.waypoint].rail;
  const Vec3 along = normalise(end - start);
  const float near = length(cross(before - start, along));
  const float share = near / (near + length(cross(after - start, along)) + 1e-6F);
  const float place = dot(pointAlong(before, after, share) - start, along);
  return start + along * std::clamp(place, 0.0F, distance(start, end));
}

/// Bends that are close together hold each other back, so all are moved at once, over many rounds.
void Way::slideBends() {
  constexpr int kMostRounds = 24;
  constexpr float kOvershoot = 1.5F;  // speeds the rounds up, as in successive over-relaxation
  const size_t last = bends_.size() - 1;
  for (int round = 0; round < kMostRounds; ++round) {
    float furthest = 0;
    for (size_t i = 1; i < last; ++i) {
      Bend& bend = bends_[i];
      if (bend.waypoint == kNone) continue;
      const Vec3 best = bestPlace(bend, bends_[i - 1].goal, bends_[i + 1].goal);
      const Vec3 beyond = pointAlong(bend.goal, best, last > 2 ? kOvershoot : 1);
      furthest = std::max(furthest, distance(bend.goal, best));
      bend.goal = bestPlace(bend, beyond, beyond);  // the nearest point of the rail
    }
    if (furthest < kLeastMove) break;
  }

  float gain = 0;
  for (size_t i = 1; i <= last; ++i) {
    const Bend& from = bends_[i - 1];
    const Bend& to = bends_[i];
    gain += distance(from.position, to.position) - distance(from.goal, to.goal);
    if (extraCostOf(i - 1, from.goal, i, to.goal) != to.doorCost) return;
  }
  if (gain > 0)
    for (Bend& bend : bends_) bend.position = bend.goal;
}

/// Moves one bend as far towards its best place as it can go, to within an eighth. Returns whether
/// it moved.
bool Way::easeBend(size_t index) {
  const Vec3 before = bends_[index - 1].position;
  Bend& bend = bends_[index];
  Bend& after = bends_[index + 1];
  const Vec3 best = bestPlace(bend, before, after.position);
  const float gain = distance(before, bend.position) + distance(bend.position, after.position) -
                     distance(before, best) - distance(best, after.position);
  if (gain < kLeastMove) return false;
  // It never goes the whole way, which would often end just in the wall that it is bent round.
  const Vec3 start = bend.position;
  Vec3 step = (best - start) * 0.99F;
  for (int round = 0; round < 4; ++round) {
    const Vec3 to = bend.position + step;
    step = step / 2;
    if (extraCostOf(index - 1, before, index, to) != bend.doorCost ||
        extraCostOf(index, to, index + 1, after.position) != after.doorCost)
      continue;
    bend.position = to;
    if (round == 0) break;
  }
  return bend.position != start;
}

}  // namespace warren
