// The objects, primitives and ranges that a VisibleSet gives, built from the clusters that show.
#pragma once

#include <vector>

#include "common/bits.hpp"
#include "runtime/level/level_data.hpp"
#include "warren/visibility.hpp"

namespace warren {

/// A set of a group's clusters is a word, with a bit for each from the lowest up.
class DrawLists {
 public:
  explicit DrawLists(const LevelData& level);

  void clear();

  /// The clusters of a group that would add something to the lists. No other needs testing.
  uint32_t unlistedClusters(uint32_t index, const format::Group& group) const {
    const uint32_t all = ~0U >> (format::Group::kMostClusters - group.clusterCount);
    if (listing.grain == Grain::Triangles) return all & ~clustersOfGroup_[index];
    const bool isListed = listing.grain == Grain::Objects
                              ? hasBit(listedObjects_, level_.surfaces[group.surface].object)
                              : hasBit(listedSurfaces_, group.surface);
    return isListed ? 0 : all;
  }

  void addClusters(uint32_t group, uint32_t clusters);
  /// Lists the object and the primitive that a surface belongs to.
  void addSurface(uint32_t surface);
  /// Joins the clusters that were added into `ranges`.
  void makeRanges();

  Listing listing;
  std::vector<uint32_t> objects;
  std::vector<VisiblePrimitive> primitives;
  std::vector<DrawRange> ranges;

 private:
  void addRange(uint32_t firstCluster, uint32_t endCluster, uint32_t material);

  const LevelData& level_;
  std::vector<uint32_t> clustersOfGroup_;
  std::vector<uint32_t> listedGroups_, listedSurfaces_, listedObjects_;  // bit sets
};

}  // namespace warren
