// Flooding the leaf graph. The plain form is flood() in compiler/plain.
#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"
#include "compiler/support/disjoint_sets.hpp"

namespace warren {

/// Connected groups of leaves, and their totals.
class LeafRegions {
 public:
  struct Totals {
    /// Whether many times more faces back onto it than front it.
    bool isBehindFaces() const {
      constexpr double kBacksToFronts = 4;
      return backArea > kBacksToFronts * frontArea;
    }

    double volume = 0, frontArea = 0, backArea = 0;
    double thickness = 0;  // of its thickest leaf
  };

  /// Floods through the portals for which `joins(portal)` holds.
  template <class Predicate>
  LeafRegions(const LeafGraph& graph, Predicate joins) : indices_(graph.leaves.size()) {
    DisjointSets sets(graph.leaves.size());
    for (const LeafPortal& portal : graph.portals)
      if (joins(portal)) sets.join(portal.front, portal.back);
    for (uint32_t index = 0; index < indices_.size(); ++index) {
      const uint32_t first = sets.find(index);
      if (first == index) regions_.emplace_back();
      indices_[index] = first == index ? uint32_t(regions_.size() - 1) : indices_[first];
      const BspLeaf& leaf = graph.leaves[index];
      Totals& region = regions_[indices_[index]];
      region.volume += leaf.volume;
      region.frontArea += leaf.frontArea;
      region.backArea += leaf.backArea;
      region.thickness = std::max(region.thickness, leaf.thickness());
    }
  }

  /// Regions are numbered in the order of their first leaves.
  uint32_t indexOf(uint32_t leaf) const { return indices_[leaf]; }
  const Totals& of(uint32_t leaf) const { return regions_[indices_[leaf]]; }
  const Totals& operator[](uint32_t index) const { return regions_[index]; }
  uint32_t size() const { return uint32_t(regions_.size()); }

 private:
  std::vector<uint32_t> indices_;
  std::vector<Totals> regions_;
};

/// The spaces within which one could walk or fly, with every door open.
inline LeafRegions airRegionsOf(const LeafGraph& graph) {
  return {graph, [](const LeafPortal& portal) { return portal.letsAirThrough(); }};
}

}  // namespace warren
