// The draw order, in clusters of neighbouring, like-facing triangles that are listed together.
#pragma once

#include "compiler/stages/cells/cells.hpp"
#include "compiler/stages/cells/silhouette.hpp"

namespace warren {

/// The part of a cluster that lies in one cell, in frame coordinates.
struct ClusterPart {
  LaneBox bounds;
  LaneBox normals;  // holds the unit normal of every side that is seen
  uint32_t cluster;
};

struct Clusters {
  std::vector<uint32_t> drawOrder;        // all triangles, the drawn ones first
  std::vector<format::Cluster> clusters;  // and one more that ends the last
  std::vector<std::vector<ClusterPart>> byCell;
  std::vector<std::vector<uint32_t>> backsByCell;  // those whose backs border on each cell
  std::vector<uint32_t> homes;  // for each, the cell that has most of it, or some greater number
  std::vector<uint32_t> loose;  // listed from everywhere

  uint32_t size() const { return uint32_t(clusters.size() - 1); }
  uint32_t trianglesIn(uint32_t cluster) const {
    return clusters[cluster + 1].firstSlot - clusters[cluster].firstSlot;
  }
};

/// There are none for LevelContents::Collision, and far fewer for LevelContents::Visibility.
Clusters makeClusters(const Geometry& geometry, const Structure& structure, const Cells& cells,
                      LevelContents contents, Progress& progress);

}  // namespace warren
