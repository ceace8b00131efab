#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"
#include "compiler/support/buckets.hpp"

namespace warren {

/// A breadth-first search along the ways of some leaf portals. Leaves are convex, so a line through
/// the middles of consecutive portals meets no face.
class PathFinder {
 public:
  PathFinder(const LeafGraph& graph, Callback<bool(const LeafPortal&)> isUsable);

  /// Spreads from `start` until `goal` is reached, or for kNone as far as it can, but never into
  /// the outside. What earlier searches reached keeps its paths.
  void spread(uint32_t start, uint32_t goal = kNone);
  void forget();

  /// Returns a leaf's usable portals, by their indices in the graph.
  std::span<const uint32_t> portalsOf(uint32_t leaf) const { return portals_[leaf]; }

  bool hasReached(uint32_t leaf) const { return arrivals_[leaf] != kNone; }
  /// Returns the leaves that were reached, nearest first.
  std::span<const uint32_t> reached() const { return reached_; }

  struct Path {
    uint32_t start;
    std::vector<Vec3d> points;
  };
  /// The leaf must have been reached.
  Path pathTo(uint32_t leaf) const;

 private:
  static constexpr uint32_t kStart = kNone - 1;

  const LeafGraph& graph_;
  Buckets<uint32_t> portals_;       ///< Each leaf has a bucket.
  std::vector<uint32_t> arrivals_;  ///< Each leaf was reached by this portal.
  std::vector<uint32_t> reached_;
};

}  // namespace warren
