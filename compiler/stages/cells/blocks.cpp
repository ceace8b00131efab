#include "compiler/stages/cells/blocks.hpp"

#include <numeric>
#include <queue>

#include "compiler/stages/mesh/samples.hpp"
#include "compiler/support/joined.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/sorted.hpp"

namespace warren {
namespace {

/// A block that may be divided further. The one of the highest priority goes first.
struct OpenBlock {
  double priority;
  Subtree part;

  bool operator<(const OpenBlock& other) const {
    return std::pair(priority, part.node) < std::pair(other.priority, other.part.node);
  }
};

/// Counts the wanted leaves of any subtree in one step, by prefix sums.
class WantedLeaves {
 public:
  explicit WantedLeaves(const std::vector<bool>& isWanted) : before_(isWanted.size() + 1) {
    for (size_t leaf = 0; leaf < isWanted.size(); ++leaf)
      before_[leaf + 1] = before_[leaf] + (isWanted[leaf] ? 1 : 0);
  }

  uint32_t in(Subtree part) const { return before_[part.endLeaf()] - before_[part.firstLeaf]; }

 private:
  std::vector<uint32_t> before_;
};

/// Lists, in order, the nodes where a face's plane has wanted leaves on both sides. Under a node
/// with none of these the space is convex.
void listDividers(const Tree& tree, Subtree part, const WantedLeaves& wanted,
                  std::vector<uint32_t>& nodes) {
  if (wanted.in(part) <= 1) return;
  if (tree.splitsAtFace(part) && wanted.in(tree.front(part)) > 0 && wanted.in(tree.back(part)) > 0)
    nodes.push_back(part.node);
  listDividers(tree, tree.front(part), wanted, nodes);
  listDividers(tree, tree.back(part), wanted, nodes);
}

/// A block is worth dividing if it has both space to stand in and faces to hide. The product of the
/// two ranks blocks alike at any scale.
double worthOf(Subtree part, const LeafGraph& graph, const std::vector<bool>& isWanted) {
  double volume = 0;
  double area = 0;
  for (uint32_t index = part.firstLeaf; index < part.endLeaf(); ++index) {
    if (!isWanted[index]) continue;
    const BspLeaf& leaf = graph.leaves[index];
    volume += std::max(leaf.volume, 0.0);
    area += leaf.frontArea + leaf.backArea;
  }
  return volume * area;
}

/// Measures subtrees in rooms. A leaf counts by its volume, but for one room at most.
class RoomCounts {
 public:
  RoomCounts(const LeafGraph& graph, double roomVolume, Callback<bool(uint32_t leaf)> counts)
      : graph_(graph), before_(graph.leaves.size() + 1) {
    // Slivers add up to little, and are not worth asking about.
    constexpr double kLeastOfRoom = 1.0 / 16;
    parallelFor(graph.leaves.size(), [&](uint32_t leaf) {
      const double share = std::min(graph.leaves[leaf].volume / roomVolume, 1.0);
      if (share >= kLeastOfRoom && counts(leaf)) before_[leaf + 1] = share;
    });
    std::partial_sum(before_.begin(), before_.end(), before_.begin());
  }

  double in(Subtree part) const { return before_[part.endLeaf()] - before_[part.firstLeaf]; }

  /// Returns points that each stand for an equal share of the rooms, of which there must be some.
  SpacePoints pointsIn(Subtree part) const {
    SpacePoints points;
    for (uint32_t i = 0; i < points.size(); ++i) {
      const double place = before_[part.firstLeaf] + in(part) * (i + 0.5) / double(points.size());
      const auto index = std::ranges::upper_bound(before_, place) - before_.begin() - 1;
      const BspLeaf& leaf = graph_.leaves[size_t(index)];
      // The very middles of rooms may well see each other through their doorways.
      points[i] = (Vec3d(leaf.middle) + spreadPointIn(Boundsd(leaf.bounds), i)) / 2;
    }
    return points;
  }

