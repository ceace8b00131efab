// listen() searches the graph from the waypoints that the listener sees. A source is then heard
// straight, or by way of the best waypoint that it sees, or else by the trail to its hub. That way
// is then pulled taut.
#include "runtime/sound/nearest_first.hpp"
#include "runtime/sound/search.hpp"
#include "runtime/sound/way.hpp"
#include "warren/sound.hpp"

namespace warren {
namespace {

/// An item of the queue is a waypoint, or with this bit a district that stands for all its own.
constexpr uint32_t kIsDistrict = 1U << 31;

}  // namespace

/// Every vector has room for the worst case from the start, so that no query allocates.
struct SoundListener::State {
  /// The start of a way from one of a source's mouths.
  struct Choice {
    float cost = kNoWay;
    const Mouth* mouth = nullptr;
    Search::LastLeg leg;
  };

  explicit State(std::shared_ptr<const SoundGraph> shared)
      : owner(std::move(shared)),
        graph(*owner),
        tracer(graph.walls),
        search(graph, tracer),
        queue(graph.size() + 2 * size_t{graph.districts.size()}),
        way(graph, tracer, graph.mostBends() + 2 * (graph.districts.longestTrail() + 1)) {}

  /// Tries the straight way to each of the listener's mouths. Returns whether one is clear.
  bool chooseStraight(const Mouth& source, Choice& best) {
    bool isClear = false;
    for (uint32_t index = 0; index < search.mouths().size(); ++index) {
      const Mouth& ear = search.mouths()[index];
      const float straight = source.depth + ear.depth + distance(source.position, ear.position);
      if (straight > range) continue;
      const float cost = straight + tracer.extraCostBetween(source.towards(ear.position),
                                                            ear.towards(source.position));
      if (cost < best.cost) best = {cost, &source, {Search::kFromMouth | index}};
      isClear |= cost == straight;
    }
    return isClear;
  }

  /// Waypoints are tried from the most promising on, since each costs a ray.
  void chooseWaypoint(const Mouth& source, Choice& best) {
    const uint32_t home = graph.districts.districtOf(source.chamber);
    // The queue holds districts too, each at the least that any of its waypoints may give.
    queue.clear();
    for (const uint32_t district : graph.district(home).neighbourhood) {
      if (search.nearestIn(district) == kNoWay) continue;
      const float away =
          SoundGraph::distanceToBox(source.position, graph.district(district).bounds);
      queue.pushIf(true, {search.nearestIn(district) + away, kIsDistrict | district});
      // As in the search, a way past a hub may go straight to the point before it.
      const uint32_t hub = graph.district(district).hub;
      if (const uint32_t before = search.lastLegTo(hub).previous;
          search.distanceTo(hub) < kNoWay && before < Search::kFromMouth)
        offerWaypoint(before, source.position);
    }
    while (!queue.empty()) {
      const auto [least, item] = queue.pop();
      const float total = source.depth + least;
      if (total >= best.cost) break;
      if (item >= kIsDistrict) {
        const SoundGraph::District& district = graph.district(item - kIsDistrict);
        for (uint32_t waypoint = district.hub; waypoint < district.end; ++waypoint)
          offerWaypoint(waypoint, source.position);
        continue;
      }
      const Vec3 bend = graph[item].position;
      if (const float cost = total + tracer.extraCostBetween(source.towards(bend), bend);
          cost < best.cost)
        best = {cost, &source, {item}};
    }

    const uint32_t hub = graph.district(home).hub;
    const float toHub = source.depth + search.distanceTo(hub);
    if (toHub + distance(source.position, graph[hub].position) >= best.cost) return;
    if (const float cost = toHub + search.costOfTrail(source); cost < best.cost)
      best = {cost, &source, {hub, Search::kByTrail}};
  }

  void offerWaypoint(uint32_t waypoint, Vec3 source) {
    const Vec3 leg = graph[waypoint].position - source;
    const float away = length(leg);
    const float total = search.distanceTo(waypoint) + away;
    queue.pushIf((total < kNoWay) & graph[waypoint].isSkirtedBy(leg, away), {total, waypoint});
  }

  /// Follows the way from the source back to the listener.
  void retrace(const Choice& choice) {
    way.start(*choice.mouth);
    Search::LastLeg leg = choice.leg;
    if (leg.course == Search::kByTrail)
      for (const Vec3 point : search.trailOf(*choice.mouth)) way.addBend(point);
    while (leg.previous < Search::kFromMouth) {
      way.addBend(graph[leg.previous].position, leg.previous);
      leg = search.lastLegTo(leg.previous);
      if (leg.course == kNone) continue;
      const auto bends =
          leg.course == Search::kByTrail ? search.trailOf(mouthAt(leg)) : graph.bendsOn(leg.course);
      for (size_t i = bends.size(); i-- > 0;) way.addBend(bends[i]);
    }
    way.finish(mouthAt(leg));
  }

  const Mouth& mouthAt(Search::LastLeg leg) const {
    return search.mouths()[leg.previous - Search::kFromMouth];
  }

  std::shared_ptr<const SoundGraph> owner;
  const SoundGraph& graph;
  LegTracer tracer;
  Search search;
  NearestFirst queue;
  Way way;
  Vec3 position;
  float range = 0;
};

SoundListener::SoundListener(const SoundSurvey& survey)
    : state_(std::make_unique<State>(survey.graph_)) {}
SoundListener::SoundListener(const Level& level) : SoundListener(SoundSurvey(level)) {}
SoundListener::SoundListener(SoundListener&& other) noexcept = default;
SoundListener& SoundListener::operator=(SoundListener&& other) noexcept = default;
SoundListener::~SoundListener() = default;

void SoundListener::listen(Vec3 position, float range, Doors doors, float doorCost) {
  State& state = *state_;
  state.position = position;
  state.range = std::min(range, Bounds::kFar);
  for (uint32_t door = 0; door < state.tracer.doorCosts.size(); ++door)
    state.tracer.doorCosts[door] = doors.isClosed(door) ? std::max(doorCost, 0.0F) : 0;
  state.search.run(PathEnd(state.graph, position), range);
}

std::optional<SoundPath> SoundListener::hear(Vec3 source) {
  State& state = *state_;
  if (!(distance(state.position, source) <= state.range)) return {};
  const PathEnd end(state.graph, source);
  State::Choice best;
  for (const Mouth& mouth : end.mouths())
    if (!state.chooseStraight(mouth, best)) state.chooseWaypoint(mouth, best);
  if (best.mouth == nullptr) return {};

  state.retrace(best);
  const float cost = state.way.cost();
  if (!(cost <= state.range)) return {};
  return SoundPath{cost, state.way.lastBend(), state.way.doors(), state.way.firstBend()};
}

}  // namespace warren
