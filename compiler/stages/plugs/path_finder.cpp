#include "compiler/stages/plugs/path_finder.hpp"

namespace warren {

PathFinder::PathFinder(const LeafGraph& graph, Callback<bool(const LeafPortal&)> isUsable)
    : graph_(graph),
      portals_(graph.leaves.size(),
               [&](auto add) {
                 for (uint32_t index = 0; index < graph.portals.size(); ++index)
                   if (const LeafPortal& portal = graph.portals[index];
                       portal.letsAirThrough() && isUsable(portal))
                     for (uint32_t leaf : portal.way) add(leaf, index);
               }),
      arrivals_(graph.leaves.size(), kNone) {}

void PathFinder::spread(uint32_t start, uint32_t goal) {
  if (hasReached(start)) return;
  arrivals_[start] = kStart;
  reached_.push_back(start);
  for (size_t next = reached_.size() - 1; next < reached_.size() && reached_[next] != goal;
       ++next) {
    const uint32_t leaf = reached_[next];
    for (const uint32_t portal : portals_[leaf]) {
      const uint32_t beyond = graph_.portals[portal].beyond(leaf);
      if (hasReached(beyond) || beyond == graph_.outside()) continue;
      arrivals_[beyond] = portal;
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
  while (arrivals_[path.start] != kStart) {
    const LeafPortal& portal = graph_.portals[arrivals_[path.start]];
    path.points.emplace_back(portal.middle);
    path.start = portal.beyond(path.start);
  }
  std::ranges::reverse(path.points);
  return path;
}

}  // namespace warren
