// The compiler's own questions to the collision tree, in frame coordinates.
#pragma once

#include "compiler/stages/bvh/bvh.hpp"
#include "compiler/stages/space/frame.hpp"
#include "runtime/collision/kernels.hpp"

namespace warren {

/// What a point sees around it, as shares of all directions.
struct Surroundings {
  double fronts = 0, backs = 0;
  double medianDistance = 0;  // in metres
};

class Tracer {
 public:
  /// The mesh, the tree and the frame must outlive it.
  Tracer(const Mesh& mesh, const Bvh& bvh, const Frame& frame);

  /// Of the faces that seal.
  Surroundings lookAround(Vec3d point) const;

  /// By a face that seals.
  bool isBlocked(Vec3d from, Vec3d to) const;

  /// Whether a triangle of a kind that passes `counts` lies within `radius` of the point. The one
  /// at `likely`, which may be kNone, is tried first, and the one that is found is left there.
  bool isNear(Vec3d point, double radius, bool (*counts)(SurfaceKind),
              uint32_t* likely = nullptr) const;

  /// The colliding triangles within `radius` of the point.
  std::vector<uint32_t> trianglesNear(Vec3d point, double radius) const;

  /// Appends the colliding triangles that may reach into a box and, if the plane has a normal, may
  /// lie within `depth` of it. One may be listed more than once.
  void findTriangles(const Boundsd& box, const Planed& plane, double depth,
                     std::vector<uint32_t>& triangles) const;

 private:
  const Mesh& mesh_;
  const Frame& frame_;
  double rounding_;
  std::vector<format::Surface> sealingSurfaces_;  // the mesh's, with a layer only if they seal
  LevelData level_;
};

}  // namespace warren
