// The widest chamber that is far from every hub becomes a hub, until there is none. Each chamber
// belongs to the hub that is nearest by way of the gates. A district ends at a door's skin, so a
// door that shuts parts no district in two.
#include "runtime/sound/districts.hpp"

#include <utility>

#include "runtime/level/tree_walk.hpp"
#include "runtime/sound/nearest_first.hpp"

namespace warren {

class Districts::Builder {
 public:
  Builder(Districts& districts, const Chambers& chambers)
      : made_(districts),
        chambers_(chambers.all),
        gates_(chambers.gates),
        firstExits_(chambers_.size() + 1),
        exits_(2 * gates_.size()),
        toHub_(chambers_.size(), Bounds::kFar) {
    for (const Gate& gate : gates_)
      for (const uint32_t chamber : gate.chambers) ++firstExits_[chamber];
    for (size_t i = 1; i < firstExits_.size(); ++i) firstExits_[i] += firstExits_[i - 1];
    for (uint32_t gate = 0; gate < gates_.size(); ++gate)
      for (const uint32_t chamber : gates_[gate].chambers) exits_[--firstExits_[chamber]] = gate;
  }

  void run(const LevelData& level) {
    made_.steps_.resize(chambers_.size());
    std::vector<uint64_t> byRadius = findAir(level);
    std::ranges::sort(byRadius);
    for (size_t i = byRadius.size(); i-- > 0;)
      if (const uint32_t chamber = itemOf(byRadius[i]); made_.districtOf(chamber) == kNone)
        addHub(chamber);
    findBorders();
  }

 private:
  /// Calls `visit(gate, neighbour)` for each gate of a chamber.
  template <class Visitor>
  void forEachExit(uint32_t chamber, Visitor visit) const {
    for (uint32_t exit = firstExits_[chamber]; exit < firstExits_[chamber + 1]; ++exit) {
      const Gate& gate = gates_[exits_[exit]];
      visit(gate.position, gate.chambers[gate.chambers[0] == chamber ? 1 : 0]);
    }
  }

  /// The chambers that are connected to playable space, each ranked by its radius. The rest are the
  /// insides of walls, the void, and pockets between skins.
  std::vector<uint64_t> findAir(const LevelData& level) const {
    std::vector<uint64_t> air;
    if (level.summary.contents != LevelContents::All) return air;
    std::vector<uint32_t> isAir(chambers_.size());
    auto add = [&](Vec3, uint32_t chamber) {
      if (std::exchange(isAir[chamber], 1) == 0)
        air.push_back(rankOf(std::abs(chambers_[chamber].radius), chamber));
    };
    for (uint32_t seed = 0, spread = 0; seed < chambers_.size(); ++seed) {
      const Chamber& chamber = chambers_[seed];
      if (isAir[seed] != 0 || !chamber.isRoomy || locateCell(level, chamber.centre) == kNone)
        continue;
      for (add({}, seed); spread < air.size(); ++spread) forEachExit(itemOf(air[spread]), add);
    }
    return air;
  }

  void addHub(uint32_t hub) {
    const uint32_t district = made_.size();
    made_.hubs_.push_back(chambers_[hub].centre);
    made_.isInDoor_.push_back(chambers_[hub].doors);
    made_.steps_[hub] = {{}, kNone, district};
    toHub_[hub] = 0;
    queue_.assign(1, hub);
    for (size_t head = 0; head < queue_.size(); ++head) {
      const uint32_t from = queue_[head];
      forEachExit(from, [&](Vec3 gate, uint32_t to) {
        const float way = toHub_[from] + distance(chambers_[from].centre, chambers_[to].centre);
        Step& step = made_.steps_[to];
        const bool follows = step.next == from && step.district != district;
        if (chambers_[to].doors != chambers_[hub].doors ||
            !(follows || way < std::min(toHub_[to], kRadius)))
          return;
        toHub_[to] = way;
        step = {gate, from, district};
        queue_.push_back(to);
      });
    }
  }

  /// Of the gates between two districts, keeps the one on the shortest way between their hubs.
  void findBorders() {
    std::vector<std::vector<uint64_t>> ranked(made_.size());
    for (uint32_t index = 0; index < gates_.size(); ++index) {
      const auto [first, second] = gates_[index].chambers;
      if (made_.districtOf(first) == made_.districtOf(second)) continue;
      const Vec3 gate = gates_[index].position;
      const float way = toHub_[first] + distance(chambers_[first].centre, gate) +
                        distance(gate, chambers_[second].centre) + toHub_[second];
      ranked[std::min(made_.districtOf(first), made_.districtOf(second))].push_back(
          rankOf(way, index));
    }
    std::vector<uint32_t> lastMet(made_.size(), kNone);
    for (uint32_t district = 0; district < made_.size(); ++district) {
      std::ranges::sort(ranked[district]);
      for (const uint64_t rank : ranked[district]) {
        const Gate& gate = gates_[itemOf(rank)];
        const std::array sides = {made_.districtOf(gate.chambers[0]),
                                  made_.districtOf(gate.chambers[1])};
        if (std::exchange(lastMet[std::max(sides[0], sides[1])], district) != district)
          made_.borders_.push_back({gate, sides});
      }
    }
  }

  Districts& made_;
  const std::vector<Chamber>& chambers_;
  const std::vector<Gate>& gates_;
  std::vector<uint32_t> firstExits_, exits_;  // These list the gates of each chamber.
  std::vector<float> toHub_;
  std::vector<uint32_t> queue_;
};

Districts::Districts(const LevelData& level, Chambers chambers) {
  Builder(*this, chambers).run(level);
  tree_ = std::move(chambers.tree);
  for (const Step& first : steps_) {
    size_t count = 0;
    for (uint32_t next = first.next; next != kNone; next = steps_[next].next) ++count;
    longestTrail_ = std::max(longestTrail_, count);
  }
}

uint32_t Districts::chamberAt(Vec3 point) const {
  const uint32_t chamber = tree_.locate(clamp(point));
  return chamber == kNone || districtOf(chamber) == kNone ? kNone : chamber;
}

void Districts::addTrail(uint32_t chamber, std::vector<Vec3>& points) const {
  for (; steps_[chamber].next != kNone; chamber = steps_[chamber].next)
    points.push_back(steps_[chamber].gate);
}

}  // namespace warren
