// This is the visibility graph of Lozano-Perez and Wesley, "An algorithm for planning
// collision-free paths among polyhedral obstacles" (1979). The PVS and the need to skirt both edges
// rule out most pairs, and a ray settles the rest, so no leg passes through a wall.
#include "runtime/sound/sound_graph.hpp"

#include <numeric>

namespace warren {
namespace {

/// In open country every corner sees every other. So a waypoint has only its nearest few legs in
/// each cone of directions, as in Clarkson, "Approximation algorithms for shortest path motion
/// planning" (1987). Indoors it seldom has as many.
constexpr uint8_t kMostLegsInCone = 8;
constexpr int kConesAcross = 5;  // each face of a cube
constexpr size_t kCones = 6 * kConesAcross * kConesAcross;

size_t coneOf(Vec3 direction) {
  const int axis = longestAxis(direction);
  int cone = 2 * axis + (direction[axis] < 0 ? 1 : 0);
  for (const int turn : {1, 2}) {
    const float across = (direction[(axis + turn) % 3] / direction[axis] + 1) / 2;
    cone = cone * kConesAcross + std::min(int(across * kConesAcross), kConesAcross - 1);
  }
  return size_t(cone);
}

}  // namespace

SoundGraph::SoundGraph(const LevelData& level, Walls& walls)
    : level_(level),
      waypoints_(findWaypoints(level, walls)),
      firstInCells_(level.cells.size() + 1),
      firstLegs_(waypoints_.size() + 1) {
  for (const Waypoint& waypoint : waypoints_)
    if (firstInCells_[waypoint.cell + 1]++ == 0) peopledCells_.push_back(waypoint.cell);
  std::partial_sum(firstInCells_.begin(), firstInCells_.end(), firstInCells_.begin());

  std::vector<std::pair<uint32_t, Leg>> found;  // with their starts
  auto addLeg = [&](uint32_t start, uint32_t end, float length, auto firstDoor, auto lastDoor) {
    found.push_back(
        {start, {end, length, {uint32_t(doors_.size()), uint32_t(lastDoor - firstDoor)}}});
    std::transform(firstDoor, lastDoor, back_inserter(doors_), [](auto at) { return at.door; });
    ++firstLegs_[start + 1];
  };
  std::vector<std::pair<float, uint32_t>> nearby;
  for (uint32_t start = 0; start < size(); ++start) {
    const Waypoint& from = waypoints_[start];
    nearby.clear();
    forEachAround(from.position, from.cell, start + 1, [&](uint32_t end, float away) {
      if (away > 0 && from.isSkirtedBy(waypoints_[end].position - from.position, away))
        nearby.emplace_back(away, end);
    });
    std::ranges::sort(nearby);
    std::array<uint8_t, kCones> counts{};
    for (const auto& [away, end] : nearby) {
      uint8_t& count = counts[coneOf(waypoints_[end].position - from.position)];
      if (count == kMostLegsInCone || !walls.isClear(from.position, waypoints_[end].position))
        continue;
      ++count;
      const auto doors = walls.doorsPassed();
      addLeg(start, end, away, doors.begin(), doors.end());
      addLeg(end, start, away, doors.rbegin(), doors.rend());
    }
  }

  std::partial_sum(firstLegs_.begin(), firstLegs_.end(), firstLegs_.begin());
  legs_.resize(found.size());
  std::vector<uint32_t> next = firstLegs_;
  for (const auto& [start, leg] : found) legs_[next[start]++] = leg;
}

}  // namespace warren
