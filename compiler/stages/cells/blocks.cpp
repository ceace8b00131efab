#include "compiler/stages/cells/blocks.hpp"

#include <queue>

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

}  // namespace

std::vector<uint32_t> findBlocks(const Tree& tree, const LeafGraph& graph,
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

  std::vector<uint32_t> blocks(graph.leaves.size(), graph.outside());
  auto finish = [&](Subtree part) {
    std::fill(blocks.begin() + part.firstLeaf, blocks.begin() + part.endLeaf(), part.firstLeaf);
  };
  std::priority_queue<OpenBlock> open;
  uint32_t count = 0;
  auto add = [&](Subtree part) {
    count += wanted.in(part) > 0 ? 1 : 0;
    const bool holdsDoor = hasKeyAmong(doorNodes, part.node, part.nodeCount);
    const bool isConvex = !hasKeyAmong(dividers, part.node, part.nodeCount);
    if (isConvex && !holdsDoor) return finish(part);
    open.push({holdsDoor ? kMustDivide : worthOf(part, graph, isWanted), part});
  };
  add(tree.root());
  while (!open.empty()) {
    const OpenBlock next = open.top();
    open.pop();
    if (count >= most && next.priority < kMustDivide) {
      finish(next.part);
      continue;
    }
    --count;
    add(tree.front(next.part));
    add(tree.back(next.part));
  }
  return blocks;
}

}  // namespace warren
