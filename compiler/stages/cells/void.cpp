// A leaf's own faces are poor evidence, since a small leaf has few, and judged by those alone the
// void would have a ragged edge with very many portals. So each leaf gets a score from -1 for backs
// to 1 for fronts, and the scores spread through the portals as heat does. They change sign where
// the openings are narrowest, which is at the holes.
#include "compiler/stages/cells/void.hpp"

namespace warren {

std::vector<bool> findVoid(const LeafGraph& graph, const Air& air) {
  constexpr int kSpreadingRounds = 4;
  const size_t count = graph.leaves.size();
  std::vector<float> seenThrough(count);
  bool seesThroughAny = false;
  for (const OneWayLeafPortal& portal : graph.oneWayPortals) {
    seenThrough[portal.from] += portal.area;
    seesThroughAny = seesThroughAny || air.isOpen(portal.from);
  }

  std::vector<float> scores(count);
  for (int round = 0; seesThroughAny && round < kSpreadingRounds; ++round) {
    std::vector<float> sums(count);
    for (const LeafPortal& portal : graph.portals) {
      if (!air.isOpen(portal.front) || !air.isOpen(portal.back)) continue;
      sums[portal.front] += portal.area * scores[portal.back];
      sums[portal.back] += portal.area * scores[portal.front];
    }
    for (uint32_t index = 0; index < graph.outside(); ++index) {
      const BspLeaf& leaf = graph.leaves[index];
      const float own = leaf.frontArea + leaf.twoSidedBackArea - seenThrough[index];
      if (leaf.surface > 0) scores[index] = (own + sums[index]) / leaf.surface;
    }
  }

  std::vector<bool> isVoid(count);
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    const bool isOutsideSeal = air.fills[leaf] == Fill::Seen && air.regions.reachesOutside(leaf);
    isVoid[leaf] = air.isOpen(leaf) && (scores[leaf] < 0 || isOutsideSeal);
  }
  return isVoid;
}

}  // namespace warren
