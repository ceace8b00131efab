#include "compiler/stages/regions/leaks.hpp"
#include "compiler/stages/regions/minimum_cut.hpp"
#include "compiler/stages/regions/regions.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// A larger graph is first cut with its leaves in groups, and then again near that cut.
constexpr uint32_t kMostVertices = 32768;

/// For each leaf, the first of those that the rough cut keeps together with it. No two of the most
/// open leaves share a group, so no hole between them is lost. Each other leaf goes with the one to
/// which it has the widest way, so where that leads through a hole, the cut still passes close by.
std::vector<uint32_t> groupLeaves(const LeafGraph& graph, std::span<const Link* const> links,
                                  std::span<const Seed> seeds) {
  std::vector<float> openAreas(graph.leaves.size());
  for (const Link* link : links)
    for (uint32_t leaf : {link->front, link->back}) openAreas[leaf] += link->area;
  openAreas[graph.outside()] = Bounds::kFar;
  for (const Seed& seed : seeds) openAreas[seed.leaf] = Bounds::kFar;

  DisjointSets groups(graph.leaves.size());
  if (graph.leaves.size() > kMostVertices) {
    std::vector<float> ranked = openAreas;
    std::ranges::nth_element(ranked, ranked.begin() + kMostVertices, std::greater());
    const float least = ranked[kMostVertices];
    std::vector<std::pair<float, uint32_t>> widestFirst;
    for (uint32_t index = 0; index < links.size(); ++index)
      if (std::min(openAreas[links[index]->front], openAreas[links[index]->back]) <= least)
        widestFirst.emplace_back(-links[index]->area, index);
    parallelSort(widestFirst);
    for (const auto& [negatedArea, index] : widestFirst) {
      const uint32_t front = groups.find(links[index]->front);
      const uint32_t back = groups.find(links[index]->back);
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

class HoleFinder {
 public:
  HoleFinder(const LeafGraph& graph, const Air& air)
      : graph_(graph), regions_(graph, [](const Link& link) { return link.letsAirThrough(); }) {
    for (const Link& link : graph.links)
      if (link.letsAirThrough() && isOuter(link.front)) links_.push_back(&link);
    groups_ = groupLeaves(graph, links_, air.leakingSeeds);
  }

  /// Which leaves lie beyond the cut.
  std::vector<bool> cutRoughly(std::span<const Seed> seeds) const { return cut(seeds, groups_); }

  std::vector<bool> refine(std::span<const Seed> seeds, const std::vector<bool>& beyond) const {
    if (graph_.leaves.size() <= kMostVertices) return beyond;
    std::vector<bool> touchesCut(groups_.size());
    for (const Link* link : links_)
      if (isInHole(*link, beyond))
        touchesCut[groups_[link->front]] = touchesCut[groups_[link->back]] = true;
    std::vector<uint32_t> groups = groups_;
    for (uint32_t leaf = 0; leaf < groups.size(); ++leaf)
      if (touchesCut[groups[leaf]]) groups[leaf] = leaf;
    return cut(seeds, groups);
  }

 private:
  bool isOuter(uint32_t leaf) const {
    return regions_.indexOf(leaf) == regions_.indexOf(graph_.outside());
  }

  // Weights are areas alone. Favouring some directions of face gives cuts that are no holes.
  std::vector<bool> cut(std::span<const Seed> seeds, std::span<const uint32_t> groups) const {
    std::vector<uint32_t> vertices(groups.size(), kNone);
    for (const Seed& seed : seeds) vertices[groups[seed.leaf]] = kCutSource;
    vertices[groups[graph_.outside()]] = kCutSink;
    uint32_t count = 2;
    for (uint32_t leaf = 0; leaf < groups.size(); ++leaf) {
      if (!isOuter(leaf)) continue;
      if (vertices[groups[leaf]] == kNone) vertices[groups[leaf]] = count++;
      vertices[leaf] = vertices[groups[leaf]];
    }

    std::vector<CutEdge> edges;
    for (const Link* link : links_)
      if (vertices[link->front] != vertices[link->back])
        edges.push_back({vertices[link->front], vertices[link->back], link->area});
    const std::vector<bool> within = minimumCut(count, std::move(edges));
    std::vector<bool> beyond(groups.size());
    for (uint32_t leaf = 0; leaf < groups.size(); ++leaf)
      beyond[leaf] = isOuter(leaf) && !within[vertices[leaf]];
    return beyond;
  }

  const LeafGraph& graph_;
  const Regions regions_;
  std::vector<const Link*> links_;  // of the air that reaches the outside
  std::vector<uint32_t> groups_;
};

}  // namespace

std::vector<bool> findAirBeyondHoles(const LeafGraph& graph, const Air& air) {
  if (air.leakingSeeds.empty()) return std::vector<bool>(graph.leaves.size());
  const HoleFinder finder(graph, air);
  std::vector<Seed> seeds = air.leakingSeeds;
  std::vector<bool> beyond = finder.cutRoughly(seeds);
  // A doorway can be a smaller cut than the hole behind it. A room is then left beyond the cut.
  std::ranges::copy_if(air.spareSeeds, std::back_inserter(seeds),
                       [&](const Seed& seed) { return beyond[seed.leaf]; });
  if (seeds.size() > air.leakingSeeds.size()) beyond = finder.cutRoughly(seeds);
  return finder.refine(seeds, beyond);
}

std::vector<Link> linksInHoles(const LeafGraph& graph, const std::vector<bool>& beyondHoles) {
  std::vector<Link> links;
  std::ranges::copy_if(graph.links, std::back_inserter(links),
                       [&](const Link& link) { return isInHole(link, beyondHoles); });
  return links;
}

}  // namespace warren
