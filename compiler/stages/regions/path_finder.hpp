#pragma once

#include <functional>

#include "compiler/stages/space/leaf_graph.hpp"
#include "compiler/support/buckets.hpp"

namespace warren {

/// Breadth-first search over some of the links. Leaves are convex, so a line through the middles of
/// consecutive links stays in open space.
class PathFinder {
 public:
  PathFinder(const LeafGraph& graph, const std::function<bool(const Link&)>& isUsable);

  /// Spreads from `start` until `goal` is reached, or for kNone as far as it can. What earlier
  /// searches reached keeps its paths.
  void spread(uint32_t start, uint32_t goal = kNone);
  void forget();

  /// The usable ones, by their indices in the graph.
  std::span<const uint32_t> linksOf(uint32_t leaf) const { return links_[leaf]; }

  bool hasReached(uint32_t leaf) const { return arrivals_[leaf] != kNone; }

  struct Path {
    uint32_t start;
    std::vector<Vec3d> points;  // in frame coordinates
  };
  /// The leaf must have been reached.
  Path pathTo(uint32_t leaf) const;

 private:
  static constexpr uint32_t kStart = kNone - 1;

  uint32_t across(uint32_t link, uint32_t leaf) const;

  const LeafGraph& graph_;
  Buckets<uint32_t> links_;         // each leaf's links
  std::vector<uint32_t> arrivals_;  // the link by which each leaf was reached
  std::vector<uint32_t> reached_;
};

}  // namespace warren
