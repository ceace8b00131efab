// What the file holds for each part: a box, a tree of its own, and its places in the draw order.
#pragma once

#include "compiler/stages/bvh/bvh.hpp"
#include "compiler/stages/clusters/clusters.hpp"

namespace warren {

struct StoredParts {
  std::vector<format::Part> parts;
  std::vector<format::BvhNode> nodes;
  std::vector<format::DrawRange> ranges;
  std::vector<uint32_t> surfaces;
};

/// The packets of the parts' trees are appended to those of `levelBvh`.
StoredParts makeParts(const Scene& scene, Vec3d origin, const Mesh& mesh,
                      const Structure& structure, const Clusters& clusters, Bvh& levelBvh,
                      ProgressShare progress = {});

}  // namespace warren
