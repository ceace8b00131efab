// The faces that shape space, each moved onto a plane that it shares with its like.
#pragma once

#include <span>

#include "compiler/stages/space/frame.hpp"
#include "compiler/support/tolerances.hpp"
#include "warren/geometry/plane.hpp"

namespace warren {

/// What lies between two leaves. Where faces coincide, the earlier kind counts.
enum class Barrier : uint8_t {
  Opaque,
  Transparent,  // seals, but hides nothing
  Door,
  None,
};

/// A convex polygon, made of one or more triangles.
struct Face {
  format::Slice corners;
  uint32_t plane;
  uint32_t door = kNone;
  float area;
  Barrier barrier;
  bool flipped;  // its front is the plane's back
};

/// In frame coordinates.
struct Faces {
  std::vector<Planed> planes;
  std::vector<Face> faces;  // one for each door first, in the doors' order
  std::vector<Vec3d> corners;
  std::vector<uint32_t> triangleFaces;  // kNone for a triangle that shapes nothing

  std::span<const Vec3d> cornersOf(const Face& face) const {
    return std::span(corners).subspan(face.corners.first, face.corners.count);
  }
};

Faces makeFaces(const Mesh& mesh, const Frame& frame, const Tolerances& tolerances);

}  // namespace warren
