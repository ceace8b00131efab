#include "compiler/stages/regions/leaks.hpp"
#include "compiler/stages/regions/minimum_cut.hpp"
#include "compiler/stages/regions/regions.hpp"

namespace warren {
namespace {

/// A larger graph is first cut with its leaves in groups, and then again near that cut.
constexpr uint32_t kMostVertices = 32768;

/// Leaves that the rough cut keeps together. A small hole must not vanish inside a group, so where
/// no wide way leads out, the groups are what the wide links join. Otherwise they are subtrees.
Regions groupLeaves(const Space& space, const LeafGraph& graph, std::span<const Seed> seeds) {
  const uint32_t groupSize = graph.outside() / kMostVertices * 2;
  std::optional<Regions> sealed;
  const double room = space.tolerances.roomSize;
  for (double least = room * room; groupSize > 0 && least > space.tolerances.pinholeArea / 4;
       least /= 8) {
    Regions wide(graph,
                 [&](const Link& link) { return link.letsAirThrough() && link.area > least; });
    if (std::ranges::any_of(seeds, [&](const Seed& seed) {
          return wide.indexOf(seed.leaf) == wide.indexOf(graph.outside());
        }))
      break;
    sealed = std::move(wide);
  }
  if (sealed) return *std::move(sealed);
  const std::vector<uint32_t> subtrees = space.tree.groupLeaves(groupSize);
  return {graph, [&](const Link& link) {
            return link.letsAirThrough() && link.back != graph.outside() &&
                   subtrees[link.front] == subtrees[link.back];
          }};
}

class HoleFinder {
 public:
  HoleFinder(const Space& space, const LeafGraph& graph, std::span<const Seed> seeds)
      : graph_(graph),
        regions_(graph, [](const Link& link) { return link.letsAirThrough(); }),
        groups_(groupLeaves(space, graph, seeds)) {}

  /// Which leaves lie beyond the cut.
  std::vector<bool> cutRoughly(std::span<const Seed> seeds) const {
    std::vector<uint32_t> vertices(graph_.leaves.size());
    for (uint32_t leaf = 0; leaf < vertices.size(); ++leaf) vertices[leaf] = groups_.indexOf(leaf);
    return cut(seeds, vertices, groups_.size());
  }

  std::vector<bool> refine(std::span<const Seed> seeds, const std::vector<bool>& beyond) const {
    if (groups_.size() == graph_.leaves.size()) return beyond;
    std::vector<bool> touchesCut(groups_.size());
    for (const Link& link : graph_.links)
      if (beyond[link.front] != beyond[link.back])
        touchesCut[groups_.indexOf(link.front)] = touchesCut[groups_.indexOf(link.back)] = true;
    std::vector<uint32_t> vertices(graph_.leaves.size());
    uint32_t count = groups_.size();
    for (uint32_t leaf = 0; leaf < vertices.size(); ++leaf) {
      const uint32_t group = groups_.indexOf(leaf);
      vertices[leaf] = touchesCut[group] ? count++ : beyond[leaf] ? kBeyond : kWithin;
    }
    return cut(seeds, vertices, count);
  }

 private:
  // With the two terminals numbered before them, these wrap round to the source and the sink.
  static constexpr uint32_t kTerminals = 2;
  static constexpr uint32_t kWithin = kCutSource - kTerminals;
  static constexpr uint32_t kBeyond = kCutSink - kTerminals;

  bool isOuter(uint32_t leaf) const {
    return regions_.indexOf(leaf) == regions_.indexOf(graph_.outside());
  }

  // Weights are areas alone. Favouring some directions of face gives cuts that are no holes.
  std::vector<bool> cut(std::span<const Seed> seeds, std::vector<uint32_t>& vertices,
                        uint32_t count) const {
    std::vector<uint32_t> renamed(count + kTerminals);
    std::iota(renamed.begin(), renamed.end(), 0U);
    renamed[vertices[graph_.outside()] + kTerminals] = kCutSink;
    for (const Seed& seed : seeds)
      if (uint32_t& vertex = renamed[vertices[seed.leaf] + kTerminals]; vertex != kCutSink)
        vertex = kCutSource;
    for (uint32_t& vertex : vertices) vertex = renamed[vertex + kTerminals];

    std::vector<CutEdge> edges;
    for (const Link& link : graph_.links)
      if (vertices[link.front] != vertices[link.back] && link.letsAirThrough() &&
          isOuter(link.front))
        edges.push_back({vertices[link.front], vertices[link.back], link.area});
    const std::vector<bool> within = minimumCut(count + kTerminals, std::move(edges));
    std::vector<bool> beyond(vertices.size());
    for (uint32_t leaf = 0; leaf < vertices.size(); ++leaf)
      beyond[leaf] = isOuter(leaf) && !within[vertices[leaf]];
    return beyond;
  }

  const LeafGraph& graph_;
  const Regions regions_;
  const Regions groups_;
};

}  // namespace

std::vector<bool> findAirBeyondHoles(const Space& space, const LeafGraph& graph, const Air& air) {
  if (air.leakingSeeds.empty()) return std::vector<bool>(graph.leaves.size());
  const HoleFinder finder(space, graph, air.leakingSeeds);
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
