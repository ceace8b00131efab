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

/// Returns the volume of each set of leaves, at its least member. One with a seed is endless.
std::vector<float> volumesOf(DisjointSets& sets, const LeafGraph& graph, const Air& air) {
  std::vector<float> volumes(graph.leaves.size());
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf)
    volumes[sets.find(leaf)] += float(graph.leaves[leaf].volume);
  for (const Seed& seed : air.seeds) volumes[sets.find(seed.leaf)] = Bounds::kFar;
  return volumes;
}

/// The cut leaves a sliver out of the void if it touches a front, as many do behind a rough wall.
/// Where such scraps join no room, each would be a cell of its own, so they go to the void.
void addScrapsToVoid(const LeafGraph& graph, const Air& air, double leastVolume,
                     std::vector<bool>& isVoid) {
  if (std::ranges::find(isVoid, true) == isVoid.end()) return;
  DisjointSets rooms = joinOpenLeaves(graph, air, [&](const LeafPortal& portal) {
    return !isVoid[portal.front] && !isVoid[portal.back];
  });
  const std::vector<float> volumes = volumesOf(rooms, graph, air);
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf)
    if (air.isOpen(leaf) && volumes[rooms.find(leaf)] < leastVolume) isVoid[leaf] = true;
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
  const double nookVolume = nookSize * nookSize * nookSize;
  std::vector<bool> isVoid = findVoid(graph, air);
  shutCracks(isVoid, graph);
  addScrapsToVoid(graph, air, nookVolume, isVoid);

  DisjointSets spaces =
      joinOpenLeaves(graph, air, [](const LeafPortal& /*portal*/) { return true; });
  const std::vector<float> volumes = volumesOf(spaces, graph, air);
  std::vector<bool> holdsAir(graph.leaves.size());
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf)
    if (air.fills[leaf] == Fill::Air) holdsAir[spaces.find(leaf)] = true;

  std::vector<LeafRole> roles(graph.leaves.size(), LeafRole::Closed);
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    if (!air.isOpen(leaf)) continue;
    const uint32_t space = spaces.find(leaf);
    if (volumes[space] < nookVolume)
      roles[leaf] = LeafRole::Pocket;
    else
      roles[leaf] = isVoid[leaf] || !holdsAir[space] ? LeafRole::Void : LeafRole::Playable;
  }
  shutOneWayCracks(geometry, air, roles, bsp);
  return {std::move(roles), std::move(spaces)};
}

}  // namespace warren
