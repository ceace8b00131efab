// listen() searches the graph from the waypoints that the listener sees. A source is then heard
// straight, or by way of the best waypoint that it sees.
//
// While an end moves, each of those lengths changes smoothly. When the best waypoint goes out of
// sight, it goes behind an edge, and the way by a waypoint of that edge is then nearly as short.
#include <cassert>

#include "runtime/collision/query.hpp"
#include "runtime/level/tree_walk.hpp"
#include "runtime/sound/nearest_first.hpp"
#include "runtime/sound/search.hpp"
#include "warren/sound.hpp"

namespace warren {
namespace {

constexpr float kNever = SoundListener::kEndless;
/// An item of the queue is a waypoint, or with this bit a cell that stands for all its waypoints.
constexpr uint32_t kIsCell = 1U << 31;

/// An end of a way. It may lie on a surface, or as deep in it as rounding puts a hit.
struct PathEnd {
  static std::optional<PathEnd> at(const LevelData& level, Vec3 point) {
    constexpr float kLeastDepth = 2e-3F;
    if (!isInRange(point) || level.corners.empty()) return {};
    PathEnd end{point, locateCell(level, point),
                std::max(kLeastDepth, 4 * contactTolerance(point))};
    if (end.cell != kNone) return end;
    const Bounds around = Bounds{point, point}.grown(end.depth);
    const bool isOutdoors = !level.summary.sealed && leavesDomain(level, around);
    if (isOutdoors || anyCellTouching(level, around, [](uint32_t) { return true; })) return end;
    return {};
  }

  /// The point where a leg to `other` is clear of the surface that this end may lie in.
  Vec3 towards(Vec3 other) const {
    return pointAlong(position, other, depth / std::max(distance(position, other), depth));
  }

  Vec3 position;
  uint32_t cell;
  float depth;
};

}  // namespace

/// Every vector has room for the worst case from the start, so that no query allocates.
struct SoundListener::State {
  using Entry = NearestFirst::Entry;

  explicit State(const LevelData& data)
      : level(data),
        walls(data),
        graph(data, walls),
        search(graph),
        doorCosts(data.doorNames.size()),
        queue(graph.size() + data.cells.size()) {
    doors.reserve(data.doorNames.size());
  }

  /// What a straight leg adds to its length: nothing, the cost of shut doors, or kNever for a wall.
  float extraCostBetween(Vec3 from, Vec3 to) {
    return walls.isClear(from, to) ? Walls::costOf(walls.doorsPassed(), doorCosts) : kNever;
  }

  void searchFrom(const PathEnd& from) {
    graph.chargeForDoors(doorCosts);
    search.reset(range);
    graph.forEachAround(from.position, from.cell, 0, [&](uint32_t waypoint, float away) {
      const Vec3 to = graph[waypoint].position;
      if (away <= range) search.offer(waypoint, away + extraCostBetween(from.towards(to), to), {});
    });
    search.spread();
  }

  /// The length of the shortest way, and its waypoint next to the source or else kNone. Waypoints
  /// are tried from the most promising on, since each costs a ray.
  Entry shortestWay(const PathEnd& from, const PathEnd& source) {
    const float straight = distance(from.position, source.position);
    if (straight > range) return {kNever, kNone};
    Entry best{
        straight + extraCostBetween(from.towards(source.position), source.towards(from.position)),
        kNone};
    if (best.distance == straight) return best;

    // The queue holds cells too, each at the least that any of its waypoints may give.
    queue.clear();
    forEachInPvs(level, source.cell, [&](uint32_t cell) {
      const float least =
          search.nearestIn(cell) + graph.waypointsOf(cell).distanceTo(source.position);
      queue.pushIf(least <= range, {least, kIsCell | cell});
    });
    while (!queue.empty()) {
      const auto [total, item] = queue.pop();
      if (total >= best.distance) break;
      if ((item & kIsCell) != 0) {
        offerWaypoints(graph.waypointsOf(item & ~kIsCell), source.position);
        continue;
      }
      const Vec3 bend = graph[item].position;
      if (const float withDoors = total + extraCostBetween(source.towards(bend), bend);
          withDoors < best.distance)
        best = {withDoors, item};
    }
    return best;
  }

  void offerWaypoints(const SoundGraph::CellWaypoints& inCell, Vec3 source) {
    for (uint32_t waypoint = inCell.first; waypoint < inCell.end; ++waypoint) {
      const Vec3 way = graph[waypoint].position - source;
      const float away = length(way);
      const float total = search.distanceTo(waypoint) + away;
      queue.pushIf((total <= range) & graph[waypoint].isSkirtedBy(way, away), {total, waypoint});
    }
  }

  void addDoor(uint32_t door) {
    if (std::ranges::count(doors, door) > 0) return;
    assert(doors.size() < doors.capacity());
    doors.push_back(door);
  }

  void addDoorsBetween(Vec3 from, Vec3 to) {
    if (doorCosts.empty()) return;
    walls.isClear(from, to);  // finds the doors on the way
    for (const Walls::DoorCrossing& crossing : walls.doorsPassed()) addDoor(crossing.door);
  }

  /// Follows the way from the source back to the listener.
  SoundPath retrace(const PathEnd& from, const PathEnd& source, Entry way) {
    doors.clear();
    Vec3 bend = source.position;
    if (uint32_t waypoint = way.item; waypoint != kNone) {
      addDoorsBetween(source.towards(graph[waypoint].position), graph[waypoint].position);
      for (; search.lastLegTo(waypoint).previous != kNone;
           waypoint = search.lastLegTo(waypoint).previous) {
        const auto passed = graph.doorsOn(search.lastLegTo(waypoint).leg);
        std::for_each(passed.rbegin(), passed.rend(), [&](const auto& at) { addDoor(at.door); });
      }
      bend = graph[waypoint].position;
    }
    addDoorsBetween(bend, from.towards(bend));
    std::ranges::reverse(doors);
    return {way.distance, bend, doors};
  }

  const LevelData& level;
  Walls walls;
  SoundGraph graph;
  Search search;
  std::vector<float> doorCosts;
  NearestFirst queue;
  std::vector<uint32_t> doors;
  std::optional<PathEnd> listener;
  float range = 0;
};

SoundListener::SoundListener(const Level& level) : state_(std::make_unique<State>(dataOf(level))) {}
SoundListener::SoundListener(SoundListener&& other) noexcept = default;
SoundListener& SoundListener::operator=(SoundListener&& other) noexcept = default;
SoundListener::~SoundListener() = default;

void SoundListener::listen(Vec3 position, float range, Doors doors, float doorCost) {
  State& state = *state_;
  state.listener = PathEnd::at(state.level, position);
  state.range = std::min(range, Bounds::kFar);
  for (uint32_t door = 0; door < state.doorCosts.size(); ++door)
    state.doorCosts[door] = doors.isClosed(door) ? std::max(doorCost, 0.0F) : 0;
  if (state.listener) state.searchFrom(*state.listener);
}

std::optional<SoundPath> SoundListener::hear(Vec3 source) {
  State& state = *state_;
  const auto end = PathEnd::at(state.level, source);
  if (!state.listener || !end) return {};
  const State::Entry way = state.shortestWay(*state.listener, *end);
  if (!(way.distance <= state.range)) return {};
  return state.retrace(*state.listener, *end, way);
}

}  // namespace warren
