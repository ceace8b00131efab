#include "compiler/stages/sight/flow_graph.hpp"

namespace warren {
namespace {

using Exits = std::vector<std::vector<OctantGraph::Exit>>;  // by cell, with cells in place of ranks

Exits findExits(const Cells& cells, Octant octant) {
  Exits exits(cells.size());
  std::vector<Vec3> corners;
  for (const Cells::Portal& portal : cells.portals) {
    corners.clear();
    for (Vec3d corner : portal.polygon) corners.push_back(octant.in(Vec3(corner)));
    const Silhouette silhouette = Silhouette::around(corners);
    const Vec3 normal = octant.in(Vec3(portal.plane.normal));
    const auto offset = float(portal.plane.offset);
    const auto [least, most] = std::minmax({normal.x, normal.y, normal.z});
    if (most > 0) exits[portal.back].push_back({silhouette, portal.front, offset, toLanes(normal)});
    if (least < 0)
      exits[portal.front].push_back({silhouette, portal.back, -offset, toLanes(-normal)});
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

OctantGraph makeOctantGraph(const Cells& cells, Octant octant) {
  const Exits exits = findExits(cells, octant);
  OctantGraph graph{octant, flowOrder(cells, exits), std::vector<uint32_t>(cells.size()), {0}, {}};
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
