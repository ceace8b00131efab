#include "compiler/import/node_graph.hpp"

#include <algorithm>

#include "compiler/support/input_error.hpp"
#include "warren/compiler/scene.hpp"

namespace warren {

void checkTriangleCount(double triangles) {
  if (triangles > double(kMaxTriangles))
    throw InputError(
        "it makes at least {:.0f} triangles with every instance placed, and the limit is {}; "
        "export less detail or split the level",
        triangles, kMaxTriangles);
}

uint32_t NodeGraph::indexOf(uint64_t name) {
  const auto [entry, isNew] = indices_.try_emplace(name, uint32_t(nodes_.size()));
  if (isNew) nodes_.emplace_back();
  return entry->second;
}

void NodeGraph::addChild(uint64_t parent, uint64_t child) {
  const uint32_t above = indexOf(parent);
  const uint32_t below = indexOf(child);
  ++nodes_[above].childCount;
  nodes_[below].parents.push_back(above);
}

void NodeGraph::addTriangles(uint64_t node, double triangles) {
  const uint32_t index = indexOf(node);
  nodes_[index].triangles += triangles;
}

void NodeGraph::check() const {
  struct Subtree {
    size_t childrenLeft;
    double triangles;
    uint64_t nodes = 1;
    uint32_t depth = 1;
  };
  std::vector<Subtree> subtrees;
  std::vector<uint32_t> summed;  // Children come before their parents.
  for (const Node& node : nodes_) {
    if (node.childCount == 0) summed.push_back(uint32_t(subtrees.size()));
    subtrees.push_back({node.childCount, node.triangles});
  }

  for (size_t i = 0; i < summed.size(); ++i) {
    const Subtree& subtree = subtrees[summed[i]];
    checkTriangleCount(subtree.triangles);
    if (subtree.nodes > kMaxNodes)
      throw InputError("its instances multiply past the limit of {} nodes; join small objects",
                       kMaxNodes);
    if (subtree.depth > kMaxNodeDepth)
      throw InputError("its nodes are nested past the limit of {} deep; flatten the hierarchy",
                       kMaxNodeDepth);
    for (const uint32_t parent : nodes_[summed[i]].parents) {
      Subtree& above = subtrees[parent];
      above.triangles += subtree.triangles;
      above.nodes += subtree.nodes;
      above.depth = std::max(above.depth, subtree.depth + 1);
      if (--above.childrenLeft == 0) summed.push_back(parent);
    }
  }
  if (summed.size() < nodes_.size())
    throw InputError("its nodes form a cycle, so one contains itself; export it again");
}

}  // namespace warren
