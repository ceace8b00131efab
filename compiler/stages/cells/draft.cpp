#include "compiler/stages/cells/draft.hpp"

#include <map>

#include "compiler/stages/cells/blocks.hpp"
#include "compiler/stages/sealing/regions.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// Open space that is not worth cells of its own shares one, which lists everything.
enum class LeafRole : uint8_t {
  Closed,
  Playable,
  Void,    // behind a hole or a window, amid the backs of walls; sight can leave and come back
  Pocket,  // shut in between pieces
};

/// Marks what lies outside a level whose walls have only one layer.
void markVoid(const Bsp& bsp, const Sealing& sealing, std::vector<LeafRole>& roles) {
  // Judged leaf by leaf, the void would have a ragged edge, with a portal on every facet.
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
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf)
    if (outdoors.indexOf(leaf) == outdoors.indexOf(graph.outside()) &&
        parts.of(leaf).frontArea <= parts.of(leaf).backArea)
      roles[leaf] = LeafRole::Void;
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

/// In each block, every connected group of playable leaves is one cell. Returns each leaf's cell,
/// or kNone, and the count.
std::pair<std::vector<uint32_t>, uint32_t> numberCells(const Bsp& bsp,
                                                       const std::vector<LeafRole>& roles,
                                                       uint32_t size) {
  std::vector<bool> isPlayable(roles.size());
  for (size_t leaf = 0; leaf < roles.size(); ++leaf)
    isPlayable[leaf] = roles[leaf] == LeafRole::Playable;
  // A block holds more than one cell on average.
  const std::vector<uint32_t> blocks = findBlocks(bsp.tree, bsp.graph, isPlayable, size - size / 4);
  DisjointSets sets(roles.size());
  for (const LeafPortal& portal : bsp.graph.portals)
    if (blocks[portal.front] == blocks[portal.back] && isPlayable[portal.front] &&
        isPlayable[portal.back])
      sets.join(portal.front, portal.back);

  std::vector<uint32_t> leafCells(roles.size(), kNone);
  uint32_t count = 0;
  for (uint32_t leaf = 0; leaf < roles.size(); ++leaf)
    if (isPlayable[leaf])
      leafCells[leaf] = sets.find(leaf) == leaf ? count++ : leafCells[sets.find(leaf)];
  for (LeafRole shared : {LeafRole::Pocket, LeafRole::Void}) {
    if (std::ranges::find(roles, shared) == roles.end()) continue;
    for (uint32_t leaf = 0; leaf < roles.size(); ++leaf)
      if (roles[leaf] == shared) leafCells[leaf] = count;
    ++count;
  }
  return {std::move(leafCells), count};
}

std::vector<CellGraph::Cell> measureCells(const LeafGraph& graph,
                                          const std::vector<LeafRole>& roles,
                                          std::span<const uint32_t> leafCells, uint32_t count) {
  std::vector<CellGraph::Cell> cells(count);
  std::vector<double> largestLeaves(count, -1);
  for (uint32_t index = 0; index < leafCells.size(); ++index) {
    if (leafCells[index] == kNone) continue;
    const BspLeaf& leaf = graph.leaves[index];
    CellGraph::Cell& cell = cells[leafCells[index]];
    cell.bounds.add(Boundsd(leaf.bounds));
    cell.volume += leaf.volume;
    cell.faceArea += leaf.frontArea;
    cell.backArea += leaf.backArea;
    cell.seesEverything = roles[index] != LeafRole::Playable;
    if (leaf.volume <= largestLeaves[leafCells[index]]) continue;
    largestLeaves[leafCells[index]] = leaf.volume;
    cell.middle = Vec3d(leaf.middle);
  }
  return cells;
}

/// One portal is the hull of all the leaf portals that two cells have on one node.
std::vector<CellGraph::Portal> makePortals(const Geometry& geometry, const Bsp& bsp,
                                           std::span<const uint32_t> leafCells) {
  std::vector<LeafPortal> between;
  std::ranges::copy_if(bsp.graph.portals, back_inserter(between), [&](const LeafPortal& portal) {
    const auto [lesser, greater] = std::minmax(leafCells[portal.front], leafCells[portal.back]);
    return lesser != greater && greater != kNone;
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
  auto [leafCells, count] = numberCells(bsp, roles, size);
  CellGraph graph{measureCells(bsp.graph, roles, leafCells, count),
                  makePortals(geometry, bsp, leafCells)};
  return {std::move(graph), std::move(leafCells)};
}

}  // namespace warren
