#include "compiler/import/node_graph.hpp"

#include <algorithm>

namespace warren {

InputError nestedTooDeeply() {
  return InputError("its nodes are nested past the limit of {} deep; flatten the hierarchy",
                    kMaxNodeDepth);
}

InputError tooManyNodes() {
  return InputError("its instances multiply past the limit of {} nodes; join small objects",
                    kMaxNodes);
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

void NodeGraph::addTriangles(uint64_t node, double triangles, std::string_view meshName) {
  const uint32_t index = indexOf(node);
  nodes_[index].meshName = meshName;
  nodes_[index].triangles += triangles;
}

std::vector<uint32_t> NodeGraph::childrenFirst() const {
  std::vector<uint32_t> order, depths(nodes_.size(), 1);
  std::vector<size_t> childrenLeft;
  for (const Node& node : nodes_) {
    if (node.childCount == 0) order.push_back(uint32_t(childrenLeft.size()));
    childrenLeft.push_back(node.childCount);
  }
  for (size_t i = 0; i < order.size(); ++i) {
    const uint32_t depth = depths[order[i]];
    if (depth > 2 * kMaxNodeDepth) throw nestedTooDeeply();
    for (const uint32_t parent : nodes_[order[i]].parents) {
      depths[parent] = std::max(depths[parent], depth + 1);
      if (--childrenLeft[parent] == 0) order.push_back(parent);
    }
  }
  if (order.size() < nodes_.size())
    throw InputError("its nodes form a cycle, so one contains itself; export it again");
  return order;
}

TrianglesByName NodeGraph::trianglesByMesh() const {
  std::vector<uint32_t> parentsFirst = childrenFirst();
  std::ranges::reverse(parentsFirst);
  std::vector<double> placements(nodes_.size());
  TrianglesByName meshes;
  for (const uint32_t index : parentsFirst) {
    const Node& node = nodes_[index];
    placements[index] = node.parents.empty() ? 1 : 0;
    for (const uint32_t parent : node.parents) placements[index] += placements[parent];
    if (node.triangles > 0) meshes[node.meshName] += placements[index] * node.triangles;
  }
  return meshes;
}

void NodeGraph::checkExpansion() const {
  std::vector<double> triangles(nodes_.size()), copies(nodes_.size(), 1);
  double mostTriangles = 0, mostCopies = 0;
  for (const uint32_t node : childrenFirst()) {
    triangles[node] += nodes_[node].triangles;
    for (const uint32_t parent : nodes_[node].parents) {
      triangles[parent] += triangles[node];
      copies[parent] += copies[node];
    }
    mostTriangles = std::max(mostTriangles, triangles[node]);
    mostCopies = std::max(mostCopies, copies[node]);
  }
  if (mostTriangles > double(kMaxTriangles))
    throw tooManyTriangles(mostTriangles, trianglesByMesh());
  if (mostCopies > double(kMaxNodes)) throw tooManyNodes();
}

}  // namespace warren
