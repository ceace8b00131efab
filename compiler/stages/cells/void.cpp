// Each leaf is labelled so that the least area disagrees with the labels: fronts in the void, backs
// out of it, and portals between the two. That is a minimum cut, as in Greig, Porteous and Seheult,
// "Exact maximum a posteriori estimation for binary images" (1989). So the void ends at the holes,
// and the space behind a curtain, which is open all round, is none of it.
#include "compiler/stages/cells/void.hpp"

#include "compiler/support/minimum_cut.hpp"

namespace warren {

namespace {

/// An opening into the void costs as much as this many times its area of misplaced faces. The
/// void's cells are coarse, so sight that gets into them much is better followed through ordinary
/// ones.
constexpr float kWeightOfOpening = 16;

uint32_t vertexOf(uint32_t leaf) { return kCutSink + 1 + leaf; }

/// The source is the void. There are no edges if no open leaf has a back to see through.
std::vector<CutEdge> disagreements(const LeafGraph& graph, const Air& air) {
  std::vector<CutEdge> edges;
  std::vector<float> backs(graph.leaves.size());
  for (const OneWayLeafPortal& portal : graph.oneWayPortals) {
    if (!air.isOpen(portal.from)) continue;
    backs[portal.from] += portal.area;
    edges.push_back(
        {vertexOf(portal.to), vertexOf(portal.from), kWeightOfOpening * portal.area, true});
  }
  if (edges.empty()) return {};
  for (const LeafPortal& portal : graph.portals)
    if (portal.back != graph.outside() && air.isOpen(portal.front) && air.isOpen(portal.back))
      edges.push_back(
          {vertexOf(portal.front), vertexOf(portal.back), kWeightOfOpening * portal.area});
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    const float excess = backs[leaf] - graph.leaves[leaf].drawnArea();
    if (air.isOpen(leaf) && excess != 0)
      edges.push_back({excess > 0 ? kCutSource : kCutSink, vertexOf(leaf), std::abs(excess)});
  }
  return edges;
}

}  // namespace

std::vector<bool> findVoid(const LeafGraph& graph, const Air& air) {
  const std::vector<bool> isAmidBacks =
      minimumCut(vertexOf(graph.outside()) + 1, disagreements(graph, air));
  std::vector<bool> isVoid(graph.leaves.size());
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    const bool isOutsideSeal = air.fills[leaf] == Fill::Seen && air.regions.reachesOutside(leaf);
    isVoid[leaf] = air.isOpen(leaf) && (isAmidBacks[vertexOf(leaf)] || isOutsideSeal);
  }
  return isVoid;
}

}  // namespace warren
