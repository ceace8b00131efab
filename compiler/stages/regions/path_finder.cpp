#include "compiler/stages/regions/path_finder.hpp"

#include <numeric>

namespace warren {

PathFinder::PathFinder(const LeafGraph& graph, const std::function<bool(const Link&)>& isUsable)
    : graph_(graph), firstLinks_(graph.leaves.size() + 1), arrivals_(graph.leaves.size(), kNone) {
  std::vector<uint32_t> usable;
  for (uint32_t index = 0; index < graph.links.size(); ++index) {
    const Link& link = graph.links[index];
    if (link.back == graph.outside() || !isUsable(link)) continue;
    usable.push_back(index);
    ++firstLinks_[link.front];
    ++firstLinks_[link.back];
  }
  std::partial_sum(firstLinks_.begin(), firstLinks_.end(), firstLinks_.begin());
  links_.resize(firstLinks_.back());
  for (uint32_t index : usable)
    for (uint32_t leaf : {graph.links[index].front, graph.links[index].back})
      links_[--firstLinks_[leaf]] = index;
}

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
    for (uint32_t entry = firstLinks_[leaf]; entry < firstLinks_[leaf + 1]; ++entry) {
      const uint32_t beyond = across(links_[entry], leaf);
      if (hasReached(beyond)) continue;
      arrivals_[beyond] = links_[entry];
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
