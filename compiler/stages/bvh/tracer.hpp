// The compiler's own questions to the BVH, in frame coordinates.
#pragma once

#include "common/bvh/kernels.hpp"
#include "compiler/stages/bvh/bvh.hpp"
#include "compiler/stages/mesh/frame.hpp"
#include "warren/geometry/plane.hpp"

namespace warren {

/// Its rays meet only the triangles that seal.
class Tracer {
 public:
  struct Hit {
    uint32_t triangle;
    double t;       // from 0 at the ray's start to 1 at its end
    double facing;  // the cosine from the triangle's normal to the way back: over 0 for its front
  };
  using TriangleTest = Callback<bool(uint32_t triangle)>;

  /// The mesh, the BVH and the frame must outlive it.
  Tracer(const Mesh& mesh, const Bvh& bvh, const Frame& frame);

  std::optional<Hit> firstHit(Vec3d from, Vec3d to) const;

  /// Whether a triangle that `counts` lies on the segment. They are asked in no set order.
  bool isBlocked(Vec3d from, Vec3d to, TriangleTest counts, Sides sides = Sides::Both) const;

  /// Calls `visit(triangle)` for each triangle on the segment, in no set order.
  void forEachCrossed(Vec3d from, Vec3d to, Callback<void(uint32_t triangle)> visit) const {
    isBlocked(from, to, [&](uint32_t triangle) {
      visit(triangle);
      return false;
    });
  }

  /// Whether a colliding triangle that `counts` lies within `radius` of the point.
  bool isNear(Vec3d point, double radius, TriangleTest counts) const;

  /// Whether one triangle lies within `radius` of the point. This needs no search.
  bool isNear(Vec3d point, double radius, uint32_t triangle) const;

  /// Calls `visit(triangle)` for each colliding triangle within `radius` of the point, in no set
  /// order, and perhaps more than once.
  void forEachNear(Vec3d point, double radius, Callback<void(uint32_t triangle)> visit) const {
    isNear(point, radius, [&](uint32_t triangle) {
      visit(triangle);
      return false;
    });
  }

  /// Appends the colliding triangles that may reach into a box and, if the plane has a normal, may
  /// lie within `depth` of it. One may be listed more than once.
  void findTriangles(const Boundsd& box, const Planed& plane, double depth,
                     std::vector<uint32_t>& triangles) const;

 private:
  const Mesh& mesh_;
  const Frame& frame_;
  double rounding_;
  std::vector<format::Surface> sealingSurfaces_;  // the mesh's, with a layer only if they seal
  BvhView bvh_;
  const Kernels& kernels_ = fastestKernels();
};

}  // namespace warren
