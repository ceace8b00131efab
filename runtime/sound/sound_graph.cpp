// This is the visibility graph of Lozano-Perez and Wesley, "An algorithm for planning
// collision-free paths among polyhedral obstacles" (1979). The PVS and the need to skirt both edges
// rule out most pairs, and a ray settles the rest, so no leg passes through a wall.
//
// Down a corridor, every door post sees every other. So a leg is left out if shorter ones already
// make a way that is nearly as good, as in the greedy spanner of Althoefer and others, "On sparse
// spanners of weighted graphs" (1993).
#include "runtime/sound/sound_graph.hpp"

namespace warren {
namespace {

/// A way that stands in for a leg may be longer by this share of the pitch, which blurs the
/// distance anyway.
constexpr float kDetourOfPitch = 0.125F;
/// The detour may also be no more than this share of the leg.
constexpr float kDetourOfLeg = 0.04F;

}  // namespace

SoundGraph::SoundGraph(const LevelData& level, Walls& walls)
    : level_(level), byCell_(level.cells.size()) {
  Waypoints found = findWaypoints(level, walls);
  waypoints_ = std::move(found.byCell);
  for (uint32_t index = 0; index < size(); ++index) {
    CellWaypoints& inCell = byCell_[waypoints_[index].cell];
    if (inCell.end == 0) inCell.first = index;
    inCell.end = index + 1;
    const auto [x, y, z] = waypoints_[index].position;
    inCell.least = min(inCell.least, {x, y, z, 0});
    inCell.most = max(inCell.most, {x, y, z, 0});
  }
  for (const std::vector<FoundLeg>& legs : findLegs(walls, found.pitch)) {
    legSlices_.push_back({uint32_t(legs_.size()), uint32_t(legs.size())});
    for (const FoundLeg& leg : legs) {
      if (leg.doors.count > 0) legsWithDoors_.emplace_back(uint32_t(legs_.size()), leg);
      legs_.push_back({leg.end, leg.length});
    }
  }
}

std::span<const Walls::DoorCrossing> SoundGraph::doorsOn(uint32_t leg) const {
  const auto found =
      std::ranges::lower_bound(legsWithDoors_, leg, {}, &std::pair<uint32_t, FoundLeg>::first);
  if (found == legsWithDoors_.end() || found->first != leg) return {};
  return format::slice(std::span(doors_), found->second.doors);
}

void SoundGraph::chargeForDoors(std::span<const float> doorCosts) {
  const std::span<const Walls::DoorCrossing> doors = doors_;
  for (const auto& [index, leg] : legsWithDoors_)
    legs_[index].cost = leg.length + Walls::costOf(format::slice(doors, leg.doors), doorCosts);
}

// Each waypoint is joined to the later ones, whose own legs are known by then.
std::vector<std::vector<SoundGraph::FoundLeg>> SoundGraph::findLegs(Walls& walls, float pitch) {
  std::vector<std::vector<FoundLeg>> legs(size());
  auto addLeg = [&](uint32_t start, uint32_t end, float length, const auto& first,
                    const auto& last) {
    legs[start].push_back({end, length, {uint32_t(doors_.size()), uint32_t(last - first)}});
    doors_.insert(doors_.end(), first, last);
  };
  std::vector<std::pair<float, uint32_t>> nearby;
  std::vector<float> known(size());  // the length of a way from the start that passes no door
  for (uint32_t start = size(); start-- > 0;) {
    const Waypoint& from = waypoints_[start];
    nearby.clear();
    forEachAround(from.position, from.cell, start + 1, [&](uint32_t end, float away) {
      if (from.isSkirtedBy(waypoints_[end].position - from.position, away))
        nearby.emplace_back(away, end);
    });
    std::ranges::sort(nearby);
    std::fill(known.begin() + start, known.end(), Bounds::kFar);
    for (const auto& [away, end] : nearby) {
      if (known[end] > away + std::min(kDetourOfPitch * pitch, kDetourOfLeg * away)) {
        if (!walls.isClear(from.position, waypoints_[end].position)) continue;
        const auto doors = walls.doorsPassed();
        addLeg(start, end, away, doors.begin(), doors.end());
        addLeg(end, start, away, doors.rbegin(), doors.rend());
        if (doors.empty()) known[end] = away;
      }
      for (const FoundLeg& leg : legs[end])
        if (leg.doors.count == 0)
          known[leg.end] = std::min(known[leg.end], known[end] + leg.length);
    }
  }
  return legs;
}

}  // namespace warren
