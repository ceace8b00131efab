// What a query has found so far, and the lists that are made of it.
#pragma once

#include <vector>

#include "common/bits.hpp"
#include "runtime/level/level_data.hpp"
#include "warren/visibility.hpp"

namespace warren {

class Answer {
 public:
  explicit Answer(const LevelData& level);

  void clear();

  /// Those clusters of a group that would add something to it, as bits.
  uint32_t wantedOf(uint32_t index, const format::Group& group) const {
    const uint32_t all = ~0U >> (format::Group::kMostClusters - group.clusterCount);
    if (listing.grain == Grain::Triangles) return all & ~clusterBits_[index];
    const bool isListed = listing.grain == Grain::Objects
                              ? hasBit(objectBits_, level_.surfaces[group.surface].object)
                              : hasBit(surfaceBits_, group.surface);
    return isListed ? 0 : all;
  }

  void add(uint32_t group, uint32_t clusterBits);
  /// Lists the object and the primitive that a surface belongs to.
  void addSurface(uint32_t surface);
  /// Makes the ranges.
  void finish();

  Listing listing;
  std::vector<uint32_t> objects;
  std::vector<VisiblePrimitive> primitives;
  std::vector<DrawRange> ranges;

 private:
  void addRange(uint32_t firstCluster, uint32_t endCluster, uint32_t material);

  const LevelData& level_;
  std::vector<uint32_t> clusterBits_;  // by group
  std::vector<uint32_t> groupBits_, surfaceBits_, objectBits_;
};

}  // namespace warren
