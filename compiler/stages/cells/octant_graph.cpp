#include "compiler/stages/cells/octant_graph.hpp"

#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// A portal that leads to `cell`, before the cells have their ranks.
struct WayOut {
  uint32_t cell;
  OctantGraph::Portal portal;
};
using WaysOut = std::vector<std::vector<WayOut>>;

/// Lists, for each cell, the portals by which a line of the octant can leave it. Such a line rises
/// on every axis, so it can cross to a portal's front only if some part of the normal is positive.
WaysOut findWaysOut(const CellGraph& cells, Octant octant) {
  WaysOut waysOut(cells.size());
  std::vector<Vec3> corners;
  auto add = [&](const CellGraph::Portal& portal, bool isTwoWay) {
    corners.clear();
    for (Vec3d corner : portal.corners) corners.push_back(octant.in(Vec3(corner)));
    const Silhouette silhouette = Silhouette::around(corners);
    const Vec3 normal = octant.in(Vec3(portal.plane.normal));
    const auto offset = float(portal.plane.offset);
    const auto [least, most] = std::minmax({normal.x, normal.y, normal.z});
    if (most > 0)
      waysOut[portal.back].push_back({portal.front, {silhouette, kNone, offset, toLanes(normal)}});
    if (least < 0 && isTwoWay)
      waysOut[portal.front].push_back(
          {portal.back, {silhouette, kNone, -offset, toLanes(-normal)}});
  };
  for (const CellGraph::Portal& portal : cells.portals) add(portal, true);
  for (const CellGraph::Portal& portal : cells.oneWayPortals) add(portal, false);
  return waysOut;
}

/// Lists the cells in the reverse postorder of a depth-first search, which is a topological order
/// wherever there is one.
std::vector<uint32_t> flowOrder(const CellGraph& cells, const WaysOut& waysOut) {
  std::vector<uint32_t> finished;
  std::vector<bool> isEntered(cells.size());
  std::vector<std::pair<uint32_t, size_t>> path;  // Each cell has its next way out to try.
  auto enter = [&](uint32_t cell) {
    if (!isEntered[cell]) path.emplace_back(cell, 0);
    isEntered[cell] = true;
  };
  for (uint32_t start = 0; start < cells.size(); ++start) {
    enter(start);
    while (!path.empty()) {
      auto& [cell, next] = path.back();
      if (next < waysOut[cell].size()) {
        enter(waysOut[cell][next++].cell);
      } else {
        finished.push_back(cell);
        path.pop_back();
      }
    }
  }
  std::ranges::reverse(finished);
  return finished;
}

OctantGraph makeOctantGraph(const CellGraph& cells, Octant octant) {
  const WaysOut waysOut = findWaysOut(cells, octant);
  OctantGraph graph{.octant = octant,
                    .cells = flowOrder(cells, waysOut),
                    .ranks = std::vector<uint32_t>(cells.size()),
                    .firstPortals = {0},
                    .portals = {}};
  for (uint32_t rank = 0; rank < cells.size(); ++rank) graph.ranks[graph.cells[rank]] = rank;
  for (uint32_t cell : graph.cells) {
    for (const WayOut& way : waysOut[cell]) {
      graph.portals.push_back(way.portal);
      graph.portals.back().rank = graph.ranks[way.cell];
    }
    graph.isOpen.push_back(cells.cells[cell].isOpen);
    graph.firstPortals.push_back(uint32_t(graph.portals.size()));
  }
  return graph;
}

}  // namespace

OctantGraphs makeOctantGraphs(const CellGraph& cells) {
  OctantGraphs graphs;
  parallelFor(graphs.size(), [&](uint32_t octant) {
    graphs[octant] = makeOctantGraph(cells, Octant::number(int(octant)));
  });
  return graphs;
}

}  // namespace warren
