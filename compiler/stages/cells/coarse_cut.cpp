#include "compiler/stages/cells/coarse_cut.hpp"

#include <queue>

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

}  // namespace

std::vector<uint32_t> cutTree(const Tree& tree, const LeafGraph& graph,
                              const std::vector<bool>& isWanted, uint32_t pieces) {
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
  for (const Link& link : graph.links)
    if (link.barrier == Barrier::Door && isWanted[link.front]) doorNodes.push_back(link.node);
  std::ranges::sort(doorNodes);

  std::vector<uint32_t> groups(graph.leaves.size(), graph.outside());
  auto finish = [&](Subtree part) {
    std::fill(groups.begin() + part.firstLeaf, groups.begin() + part.endLeaf(), part.firstLeaf);
  };
  std::priority_queue<Candidate> open;
  uint32_t count = 0;
  auto add = [&](Subtree part) {
    const Totals& first = before[part.firstLeaf];
    const Totals& last = before[part.endLeaf()];
    count += last.leaves > first.leaves ? 1 : 0;
    if (last.leaves - first.leaves <= 1) return finish(part);
    const auto door = std::ranges::lower_bound(doorNodes, part.node);
    const bool holdsDoor = door != doorNodes.end() && *door < part.node + part.nodeCount;
    // Space to stand in and faces to hide both make a cut worth having, at any scale.
    const double worth = (last.volume - first.volume) * (last.area - first.area);
    open.push({holdsDoor ? Boundsd::kFar : worth, part});
  };
  add(tree.root());
  while (!open.empty()) {
    const Candidate next = open.top();
    open.pop();
    if (count >= pieces && next.priority < Boundsd::kFar) {
      finish(next.part);
      continue;
    }
    --count;
    add(tree.front(next.part));
    add(tree.back(next.part));
  }
  return groups;
}

}  // namespace warren
