#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"
#include "compiler/support/buckets.hpp"

namespace warren {

/// Breadth-first search over some of the leaf portals. Leaves are convex, so a line through the
/// middles of consecutive portals meets no face.
class PathFinder {
 public:
  PathFinder(const LeafGraph& graph, Callback<bool(const LeafPortal&)> isUsable);

  /// Spreads from `start` until `goal` is reached, or for kNone as far as it can, but never into
  /// the outside. What earlier searches reached keeps its paths.
  void spread(uint32_t start, uint32_t goal = kNone);
  void forget();

  /// The usable ones, by their indices in the graph.
  std::span<const uint32_t> portalsOf(uint32_t leaf) const { return portals_[leaf]; }

  bool hasReached(uint32_t leaf) const { return arrivals_[leaf] != kNone; }
  /// Nearest first.
  std::span<const uint32_t> reached() const { return reached_; }

  struct Path {
    uint32_t start;
    std::vector<Vec3d> points;  // in frame coordinates
  };
  /// The leaf must have been reached.
  Path pathTo(uint32_t leaf) const;

 private:
  static constexpr uint32_t kStart = kNone - 1;

  const LeafGraph& graph_;
  Buckets<uint32_t> portals_;       // by leaf
  std::vector<uint32_t> arrivals_;  // the portal by which each leaf was reached
  std::vector<uint32_t> reached_;
};

}  // namespace warren
