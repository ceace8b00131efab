#include "compiler/import/map/brush.hpp"

#include <algorithm>

namespace warren::map {
namespace {

/// This step is far above the error of clipping a huge polygon, and far below kThickness. Rounding
/// to it gives whole numbers back, so that neighbouring faces share their corners exactly.
constexpr double kCornerGrid = 1.0 / 65536;

/// The cosine of the angle, just under a degree, within which two planes may turn out to be the
/// same.
constexpr double kNearlyParallel = 0.9999;

/// The part of `polygon`, a piece of `face`, that is within all of `bounding`. The convex pieces
/// that are cut off on the way are added to `outside`, unless that is null.
Polygon partWithin(Polygon polygon, const BrushFace& face, std::span<const BrushFace> bounding,
                   std::vector<Polygon>* outside) {
  // Whether a polygon lies in a plane is judged last, when it is no larger than their overlap.
  for (const bool wantsParallel : {false, true}) {
    for (const BrushFace& bound : bounding) {
      const Planed& plane = bound.side->plane;
      const double cosine = dot(plane.normal, face.side->plane.normal);
      if (&bound == &face || (std::abs(cosine) > kNearlyParallel) != wantsParallel) continue;
      const Side side = classifyFace(polygon, plane, kThickness);
      const bool liesOnTop = side == Side::On && cosine > 0 && face.rank > bound.rank;
      if (side == Side::Front || liesOnTop) return {};
      if (side != Side::Spanning) continue;
      Polygon front, back;
      split(polygon, plane, kThickness, front, back);
      if (outside != nullptr) outside->push_back(std::move(front));
      polygon = std::move(back);
    }
  }
  return polygon;
}

Error malformed(const char* cause) { return {ErrorCode::BadInput, cause}; }

void roundCorners(Polygon& polygon) {
  for (Vec3d& corner : polygon)
    for (int axis = 0; axis < 3; ++axis)
      corner[axis] = std::round(corner[axis] / kCornerGrid) * kCornerGrid;
}

/// A piece of a face, and the solids that have yet to be taken from it.
struct PendingPiece {
  PendingPiece(Polygon piece, std::span<const Polyhedron* const> candidates)
      : polygon(std::move(piece)) {
    const Boundsd reach = boundsOf(polygon).grown(kThickness);
    for (const Polyhedron* solid : candidates)
      if (reach.overlaps(solid->bounds)) solids.push_back(solid);
  }

  /// Puts the solids nearest the middle of them all first. Cutting by one of those shares the rest
  /// evenly among the pieces, so n crates on a floor take n log n steps.
  void sortFromMiddle() {
    Vec3d middle;
    for (const Polyhedron* solid : solids) middle += solid->bounds.centre() / double(solids.size());
    std::ranges::stable_sort(solids, {}, [&](const Polyhedron* solid) {
      const Vec3d away = solid->bounds.centre() - middle;
      return dot(away, away);
    });
  }

  Polygon polygon;
  std::vector<const Polyhedron*> solids;
};

}  // namespace

// Each face is what the other sides leave of a huge polygon in its plane.
Result<Polyhedron> solidOf(const Brush& brush) {
  const Boundsd world = Boundsd{{}, {}}.grown(kReach);
  Polyhedron solid;
  solid.faces.reserve(brush.sides.size());
  for (const BrushSide& side : brush.sides) {
    if (!(std::abs(side.plane.offset) < kReach))
      return malformed("it lies too far from the origin");
    if (side.hasPlane()) solid.faces.push_back({&side, {}, {.order = solid.faces.size()}});
  }

  for (BrushFace& face : solid.faces) {
    const auto huge = hugePortal(face.side->plane, world);
    face.polygon = partWithin({huge.begin(), huge.end()}, face, solid.faces, nullptr);
    roundCorners(face.polygon);
    for (const Vec3d corner : face.polygon) {
      if (!world.contains(corner)) return malformed("its sides do not close it");
      solid.bounds.add(corner);
    }
  }
  std::erase_if(solid.faces, [](const BrushFace& face) { return face.polygon.empty(); });
  if (solid.faces.size() < 4) return malformed("its sides enclose no volume");
  return solid;
}

std::vector<Polygon> exposedPieces(const BrushFace& face,
                                   std::span<const Polyhedron* const> solids) {
  constexpr size_t kManySolids = 32;
  std::vector<Polygon> pieces;
  std::vector<Polygon> outside;
  std::vector<PendingPiece> pending = {{face.polygon, solids}};
  while (!pending.empty()) {
    PendingPiece piece = std::move(pending.back());
    pending.pop_back();
    if (piece.solids.size() > kManySolids) piece.sortFromMiddle();
    // A solid's planes may cut a piece that the solid itself misses. That one stays whole.
    const auto cutter = std::ranges::find_if(piece.solids, [&](const Polyhedron* solid) {
      outside.clear();
      return !partWithin(piece.polygon, face, solid->faces, &outside).empty();
    });
    if (cutter == piece.solids.end()) {
      roundCorners(pieces.emplace_back(std::move(piece.polygon)));
      continue;
    }
    for (; !outside.empty(); outside.pop_back())
      pending.emplace_back(std::move(outside.back()), std::span(cutter + 1, piece.solids.end()));
  }
  return pieces;
}

}  // namespace warren::map
