// The draw order, in clusters of neighbouring, like-facing triangles that are listed together.
#pragma once

#include "compiler/stages/cells/silhouette.hpp"
#include "compiler/stages/clusters/placement.hpp"

namespace warren {

/// The part of a cluster that lies in one cell.
struct ClusterPart {
  LaneBox bounds;
  LaneBox normals;  ///< This box holds the unit normal of every side that is seen.
  uint32_t cluster;
};

struct Clusters {
  std::vector<uint32_t> drawOrder;        ///< This holds every triangle, the drawn ones first.
  std::vector<format::Cluster> clusters;  ///< One more entry marks where the last cluster ends.
  std::vector<std::vector<ClusterPart>> byCell;
  /// Each cell lists the clusters whose backs border on it.
  std::vector<std::vector<uint32_t>> backsByCell;
  /// Each cluster's home is the cell that has most of it, or kEverywhere, or kBuried.
  std::vector<uint32_t> homes;
  std::vector<uint32_t> loose;  ///< These clusters are listed from everywhere.

  uint32_t size() const { return uint32_t(clusters.size() - 1); }
  uint32_t trianglesIn(uint32_t cluster) const {
    return clusters[cluster + 1].firstSlot - clusters[cluster].firstSlot;
  }
};

/// There are no clusters without visibility, and far fewer without the draw mesh.
Clusters makeClusters(const Geometry& geometry, const Structure& structure, const Props& props,
                      const Cells& cells, LevelContents contents, Progress& progress);

}  // namespace warren
