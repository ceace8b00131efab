#include "compiler/stages/regions/path_finder.hpp"

namespace warren {

PathFinder::PathFinder(const LeafGraph& graph, const std::function<bool(const Link&)>& isUsable)
    : graph_(graph),
      links_(graph.leaves.size(),
             [&](auto add) {
               for (uint32_t index = 0; index < graph.links.size(); ++index)
                 if (const Link& link = graph.links[index];
                     link.back != graph.outside() && isUsable(link))
                   for (uint32_t leaf : {link.front, link.back}) add(leaf, index);
             }),
      arrivals_(graph.leaves.size(), kNone) {}

uint32_t PathFinder::across(uint32_t link, uint32_t leaf) const {
  return graph_.links[link].front ^ graph_.links[link].back ^ leaf;
}

void PathFinder::spread(uint32_t start, uint32_t goal) {
  if (hasReached(start)) return;
  arrivals_[start] = kStart;
  reached_.push_back(start);
  for (size_t next = reached_.size() - 1; next < reached_.size() && reached_[next] != goal;
       ++next) {
    const uint32_t leaf = reached_[next];
    for (const uint32_t link : links_[leaf]) {
      const uint32_t beyond = across(link, leaf);
      if (hasReached(beyond)) continue;
      arrivals_[beyond] = link;
      reached_.push_back(beyond);
    }
  }
}

void PathFinder::forget() {
  for (uint32_t leaf : reached_) arrivals_[leaf] = kNone;
  reached_.clear();
}

PathFinder::Path PathFinder::pathTo(uint32_t leaf) const {
  Path path{leaf, {}};
  for (; arrivals_[path.start] != kStart; path.start = across(arrivals_[path.start], path.start))
    path.points.emplace_back(graph_.links[arrivals_[path.start]].middle);
  std::ranges::reverse(path.points);
  return path;
}

}  // namespace warren
