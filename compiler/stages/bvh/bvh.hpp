// The collision tree, in its stored form.
#pragma once

#include "compiler/stages/mesh/mesh.hpp"

namespace warren {

struct Bvh {
  std::vector<format::BvhNode> nodes;
  std::vector<uint32_t> packetWords;
};

/// Builds the tree over the triangles that collide.
Bvh buildBvh(const Mesh& mesh);

}  // namespace warren
