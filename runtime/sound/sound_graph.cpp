// The graph has two kinds of leg. Those between the hubs of districts that meet follow the trails,
// so they connect all that the chambers do, and no sound is lost. Those between waypoints make the
// ways short. They are the visibility graph of Lozano-Perez and Wesley, "An algorithm for planning
// collision-free paths among polyhedral obstacles" (1979), within each neighbourhood. A ray tests
// every leg, so none passes through a wall.
//
// Down a corridor, every door post sees every other. So a leg is left out if shorter ones already
// make a way that is nearly as good, as in the greedy spanner of Althoefer and others, "On sparse
// spanners of weighted graphs" (1993).
#include "runtime/sound/sound_graph.hpp"

#include "runtime/sound/nearest_first.hpp"

namespace warren {
namespace {

/// A way over blunt edges is nearly straight however short its legs are, so they need be no longer.
constexpr float kLongestLegOfCurve = 12;

}  // namespace

SoundGraph::SoundGraph(const LevelData& level, const std::vector<Panel>& panels)
    : walls(level), districts(level, findChambers(panels)), byDistrict_(districts.size()) {
  const auto found = findWaypoints(walls, panels, districts);
  for (uint32_t index = 0; index < districts.size(); ++index) {
    District& district = byDistrict_[index];
    auto add = [&](const Waypoint& waypoint) {
      waypoints_.push_back(waypoint);
      waypoints_.back().district = index;
      district.bounds.add(waypoint.position);
    };
    district.hub = size();
    add({.position = districts.hubOf(index)});
    for (const Waypoint& waypoint : found[index]) add(waypoint);
    district.end = size();
  }
  legs_.resize(size());
  LegTracer tracer(walls);
  findNeighbourhoods(tracer);
  joinWaypoints(tracer);
  joinHubs(tracer);
}

// Each waypoint is joined to the later ones, whose own legs are known by then.
void SoundGraph::joinWaypoints(LegTracer& tracer) {
  std::vector<uint64_t> nearby;
  std::vector<float> known(size());  // the length of a way from the start that passes no door
  for (uint32_t start = size(); start-- > 0;) {
    if (isHub(start)) continue;
    const Waypoint& from = waypoints_[start];
    nearby.clear();
    const float reach = from.isBlunt() ? kLongestLegOfCurve : kNoWay;
    forEachAround(from, start + 1, reach, [&](uint32_t end) {
      if (isHub(end)) return;
      nearby.push_back(rankOf(distance(from.position, waypoints_[end].position), end));
      known[end] = kNoWay;
    });
    std::ranges::sort(nearby);
    for (const uint64_t rank : nearby) {
      const uint32_t end = itemOf(rank);
      const float away = distance(from.position, waypoints_[end].position);
      if (known[end] > longestStandInFor(away)) {
        if (!tracer.isClear(from.position, waypoints_[end].position)) continue;
        join(start, end, away, tracer.doorsPassed(), {});
        if (tracer.doorsPassed().empty()) known[end] = away;
      }
      for (const Leg& leg : legs_[end])
        if (leg.course == kNone) known[leg.end] = std::min(known[leg.end], known[end] + leg.length);
    }
  }
}

void SoundGraph::joinHubs(LegTracer& tracer) {
  for (const District& district : byDistrict_)
    for (uint32_t end = district.hub + 1; end < district.end; ++end) {
      const Vec3 hub = waypoints_[district.hub].position;
      if (const Vec3 to = waypoints_[end].position; tracer.isClear(hub, to))
        join(district.hub, end, distance(hub, to), tracer.doorsPassed(), {});
    }

  std::vector<Vec3> trail, bends;
  std::vector<DoorCrossing> doors;
  for (const auto& [gate, sides] : districts.borders()) {
    trail.assign(1, gate.position);
    for (size_t side = 0; side < 2; ++side) {
      std::ranges::reverse(trail);
      districts.addTrail(gate.chambers[side], trail);
      trail.push_back(districts.hubOf(sides[side]));
    }
    // Each stretch goes to the last point of the trail that is in sight. It may not cut through a
    // door, which might shut a way that the trail leaves open.
    bends.clear();
    doors.clear();
    float length = 0;
    for (size_t from = 0, to = 0; from + 1 < trail.size(); from = to) {
      to = trail.size() - 1;
      while (to > from && !(tracer.isClear(trail[from], trail[to]) &&
                            (to == from + 1 || tracer.doorsPassed().empty())))
        --to;
      length += to > from ? distance(trail[from], trail[to]) : kNoWay;
      if (length == kNoWay) break;
      for (const DoorCrossing& crossing : tracer.doorsPassed()) doors.push_back(crossing);
      if (from > 0) bends.push_back(trail[from]);
    }
    if (length < kNoWay)
      join(byDistrict_[sides[0]].hub, byDistrict_[sides[1]].hub, length, doors, bends);
  }
}

void SoundGraph::join(uint32_t start, uint32_t end, float length,
                      std::span<const DoorCrossing> doors, std::span<const Vec3> bends) {
  const bool isPlain = doors.empty() && bends.empty();
  const auto course = uint32_t(courses_.size());
  legs_[start].push_back({end, length, isPlain ? kNone : course});
  legs_[end].push_back({start, length, isPlain ? kNone : course + 1});
  if (isPlain) return;

  const format::Slice passed{uint32_t(doors_.size()), uint32_t(doors.size())};
  for (const DoorCrossing& crossing : doors) doors_.push_back(crossing);
  for (const bool isForward : {true, false}) {
    courses_.push_back({passed, {uint32_t(bends_.size()), uint32_t(bends.size())}});
    for (size_t i = 0; i < bends.size(); ++i)
      bends_.push_back(bends[isForward ? i : bends.size() - 1 - i]);
  }
}

}  // namespace warren
