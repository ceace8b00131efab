// The bounds by which a view culls clusters. The compiler stores them, and the runtime makes them
// for a level of version 1.
#pragma once

#include <vector>

#include "formats/sections.hpp"

namespace warren {

struct Grouping {
  /// Groups a level's clusters, given a number for each that those of a group must share. Only the
  /// level's mesh, surfaces and clusters are read.
  Grouping(const format::Sections& level, std::span<const uint32_t> homes);

  /// Sets the bounds of a group and of its clusters. Call it for each group, on any threads.
  void measure(const format::Sections& level, uint32_t groupIndex);

  /// Adds the entries for the clusters whose fronts one cell has, and for those whose backs it has.
  /// Each list should be in rising order.
  format::Slice addCell(std::span<const uint32_t> fronts, std::span<const uint32_t> backs = {});

  std::vector<format::Group> groups;
  std::vector<format::ClusterQuad> quads;
  std::vector<format::CellGroup> cellGroups;

 private:
  void addEntries(std::span<const uint32_t> clusters, uint32_t flags);

  std::vector<uint32_t> groupOfCluster_;
};

}  // namespace warren
