#include "compiler/stages/cells/blocks.hpp"

#include <queue>

#include "compiler/support/sorted.hpp"

namespace warren {
namespace {

/// Sums over the wanted leaves before some leaf.
struct Totals {
  double volume = 0, area = 0;
  uint32_t leaves = 0;
};

struct Candidate {
  double priority;
  Subtree part;

  bool operator<(const Candidate& other) const {
    return std::pair(priority, part.node) < std::pair(other.priority, other.part.node);
  }
};

/// Lists, in order, the nodes where a face's plane has wanted leaves on both sides. Under a node
/// with none of these the space is convex.
void listDividers(const Tree& tree, Subtree part, const std::vector<Totals>& before,
                  std::vector<uint32_t>& nodes) {
  auto count = [&](Subtree of) {
    return before[of.endLeaf()].leaves - before[of.firstLeaf].leaves;
  };
  if (count(part) <= 1) return;
  if (tree.nodes[part.node].plane < tree.facePlanes && count(tree.front(part)) > 0 &&
      count(tree.back(part)) > 0)
    nodes.push_back(part.node);
  listDividers(tree, tree.front(part), before, nodes);
  listDividers(tree, tree.back(part), before, nodes);
}

}  // namespace

std::vector<uint32_t> findBlocks(const Tree& tree, const LeafGraph& graph,
                                 const std::vector<bool>& isWanted, uint32_t most) {
  std::vector<Totals> before(graph.leaves.size());
  for (uint32_t index = 0; index < graph.outside(); ++index) {
    const Leaf& leaf = graph.leaves[index];
    Totals& sum = before[index + 1] = before[index];
    if (!isWanted[index]) continue;
    sum.volume += std::max(leaf.volume, 0.0);
    sum.area += leaf.frontArea + leaf.backArea;
    ++sum.leaves;
  }
  std::vector<uint32_t> doorNodes;
  for (const LeafPortal& portal : graph.portals)
    if (portal.barrier == Barrier::Door && isWanted[portal.front]) doorNodes.push_back(portal.node);
  std::ranges::sort(doorNodes);
  std::vector<uint32_t> dividers;
  listDividers(tree, tree.root(), before, dividers);

  std::vector<uint32_t> blocks(graph.leaves.size(), graph.outside());
  auto finish = [&](Subtree part) {
    std::fill(blocks.begin() + part.firstLeaf, blocks.begin() + part.endLeaf(), part.firstLeaf);
  };
  std::priority_queue<Candidate> open;
  uint32_t count = 0;
  auto add = [&](Subtree part) {
    const Totals& first = before[part.firstLeaf];
    const Totals& last = before[part.endLeaf()];
    count += last.leaves > first.leaves ? 1 : 0;
    const bool holdsDoor = hasKeyAmong(doorNodes, part.node, part.nodeCount);
    if (!holdsDoor && !hasKeyAmong(dividers, part.node, part.nodeCount)) return finish(part);
    // Space to stand in and faces to hide both make a block worth dividing, at any scale.
    const double worth = (last.volume - first.volume) * (last.area - first.area);
    open.push({holdsDoor ? Boundsd::kFar : worth, part});
  };
  add(tree.root());
  while (!open.empty()) {
    const Candidate next = open.top();
    open.pop();
    if (count >= most && next.priority < Boundsd::kFar) {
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
