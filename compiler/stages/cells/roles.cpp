// A thin leaf may lie on both sides of a face that was moved. Sight that took such a way into the
// void would pass through the backs of all the walls round it, so a portal that leads there counts
// only if a line gets through it.
#include "compiler/stages/cells/roles.hpp"

#include "compiler/stages/cells/void.hpp"
#include "compiler/stages/portals/ways.hpp"

namespace warren {
namespace {

void shutCracks(const std::vector<bool>& isVoid, LeafGraph& graph) {
  std::erase_if(graph.portals, [&](const LeafPortal& portal) {
    if (portal.barrier != Barrier::None || isVoid[portal.front] == isVoid[portal.back])
      return false;
    return !portal.letsAirThrough() || isVoid[portal.way[0]] == isVoid[portal.way[1]];
  });
}

void shutOneWayCracks(const Geometry& geometry, const Air& air, const std::vector<LeafRole>& roles,
                      Bsp& bsp) {
  std::erase_if(bsp.graph.oneWayPortals, [&](const OneWayLeafPortal& portal) {
    if (roles[portal.from] != LeafRole::Playable || roles[portal.to] == LeafRole::Playable)
      return false;
    const LeafRegions::Totals& region = air.regions[air.regions.indexOf(portal.from)];
    const bool isCutOff = region.thickness < geometry.tolerances.thinLeaf;
    return isCutOff || !isInSight(geometry, bsp, portal);
  });
}

}  // namespace

DisjointSets joinOpenLeaves(const LeafGraph& graph, const Air& air,
                            Callback<bool(const LeafPortal&)> joins) {
  DisjointSets sets(graph.leaves.size());
  for (const LeafPortal& portal : graph.portals)
    if (portal.back != graph.outside() && air.isOpen(portal.front) && air.isOpen(portal.back) &&
        joins(portal))
      sets.join(portal.front, portal.back);
  return sets;
}

LeafRoles assignRoles(const Geometry& geometry, Bsp& bsp, const Air& air, double nookSize) {
  LeafGraph& graph = bsp.graph;
  const std::vector<bool> isVoid = findVoid(graph, air);
  shutCracks(isVoid, graph);

  DisjointSets spaces =
      joinOpenLeaves(graph, air, [](const LeafPortal& /*portal*/) { return true; });
  std::vector<float> volumes(graph.leaves.size());
  std::vector<bool> holdsAir(graph.leaves.size());
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    volumes[spaces.find(leaf)] += float(graph.leaves[leaf].volume);
    if (air.fills[leaf] == Fill::Air) holdsAir[spaces.find(leaf)] = true;
  }
  for (const Seed& seed : air.seeds) volumes[spaces.find(seed.leaf)] = Bounds::kFar;

  std::vector<LeafRole> roles(graph.leaves.size(), LeafRole::Closed);
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    if (!air.isOpen(leaf)) continue;
    const uint32_t space = spaces.find(leaf);
    if (volumes[space] < nookSize * nookSize * nookSize)
      roles[leaf] = LeafRole::Pocket;
    else
      roles[leaf] = isVoid[leaf] || !holdsAir[space] ? LeafRole::Void : LeafRole::Playable;
  }
  shutOneWayCracks(geometry, air, roles, bsp);
  return {std::move(roles), std::move(spaces)};
}

}  // namespace warren
