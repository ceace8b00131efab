// The structure as convex faces, each moved onto a plane that it shares with its like. Rounding
// leaves the triangles of one wall in slightly different planes, and each would cost a node.
#pragma once

#include <span>

#include "compiler/stages/detail/structure.hpp"
#include "warren/geometry/plane.hpp"

namespace warren {

/// What lies between two leaves. Where faces coincide, the earlier kind counts.
enum class Barrier : uint32_t {
  Opaque,
  Transparent,  ///< It stops air, but not sight.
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
  bool flipped;  ///< The face's front is the back of its plane.
  bool isTwoSided = false;
};

struct Faces {
  /// The doors' faces come first, in the doors' order.
  static uint32_t indexOfDoor(uint32_t door) { return door; }
  const Face& ofDoor(uint32_t door) const { return faces[indexOfDoor(door)]; }

  /// `face` may be kNone.
  uint32_t doorOf(uint32_t face) const { return face == kNone ? kNone : faces[face].door; }

  std::span<const Vec3d> cornersOf(const Face& face) const {
    return std::span(corners).subspan(face.corners.first, face.corners.count);
  }

  std::vector<Planed> planes;
  std::vector<Face> faces;
  std::vector<Vec3d> corners;
  /// Each triangle of the structure or of a door has a face. The others have kNone.
  std::vector<uint32_t> triangleFaces;
};

Faces makeFaces(const Geometry& geometry, const Structure& structure, ProgressShare progress = {});

}  // namespace warren
