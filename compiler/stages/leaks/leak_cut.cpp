// The holes are the least area that parts the seeds from the outside: a minimum cut of the leaf
// graph. Its weights are areas alone. Favouring the directions of faces gives cuts that are no
// holes.
#include "compiler/stages/leaks/leak_cut.hpp"

#include "compiler/support/minimum_cut.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// A larger graph is first cut with its leaves in groups, and then again near that cut.
constexpr uint32_t kMostVertices = 32768;

/// Returns, for each leaf, the first of those that the rough cut keeps together with it. No two of
/// the most open leaves share a group, so no hole between them is lost. Each other leaf goes with
/// the one to which it has the widest way, so where that leads through a hole, the cut still passes
/// close by.
std::vector<uint32_t> groupLeaves(const LeafGraph& graph, std::span<const CutEdge> portals,
                                  std::span<const Seed> seeds) {
  std::vector<float> openAreas(graph.leaves.size());
  for (const auto [front, back, area, isDirected] : portals)
    for (uint32_t leaf : {front, back}) openAreas[leaf] += area;
  openAreas[graph.outside()] = Bounds::kFar;
  for (const Seed& seed : seeds) openAreas[seed.leaf] = Bounds::kFar;

  DisjointSets groups(graph.leaves.size());
  if (graph.leaves.size() > kMostVertices) {
    std::vector<float> ranked = openAreas;
    std::ranges::nth_element(ranked, ranked.begin() + kMostVertices, std::greater());
    const float least = std::min(ranked[kMostVertices], Bounds::kFar / 2);
    std::vector<std::pair<float, uint32_t>> widestFirst;
    for (uint32_t index = 0; index < portals.size(); ++index)
      if (std::min(openAreas[portals[index].a], openAreas[portals[index].b]) <= least)
        widestFirst.emplace_back(-portals[index].weight, index);
    parallelSort(widestFirst);
    for (const auto& [negatedArea, index] : widestFirst) {
      const uint32_t front = groups.find(portals[index].a);
      const uint32_t back = groups.find(portals[index].b);
      const auto [lesser, greater] = std::minmax({openAreas[front], openAreas[back]});
      if (lesser > least) continue;
      groups.join(front, back);
      openAreas[groups.find(front)] = greater;
    }
  }
  std::vector<uint32_t> firsts(graph.leaves.size());
  for (uint32_t leaf = 0; leaf < firsts.size(); ++leaf) firsts[leaf] = groups.find(leaf);
  return firsts;
}

/// Returns which leaves lie beyond the least cut that parts no group. `portals` are those of the
/// outer air.
std::vector<bool> cutBetween(std::span<const uint32_t> groups, std::span<const CutEdge> portals,
                             std::span<const Seed> seeds, uint32_t outside) {
  std::vector<uint32_t> vertices(groups.size(),
                                 kNone);  // Each group gets one when it is first met.
  for (const Seed& seed : seeds) vertices[groups[seed.leaf]] = kCutSource;
  vertices[groups[outside]] = kCutSink;
  uint32_t count = 2;
  auto vertexOf = [&](uint32_t leaf) {
    uint32_t& vertex = vertices[groups[leaf]];
    if (vertex == kNone) vertex = count++;
    return vertex;
  };
  std::vector<CutEdge> edges;
  for (const auto [front, back, area, isDirected] : portals)
    if (const CutEdge edge{vertexOf(front), vertexOf(back), area}; edge.a != edge.b)
      edges.push_back(edge);

  const std::vector<bool> isWithin = minimumCut(count, edges);
  std::vector<bool> isBeyond(groups.size());
  for (uint32_t leaf = 0; leaf < groups.size(); ++leaf)
    isBeyond[leaf] = vertices[groups[leaf]] != kNone && !isWithin[vertices[groups[leaf]]];
  return isBeyond;
}

}  // namespace

std::vector<bool> cutAtHoles(const LeafGraph& graph, const LeafRegions& regions,
                             std::span<const Seed> seeds, ProgressShare progress) {
  const auto portals =
      parallelCollect<CutEdge>(graph.portals.size(), [&](uint32_t index, auto& found) {
        const LeafPortal& portal = graph.portals[index];
        if (portal.letsAirThrough() && regions.reachesOutside(portal.way[0]))
          found.push_back({portal.way[0], portal.way[1], portal.area});
      });

  std::vector<uint32_t> groups = groupLeaves(graph, portals, seeds);
  progress.advance(0.3);
  std::vector<bool> isBeyond = cutBetween(groups, portals, seeds, graph.outside());
  progress.advance(0.35);
  if (graph.leaves.size() <= kMostVertices) return isBeyond;

  std::vector<bool> touchesCut(groups.size());
  for (const auto [front, back, area, isDirected] : portals)
    if (isBeyond[front] != isBeyond[back])
      touchesCut[groups[front]] = touchesCut[groups[back]] = true;
  for (uint32_t leaf = 0; leaf < groups.size(); ++leaf)
    if (touchesCut[groups[leaf]]) groups[leaf] = leaf;
  return cutBetween(groups, portals, seeds, graph.outside());
}

}  // namespace warren
