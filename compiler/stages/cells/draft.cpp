#include "compiler/stages/cells/draft.hpp"

#include <map>

#include "compiler/stages/cells/blocks.hpp"
#include "compiler/stages/sealing/regions.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// What a leaf is to the cells. The void and the pockets are not worth cells of their own, so each
/// of the two gets a single cell, which lists everything.
enum class LeafRole : uint8_t {
  Closed,
  Playable,
  Void,    ///< It lies behind a hole or a window, amid the backs of walls. Sight can cross it.
  Pocket,  ///< It is a small space that is shut in between pieces.
};

/// Marks what lies outside a level whose walls have only one layer, and so show their backs there.
void markVoid(const Bsp& bsp, const Sealing& sealing, std::vector<LeafRole>& roles) {
  // Judged leaf by leaf, the void would have a ragged edge with very many portals.
  constexpr uint32_t kLeavesJudgedTogether = 256;
  const LeafGraph& graph = bsp.graph;
  auto isOut = [&](uint32_t leaf) {
    return sealing.isBeyondHoles[leaf] || sealing.air.fills[leaf] == Fill::Seen;
  };
  if (!isOut(graph.outside())) return;
  auto isOutdoors = [&](const LeafPortal& portal) {
    return portal.letsAirThrough() && isOut(portal.front) && isOut(portal.back);
  };
  const LeafRegions outdoors(graph, isOutdoors);
  if (!outdoors.of(graph.outside()).isBehindFaces()) return;

  const std::vector<uint32_t> groups = bsp.tree.groupLeaves(kLeavesJudgedTogether);
  const LeafRegions parts(graph, [&](const LeafPortal& portal) {
    return isOutdoors(portal) && portal.back != graph.outside() &&
           groups[portal.front] == groups[portal.back];
  });
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    const bool reachesOutside = outdoors.indexOf(leaf) == outdoors.indexOf(graph.outside());
    const bool isAmidBacks = parts.of(leaf).frontArea <= parts.of(leaf).backArea;
    if (reachesOutside && isAmidBacks) roles[leaf] = LeafRole::Void;
  }
}

std::vector<LeafRole> classifyLeaves(const Bsp& bsp, const Sealing& sealing) {
  const LeafGraph& graph = bsp.graph;
  const LeafRegions sight(graph, [](const LeafPortal&) { return true; });
  std::vector<bool> isSeeded(sight.size());
  for (const Seed& seed : sealing.air.seeds) isSeeded[sight.indexOf(seed.leaf)] = true;
  const double nookVolume = sealing.nookSize * sealing.nookSize * sealing.nookSize;

  std::vector<LeafRole> roles(graph.leaves.size(), LeafRole::Closed);
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    const bool isPocket = sight.of(leaf).volume < nookVolume && !isSeeded[sight.indexOf(leaf)];
    if (sealing.air.isOpen(leaf)) roles[leaf] = isPocket ? LeafRole::Pocket : LeafRole::Playable;
  }
  markVoid(bsp, sealing, roles);
  return roles;
}

/// Returns each leaf's cell, or kNone. In each block, every connected group of playable leaves is
/// one cell. The cells of the pockets and of the void come last.
std::vector<uint32_t> numberCells(const Bsp& bsp, const std::vector<LeafRole>& roles,
                                  uint32_t size) {
  std::vector<bool> isPlayable(roles.size());
  for (size_t leaf = 0; leaf < roles.size(); ++leaf)
    isPlayable[leaf] = roles[leaf] == LeafRole::Playable;
  // A block holds more than one cell on average, so there are fewer blocks than cells.
  const std::vector<uint32_t> blocks = findBlocks(bsp.tree, bsp.graph, isPlayable, size - size / 4);
  DisjointSets sets(roles.size());
  for (const LeafPortal& portal : bsp.graph.portals)
    if (blocks[portal.front] == blocks[portal.back] && isPlayable[portal.front] &&
        isPlayable[portal.back])
      sets.join(portal.front, portal.back);

  std::vector<uint32_t> leafCells =
      sets.numberSets([&](uint32_t leaf) { return isPlayable[leaf]; });
  uint32_t count = countOfSets(leafCells);
  for (const LeafRole shared : {LeafRole::Pocket, LeafRole::Void}) {
    if (std::ranges::find(roles, shared) == roles.end()) continue;
    for (uint32_t leaf = 0; leaf < roles.size(); ++leaf)
      if (roles[leaf] == shared) leafCells[leaf] = count;
    ++count;
  }
  return leafCells;
}

std::vector<CellGraph::Cell> measureCells(const LeafGraph& graph,
                                          const std::vector<LeafRole>& roles,
                                          std::span<const uint32_t> leafCells) {
  CellTotals totals;
  for (uint32_t index = 0; index < leafCells.size(); ++index) {
    if (leafCells[index] == kNone) continue;
    const BspLeaf& leaf = graph.leaves[index];
    totals.add(leafCells[index], {.bounds = Boundsd(leaf.bounds),
                                  .volume = leaf.volume,
                                  .faceArea = leaf.frontArea,
                                  .backArea = leaf.backArea,
                                  .middle = Vec3d(leaf.middle),
                                  .seesEverything = roles[index] != LeafRole::Playable});
  }
  return totals.release();
}

/// Makes one portal of the hull of all the leaf portals that two cells have on one node.
std::vector<CellGraph::Portal> makeCellPortals(const Geometry& geometry, const Bsp& bsp,
                                               std::span<const uint32_t> leafCells) {
  std::vector<LeafPortal> between;
  std::ranges::copy_if(bsp.graph.portals, back_inserter(between), [&](const LeafPortal& portal) {
    const uint32_t front = leafCells[portal.front];
    const uint32_t back = leafCells[portal.back];
    return front != kNone && back != kNone && front != back;
  });
  std::map<std::array<uint32_t, 4>, size_t> indices;
  std::vector<CellGraph::Portal> portals;
  for (const PortalPolygon& polygon : polygonsOf(geometry, bsp, std::move(between))) {
    const uint32_t front = leafCells[polygon.portal.front];
    const uint32_t back = leafCells[polygon.portal.back];
    const auto [entry, isNew] =
        indices.try_emplace({polygon.portal.node, front, back, polygon.door}, portals.size());
    if (isNew) portals.push_back({polygon.plane, {}, front, back, polygon.door});
    Polygon& corners = portals[entry->second].corners;
    corners.insert(corners.end(), polygon.corners.begin(), polygon.corners.end());
  }
  parallelFor(portals.size(), [&](uint32_t index) {
    Polygon& corners = portals[index].corners;
    corners = convexHull({corners.data(), corners.size()}, portals[index].plane.normal);
  });
  return portals;
}

}  // namespace

Draft draftCells(const Geometry& geometry, const Bsp& bsp, const Sealing& sealing, uint32_t size) {
  const std::vector<LeafRole> roles = classifyLeaves(bsp, sealing);
  std::vector<uint32_t> leafCells = numberCells(bsp, roles, size);
  CellGraph graph{measureCells(bsp.graph, roles, leafCells),
                  makeCellPortals(geometry, bsp, leafCells)};
  return {std::move(graph), std::move(leafCells)};
}

}  // namespace warren
