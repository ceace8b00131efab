#include "compiler/stages/sight/flow_graph.hpp"

namespace warren {
namespace {

using Exits = std::vector<std::vector<OctantGraph::Exit>>;  // by cell, with cells in place of ranks

Exits findExits(const Cells& cells, int octant, const Tolerances& tolerances) {
  Exits exits(cells.size());
  for (uint32_t index = 0; index < cells.portals.size(); ++index) {
    const Cells::Portal& portal = cells.portals[index];
    const Boundsd bounds = boundsOf(portal.polygon);
    const Vec3d size = bounds.size();
    const bool isBox =
        std::min({size.x, size.y, size.z}) <= tolerances.gap && portal.polygon.size() == 4;
    bool toFront = false;
    bool toBack = false;
    for (int axis = 0; axis < 3; ++axis) {
      const double rate = portal.plane.normal[axis] * ((octant >> axis & 1) != 0 ? -1 : 1);
      toFront = toFront || rate > 0;
      toBack = toBack || rate < 0;
    }
    OctantGraph::Exit exit{
        {Vec3(bounds.min), Vec3(bounds.max)}, portal.front, isBox ? kNone : index};
    if (toFront) exits[portal.back].push_back(exit);
    exit.rank = portal.back;
    if (toBack) exits[portal.front].push_back(exit);
  }
  return exits;
}

/// Reverse postorder, which is a topological order wherever there is one. The void borders on
/// everything, so it goes last.
std::vector<uint32_t> flowOrder(const Cells& cells, const Exits& exits) {
  std::vector<uint32_t> finished;
  std::vector<bool> isEntered(cells.size());
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    isEntered[cell] = cells.cells[cell].seesEverything;
    if (isEntered[cell]) finished.push_back(cell);
  }
  std::vector<std::pair<uint32_t, size_t>> path;  // cells, each with its next exit
  auto enter = [&](uint32_t cell) {
    if (!isEntered[cell]) path.emplace_back(cell, 0);
    isEntered[cell] = true;
  };
  for (uint32_t start = 0; start < cells.size(); ++start) {
    for (enter(start); !path.empty();) {
      auto& [cell, next] = path.back();
      if (next < exits[cell].size()) {
        enter(exits[cell][next++].rank);
      } else {
        finished.push_back(cell);
        path.pop_back();
      }
    }
  }
  std::ranges::reverse(finished);
  return finished;
}

}  // namespace

OctantGraph makeOctantGraph(const Cells& cells, int octant, const Tolerances& tolerances) {
  const Exits exits = findExits(cells, octant, tolerances);
  OctantGraph graph{flowOrder(cells, exits), std::vector<uint32_t>(cells.size()), {0}, {}};
  for (uint32_t rank = 0; rank < cells.size(); ++rank) graph.ranks[graph.cells[rank]] = rank;
  for (uint32_t cell : graph.cells) {
    for (OctantGraph::Exit exit : exits[cell]) {
      exit.rank = graph.ranks[exit.rank];
      graph.exits.push_back(exit);
    }
    graph.firstExits.push_back(uint32_t(graph.exits.size()));
  }
  return graph;
}

}  // namespace warren
