// Flooding the leaf graph. The plain form is flood() in compiler/plain.
#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"
#include "compiler/support/disjoint_sets.hpp"

namespace warren {

/// The groups of leaves between which air passes, and their totals.
class LeafRegions {
 public:
  struct Totals {
    double volume = 0, frontArea = 0, backArea = 0, twoSidedBackArea = 0;
    double thickness = 0;  ///< This is the thickness of its thickest leaf.
  };

  /// Floods along the ways of the portals for which `isOpen(portal)` holds.
  template <class Predicate>
  LeafRegions(const LeafGraph& graph, Predicate isOpen) {
    DisjointSets sets(graph.leaves.size());
    for (const LeafPortal& portal : graph.portals)
      if (portal.letsAirThrough() && isOpen(portal)) sets.join(portal.way[0], portal.way[1]);
    indices_ = sets.numberSets([](uint32_t /*leaf*/) { return true; });
    totals_.resize(countOfSets(indices_));
    for (uint32_t index = 0; index < indices_.size(); ++index) {
      const BspLeaf& leaf = graph.leaves[index];
      Totals& region = totals_[indices_[index]];
      region.volume += leaf.volume;
      region.frontArea += leaf.frontArea;
      region.backArea += leaf.backArea;
      region.twoSidedBackArea += leaf.twoSidedBackArea;
      region.thickness = std::max(region.thickness, leaf.thickness());
    }
  }

  uint32_t indexOf(uint32_t leaf) const { return indices_[leaf]; }
  bool reachesOutside(uint32_t leaf) const { return indices_[leaf] == outer(); }
  /// Returns the index of the region that holds the outside.
  uint32_t outer() const { return indices_.back(); }
  const Totals& operator[](uint32_t index) const { return totals_[index]; }
  uint32_t size() const { return uint32_t(totals_.size()); }

 private:
  std::vector<uint32_t> indices_;
  std::vector<Totals> totals_;
};

}  // namespace warren