 private:
  const LeafGraph& graph_;
  std::vector<double> before_;  ///< These are prefix sums over the leaves.
};

/// Only what is indoors is a room. Outdoors, sight goes over the walls, and antiportals do better.
class RoomDivider {
 public:
  RoomDivider(const Tree& tree, const LeafGraph& graph, const std::vector<bool>& isWanted,
              const RoomJudge& judge)
      : tree_(tree),
        judge_(judge),
        spaces_(graph, judge.roomVolume(), [&](uint32_t leaf) -> bool { return isWanted[leaf]; }),
        rooms_(graph, judge.roomVolume(), [&](uint32_t leaf) {
          return isWanted[leaf] && judge.isIndoors(Vec3d(graph.leaves[leaf].middle));
        }) {}

  void divide(Subtree part, std::vector<Subtree>& blocks) const {
    if (!hasWalledRoom(part)) return blocks.push_back(part);
    divide(tree_.front(part), blocks);
    divide(tree_.back(part), blocks);
  }

 private:
  /// Whether a subtree holds a room, and as much space again that walls hide from it.
  bool hasWalledRoom(Subtree part) const {
    constexpr double kLeastRooms = 1;
    constexpr int kLeastBlocked = 3;
    if (rooms_.in(part) < kLeastRooms || spaces_.in(part) < 2 * kLeastRooms) return false;
    // Points that follow each other lie close together, so the lines join those that do not.
    SpacePoints ends = spaces_.pointsIn(part);
    std::rotate(ends.begin(), ends.begin() + 3, ends.end());
    return judge_.countBlockedLines(rooms_.pointsIn(part), ends) >= kLeastBlocked;
  }

  const Tree& tree_;
  const RoomJudge& judge_;
  RoomCounts spaces_, rooms_;
};

}  // namespace

std::vector<Subtree> findBlocks(const Tree& tree, const LeafGraph& graph,
                                const std::vector<bool>& isWanted, uint32_t most) {
  // A block with a door in it is divided however many blocks there are.
  constexpr double kMustDivide = Boundsd::kFar;
  const WantedLeaves wanted(isWanted);
  std::vector<uint32_t> doorNodes;
  for (const LeafPortal& portal : graph.portals)
    if (portal.barrier == Barrier::Door && isWanted[portal.front]) doorNodes.push_back(portal.node);
  std::ranges::sort(doorNodes);
  std::vector<uint32_t> dividers;
  listDividers(tree, tree.root(), wanted, dividers);

  std::vector<Subtree> blocks;
  std::priority_queue<OpenBlock> open;
  uint32_t count = 0;
  auto add = [&](Subtree part) {
    count += wanted.in(part) > 0 ? 1 : 0;
    const bool holdsDoor = hasKeyAmong(doorNodes, part.node, part.nodeCount);
    const bool isConvex = !hasKeyAmong(dividers, part.node, part.nodeCount);
    if (isConvex && !holdsDoor) return blocks.push_back(part);
    open.push({holdsDoor ? kMustDivide : worthOf(part, graph, isWanted), part});
  };
  add(tree.root());
  while (!open.empty()) {
    const OpenBlock next = open.top();
    open.pop();
    if (count >= most && next.priority < kMustDivide) {
      blocks.push_back(next.part);
      continue;
    }
    --count;
    add(tree.front(next.part));
    add(tree.back(next.part));
  }
  return blocks;
}

std::vector<Subtree> divideIntoRooms(std::span<const Subtree> blocks, const Tree& tree,
                                     const LeafGraph& graph, const std::vector<bool>& isWanted,
                                     const RoomJudge& judge) {
  const RoomDivider divider(tree, graph, isWanted, judge);
  std::vector<std::vector<Subtree>> parts(blocks.size());
  parallelFor(blocks.size(), [&](uint32_t index) { divider.divide(blocks[index], parts[index]); });
  return joined(std::move(parts));
}

std::vector<uint32_t> blocksOfLeaves(std::span<const Subtree> blocks, const LeafGraph& graph) {
  std::vector<uint32_t> firstLeaves(graph.leaves.size(), graph.outside());
  for (const Subtree part : blocks)
    std::fill(firstLeaves.begin() + part.firstLeaf, firstLeaves.begin() + part.endLeaf(),
              part.firstLeaf);
  return firstLeaves;
}

}  // namespace warren
