// Which districts' waypoints are worth a ray from each district. Samples steer this choice, since
// it only makes ways shorter. The hubs alone see to it that there is a way.
#include <utility>

#include "runtime/sound/sound_graph.hpp"

namespace warren {
namespace {

/// A neighbourhood stops growing at this many districts or waypoints.
constexpr size_t kDistrictsInNeighbourhood = 24, kWaypointsInNeighbourhood = 800;

}  // namespace

// A neighbourhood has the next districts, and those behind their doors. It then grows through the
// districts that are in sight, the nearest first.
void SoundGraph::findNeighbourhoods(LegTracer& tracer) {
  std::vector<std::vector<uint32_t>> neighbours(districts.size());
  for (const auto& [gate, sides] : districts.borders()) {
    neighbours[sides[0]].push_back(sides[1]);
    neighbours[sides[1]].push_back(sides[0]);
  }
  std::vector<uint32_t> lastFinder(districts.size(), kNone);
  for (uint32_t index = 0; index < districts.size(); ++index) {
    std::vector<uint32_t>& found = byDistrict_[index].neighbourhood;
    size_t waypoints = 0;
    auto add = [&](uint32_t other) {
      if (std::exchange(lastFinder[other], index) == index) return;
      found.push_back(other);
      waypoints += byDistrict_[other].end - byDistrict_[other].hub;
    };
    add(index);
    for (const uint32_t next : neighbours[index]) {
      add(next);
      if (districts.isInDoor(next)) std::ranges::for_each(neighbours[next], add);
    }

    auto distanceTo = [&](uint32_t other) {
      return distanceToBox(districts.hubOf(index), byDistrict_[other].bounds);
    };
    for (size_t next = 1; next < found.size() && found.size() < kDistrictsInNeighbourhood &&
                          waypoints < kWaypointsInNeighbourhood;
         ++next) {
      std::swap(found[next],
                *std::ranges::min_element(std::span(found).subspan(next), {}, distanceTo));
      const uint32_t through = found[next];
      // The open sky may border on a whole town.
      if (neighbours[through].size() <= 2 * kDistrictsInNeighbourhood &&
          seemsInSight(byDistrict_[index], byDistrict_[through], tracer))
        std::ranges::for_each(neighbours[through], add);
    }
  }
}

/// Tries a few of the lines between the waypoints of two districts. Half start at the first's hub.
bool SoundGraph::seemsInSight(const District& from, const District& to, LegTracer& tracer) const {
  constexpr uint64_t kPairsToATry = 16, kLeastTries = 2, kMostTries = 48;
  constexpr uint64_t kStartStride = 7919, kEndStride = 104729;  // Primes visit each in turn.
  const uint64_t starts = from.end - from.hub;
  const uint64_t ends = to.end - to.hub;
  const uint64_t tries = std::clamp(starts * ends / kPairsToATry, kLeastTries, kMostTries);
  for (uint64_t attempt = 0; attempt < tries; ++attempt) {
    const auto start = uint32_t(attempt % 2 == 0 ? 0 : attempt / 2 * kStartStride % starts);
    const auto end = uint32_t(attempt * kEndStride % ends);
    if (tracer.isClear(waypoints_[from.hub + start].position, waypoints_[to.hub + end].position))
      return true;
  }
  return false;
}

}  // namespace warren
