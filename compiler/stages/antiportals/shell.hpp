// The triangles that may be parts of antiportals, and which of them touch.
#pragma once

#include "compiler/stages/detail/structure.hpp"

namespace warren {

/// The opaque structure, in level coordinates. Vertices that lie much nearer each other than the
/// gap are taken as one, so that the pieces of a kit join up.
struct Shell {
  struct Triangle {
    format::Corners corners;
    Vec3 normal;
    float area;
    uint32_t flags;  ///< These are the flags of a format::Antiportal.
  };

  std::span<const Vec3> vertices;
  std::vector<Triangle> triangles;
  Buckets<uint32_t> trianglesAt;  ///< Each vertex lists the triangles that have it.
};

Shell makeShell(const Geometry& geometry, const Structure& structure);

}  // namespace warren
