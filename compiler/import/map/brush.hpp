// Brushes as solids, and the surface of their union. This is the constructive solid geometry of
// Quake's qbsp. Lengths are in the map's units.
#pragma once

#include <compare>
#include <vector>

#include "compiler/import/map/entity.hpp"
#include "compiler/support/polygon.hpp"
#include "warren/result.hpp"

namespace warren::map {

/// A point this near a plane is on it. Less, and the rounding in an editor's output leaves slivers
/// between brushes that were meant to touch. More, and the cracks that it leaves could be seen.
inline constexpr double kThickness = 1.0 / 1024;

/// No brush reaches this far from the origin, so one that does is open on that side.
inline constexpr double kReach = 1 << 20;

/// Of two faces in one place that face the same way, the one of higher rank is kept. The members
/// are compared in order.
struct FaceRank {
  bool isOfWall = false;
  bool isOfWorld = false;
  Traits liquid = 0;
  bool isUnskipped = false;
  double chopOrder = 0;
  size_t order = 0;  ///< No two faces have the same order.

  friend auto operator<=>(const FaceRank&, const FaceRank&) = default;
};

struct BrushFace {
  const BrushSide* side;
  Polygon polygon;
  FaceRank rank{};
};

/// A brush as a closed, convex mesh.
struct Polyhedron {
  std::vector<BrushFace> faces;
  Boundsd bounds;
};

/// Sides that repeat another, have no plane or miss the solid give no face. It is an error if the
/// rest enclose nothing. The brush must outlive the solid.
Result<Polyhedron> solidOf(const Brush& brush);

/// The convex pieces of a face that are neither inside any of the solids nor pressed against one.
std::vector<Polygon> exposedPieces(const BrushFace& face,
                                   std::span<const Polyhedron* const> solids);

}  // namespace warren::map
