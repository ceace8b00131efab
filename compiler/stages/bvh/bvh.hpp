// The collision tree, in its stored form.
#pragma once

#include <span>

#include "compiler/stages/mesh/mesh.hpp"

namespace warren {

struct Bvh {
  std::vector<format::BvhNode> nodes;
  std::vector<uint32_t> packetWords;
};

/// Builds the tree over the triangles that collide.
Bvh buildBvh(const Mesh& mesh, ProgressShare progress = {});

/// Builds a tree over those of some triangles that collide.
Bvh buildBvh(const Mesh& mesh, std::span<const uint32_t> triangles, ProgressShare progress = {});

}  // namespace warren
