// Dijkstra's search leaves the nearest open waypoint next, and keeping them in order is most of its
// work. This leaves all that are within a band of the nearest, in any order. One whose distance
// then falls is opened again, so the distances end up the same. That is Meyer and Sanders'
// "Delta-stepping" (2003).
//
// The processor cannot predict which waypoints a loop keeps. So each is written to its list, and
// the count moves on only for those that are kept, which takes no branch.
#include "runtime/sound/search.hpp"

#include <cassert>
#include <utility>

namespace warren {

Search::Search(const SoundGraph& graph)
    : graph_(graph),
      distances_(graph.size()),
      lastLegs_(graph.size()),
      nearestInCells_(graph.cellCount()),
      open_(graph.size() + 1),
      isOpen_(graph.size()),
      band_(graph.size()) {}

void Search::reset(float range) {
  const float beyond = std::nextafter(range, std::numeric_limits<float>::infinity());
  std::ranges::fill(distances_, beyond);
  std::ranges::fill(nearestInCells_, beyond);
}

void Search::offer(uint32_t waypoint, float distance, LastLeg lastLeg) {
  if (!(distance < distances_[waypoint])) return;
  distances_[waypoint] = distance;
  lastLegs_[waypoint] = lastLeg;
  assert(openCount_ < open_.size());
  open_[openCount_] = waypoint;
  openCount_ += 1 - isOpen_[waypoint];
  isOpen_[waypoint] = 1;
}

void Search::spread() {
  while (openCount_ > 0)
    for (const uint32_t waypoint : takeBand()) leave(waypoint);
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
  float& nearest = nearestInCells_[graph_[waypoint].cell];
  nearest = std::min(nearest, distance);

  const auto legs = graph_.legs();
  const auto [first, count] = graph_.legsFrom(waypoint);
  forEachPassing(
      first, first + count,
      [&](uint32_t leg) { return distance + legs[leg].cost < distances_[legs[leg].end]; },
      [&](uint32_t leg) {
        offer(legs[leg].end, distance + legs[leg].cost, {waypoint, leg});
      });
}

}  // namespace warren
