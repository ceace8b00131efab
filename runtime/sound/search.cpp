// Dijkstra's search leaves the nearest open waypoint next, and keeping them in order is most of its
// work. This leaves all that are within a band of the nearest, in any order. One whose distance
// then falls is opened again, so the distances end up the same. That is Meyer and Sanders'
// "Delta-stepping" (2003).
//
// A hub stands in the open, where no taut way bends. So a way past one goes straight from the point
// before it, if that is clear, as in Nash and others, "Theta*: any-angle path planning on grids"
// (2007). That is how a leg gets longer than a neighbourhood is wide.
//
// The processor cannot predict which waypoints a loop keeps. So each is written to its list, and
// the count moves on only for those that are kept, which takes no branch.
#include "runtime/sound/search.hpp"

#include <cassert>
#include <utility>

#include "common/bits.hpp"

namespace warren {
namespace {

/// A way gets shorter as it is pulled taut, so the search goes further than the range, by a share
/// of it and some metres.
constexpr float kShareBeyondRange = 0.05F, kMetresBeyondRange = 3;
/// A way from hub to hub is longer still, by this share and the trails at its ends.
constexpr float kDetourByHubs = 0.5F;
/// A bend at a hub has no edge to slide along, so it counts as this many metres more.
constexpr float kCostOfHub = 1;

}  // namespace

Search::Search(const SoundGraph& graph, LegTracer& tracer)
    : graph_(graph),
      tracer_(tracer),
      distances_(graph.size(), kNoWay),
      lastLegs_(graph.size()),
      nearestInDistricts_(graph.districts.size(), kNoWay),
      open_(graph.size() + 1),
      isOpen_(graph.size()),
      band_(graph.size()) {
  reached_.reserve(graph.size());
  trail_.reserve(graph.districts.longestTrail() + 1);
}

void Search::run(const PathEnd& listener, float range) {
  for (const uint32_t waypoint : reached_)
    distances_[waypoint] = nearestInDistricts_[graph_[waypoint].district] = kNoWay;
  reached_.clear();
  listener_ = listener;
  range_ = std::min(range * (1 + kShareBeyondRange) + kMetresBeyondRange, Bounds::kFar);
  rangeOfHubs_ = std::min(range * (1 + kDetourByHubs) + 2 * Districts::kRadius, Bounds::kFar);
  for (uint32_t mouth = 0; mouth < mouths().size(); ++mouth) start(mouth);
  while (openCount_ > 0)
    for (const uint32_t waypoint : takeBand()) leave(waypoint);
}

std::span<const Vec3> Search::trailOf(const Mouth& mouth) {
  trail_.assign(1, mouth.anchor);
  graph_.districts.addTrail(mouth.chamber, trail_);
  return trail_;
}

float Search::costOfTrail(const Mouth& mouth) {
  const Vec3 hub = graph_.districts.hubOf(graph_.districts.districtOf(mouth.chamber));
  float cost = 0;
  Vec3 from = mouth.towards(mouth.anchor);
  auto goTo = [&](Vec3 to) {
    cost += distance(from, to) + tracer_.extraCostBetween(from, to);
    from = to;
  };
  for (const Vec3 point : trailOf(mouth)) goTo(point);
  goTo(hub);
  return cost;
}

/// Offers the waypoints that one of the listener's mouths sees, and its hub even if that is hidden.
void Search::start(uint32_t mouth) {
  const Mouth& from = mouths()[mouth];
  const uint32_t district = graph_.districts.districtOf(from.chamber);
  graph_.forEachAround(
      {.position = from.position, .district = district}, 0, range_, [&](uint32_t waypoint) {
        const Vec3 to = graph_[waypoint].position;
        const float away = distance(from.position, to);
        offer(waypoint, from.depth + away + tracer_.extraCostBetween(from.towards(to), to),
              {kFromMouth | mouth});
      });
  offer(graph_.district(district).hub, from.depth + costOfTrail(from),
        {kFromMouth | mouth, kByTrail});
}

/// Keeps a way to a waypoint if it is the shortest yet.
void Search::offer(uint32_t waypoint, float distance, LastLeg lastLeg) {
  if (!(distance < distances_[waypoint])) return;
  const bool isHub = graph_.isHub(waypoint);
  if (isHub) distance += kCostOfHub;
  if (!(distance < distances_[waypoint] && distance <= (isHub ? rangeOfHubs_ : range_))) return;
  if (distances_[waypoint] == kNoWay) reached_.push_back(waypoint);
  distances_[waypoint] = distance;
  lastLegs_[waypoint] = lastLeg;
  assert(openCount_ < open_.size());
  open_[openCount_] = waypoint;
  openCount_ += 1 - isOpen_[waypoint];
  isOpen_[waypoint] = 1;
}

/// Takes out of the open list the nearest waypoint, and all within a band of it.
std::span<const uint32_t> Search::takeBand() {
  constexpr float kWidth = 1;  // in metres; in a wider band, more waypoints are left twice
  const auto open = std::span(open_).first(std::exchange(openCount_, 0));
  float nearest = distances_[open[0]];
  for (const uint32_t waypoint : open) nearest = std::min(nearest, distances_[waypoint]);
  size_t count = 0;
  for (const uint32_t waypoint : open) {
    const auto isInBand = size_t(distances_[waypoint] <= nearest + kWidth);
    band_[count] = waypoint;
    open_[openCount_] = waypoint;
    count += isInBand;
    openCount_ += 1 - isInBand;
  }
  return std::span(band_).first(count);
}

/// Follows the legs from a waypoint.
void Search::leave(uint32_t waypoint) {
  isOpen_[waypoint] = 0;
  const float distance = distances_[waypoint];
  float& nearest = nearestInDistricts_[graph_[waypoint].district];
  nearest = std::min(nearest, distance);

  const auto legs = graph_.legsFrom(waypoint);
  if (graph_.isHub(waypoint))
    for (const SoundGraph::Leg& leg : legs) bypass(waypoint, leg.end);
  forEachPassing(
      0, uint32_t(legs.size()),
      [&](uint32_t leg) { return distance + legs[leg].length < distances_[legs[leg].end]; },
      [&](uint32_t leg) {
        const auto [end, length, course] = legs[leg];
        const float doors = course == kNone ? 0 : costOf(graph_.doorsOn(course), tracer_.doorCosts);
        offer(end, distance + length + doors, {waypoint, course});
      });
}

/// Offers the straight way to a waypoint from the point before a hub. A search from the other end
/// may not come on that leg, so it must not win over the legs that stand in for it in the graph.
void Search::bypass(uint32_t hub, uint32_t end) {
  const uint32_t before = lastLegs_[hub].previous;
  const Vec3 to = graph_[end].position;
  const Mouth* mouth = before >= kFromMouth ? &mouths()[before - kFromMouth] : nullptr;
  const Vec3 from = mouth ? mouth->position : graph_[before].position;
  const float away = distance(from, to);
  const float way =
      mouth ? mouth->depth + away : distances_[before] + SoundGraph::longestStandInFor(away);
  if (way < std::min(distances_[end], range_) && graph_[end].isSkirtedBy(to - from, away) &&
      (mouth || graph_[before].isSkirtedBy(to - from, away)))
    offer(end, way + tracer_.extraCostBetween(mouth ? mouth->towards(to) : from, to), {before});
}

}  // namespace warren
