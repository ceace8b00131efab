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
/// A portal that no line passes is no opening, but the thin leaf behind it should go with its
/// neighbours.
constexpr float kWeightOfCrack = 1;
/// A room that is taken for void loses its PVS, which is worse than the reverse.
constexpr float kWeightOfFront = 3;

uint32_t vertexOf(uint32_t leaf) { return kCutSink + 1 + leaf; }

/// Returns an edge for each way in which labels can disagree with the level, weighted by its cost.
/// The source is the void. There are no edges if no open leaf has a back to see through.
std::vector<CutEdge> disagreements(const LeafGraph& graph, const Air& air) {
  auto isOpenBack = [&](const OneWayLeafPortal& portal) { return air.isOpen(portal.from); };
  if (std::ranges::none_of(graph.oneWayPortals, isOpenBack)) return {};
  std::vector<CutEdge> edges;
  auto addOpening = [&](uint32_t a, uint32_t b, float weight) {
    if (std::max(a, b) != graph.outside() && air.isOpen(a) && air.isOpen(b))
      edges.push_back({vertexOf(a), vertexOf(b), weight});
  };
  for (const LeafPortal& portal : graph.portals) {
    const bool isCrack =
        portal.barrier == Barrier::None && portal.way != std::array{portal.front, portal.back};
    addOpening(portal.front, portal.back,
               (isCrack ? kWeightOfCrack : kWeightOfOpening) * portal.area);
    if (isCrack && portal.letsAirThrough())
      addOpening(portal.way[0], portal.way[1], kWeightOfOpening * portal.area);
  }
  std::vector<float> backs(graph.leaves.size());
  for (const OneWayLeafPortal& portal : graph.oneWayPortals) {
    backs[portal.from] += portal.area;
    // A back is an opening only if sight passes it into the void, so this edge is directed.
    if (air.isOpen(portal.from) && air.isOpen(portal.to) && portal.to != graph.outside())
      edges.push_back(
          {vertexOf(portal.to), vertexOf(portal.from), kWeightOfOpening * portal.area, true});
  }
  // Each leaf is tied to the side that its own faces speak for.
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    const float excess = backs[leaf] - kWeightOfFront * graph.leaves[leaf].drawnArea();
    if (air.isOpen(leaf) && excess != 0)
      edges.push_back({excess > 0 ? kCutSource : kCutSink, vertexOf(leaf), std::abs(excess)});
  }
  // No cut round a leaf costs as much as this, so a seed is never in the void.
  for (const Seed& seed : air.seeds)
    edges.push_back(
        {kCutSink, vertexOf(seed.leaf), 2 * kWeightOfOpening * graph.leaves[seed.leaf].surface});
  return edges;
}

}  // namespace

std::vector<bool> findVoid(const LeafGraph& graph, const Air& air) {
  const uint32_t vertices = vertexOf(graph.outside());
  std::vector<CutEdge> edges = disagreements(graph, air);
  const std::vector<bool> isAmidBacks =
      edges.empty() ? std::vector<bool>(vertices) : minimumCut(vertices, std::move(edges));
  std::vector<bool> isVoid(graph.leaves.size());
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf) {
    const bool isOutsideSeal = air.fills[leaf] == Fill::Seen && air.regions.reachesOutside(leaf);
    isVoid[leaf] = air.isOpen(leaf) && (isAmidBacks[vertexOf(leaf)] || isOutsideSeal);
  }
  return isVoid;
}

}  // namespace warren
