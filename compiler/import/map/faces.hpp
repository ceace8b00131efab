// A map's faces, on their way from its shapes to a Model. Lengths are in the map's units.
#pragma once

#include "common/surface_kinds.hpp"
#include "compiler/import/map/entity.hpp"
#include "compiler/import/rules.hpp"
#include "compiler/support/polygon.hpp"

namespace warren::map {

/// What some faces of one entity have in common. They become one mesh of the model.
struct Batch {
  uint32_t node = 0;
  Finish finish{};
  Attributes implied{};
  Resolution resolved{};  ///< What the keys and the rules make of `implied`.
  bool isVolume = false;  ///< The faces enclose a liquid.
  double opacity = 1;     ///< What the entity's keys ask for.
  /// Faces that meet at an angle with a greater cosine are shaded as one curve.
  double smoothingCosine = 1;
  /// Where the faces are in the map's glTF, if it has them.
  uint32_t material = kNone, primitive = kNone;

  SurfaceKind kind() const { return isVolume ? SurfaceKind::Volume : *resolved.attributes.kind; }
  bool isShown() const { return isDrawn(kind() == SurfaceKind::Door ? *implied.kind : kind()); }
};

/// How a face stands to the hull, which is the walls of the world.
enum class HullRelation {
  OfHull,
  CutByHull,  ///< The face stands still, and ends where it enters a wall.
  Free,
};

/// A convex polygon.
struct Face {
  boost::container::small_vector<Corner, 4> corners;
  Vec3d normal;
  uint32_t batch = 0;
  HullRelation hull = HullRelation::Free;
};

struct MapFaces {
  Model model;  ///< It has the nodes and the diagnostics, and as yet no meshes.
  std::vector<Batch> batches;
  std::vector<Face> faces;
  Mat4d toMetres;  ///< From the map's units and axes, before the setting `scale`.
};

}  // namespace warren::map
