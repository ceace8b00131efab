// A triangle stops a sweep only if the shape's core, smaller by the contact tolerance, would hit
// it. The core never touches the surface that the shape slides on, so the edges within that surface
// cannot catch it, and its first contact has the normal of the surface as a whole.
#include "runtime/collision/probe.hpp"

namespace warren {
namespace {

struct Meeting {
  double t;
  Vec3d point, normal;
};

/// Most impacts are within a face, where its plane tells all.
template <class Exact>
std::optional<Meeting> touchWithinFace(const Exact& shape, const Corners& triangle,
                                       const Vec3d& motion) {
  const Vec3d area = edgeCross(triangle);
  const Vec3d towards = area * std::copysign(1 / length(area), dot(area, triangle[0]));
  const Vec3d tip = furthestPoint(shape, towards);
  const double gap = dot(towards, triangle[0] - tip);
  const double t = gap / dot(towards, motion);
  const Vec3d point = tip + motion * t;
  if (!(gap >= 0 && t >= 0 && t <= 1 && isOver(triangle, area, point))) return {};
  return Meeting{t, point, -towards};
}

/// Backs up from the core's impact to where the whole shape first touches that triangle.
template <class Exact>
Meeting touchBefore(const Impact& impact, const Exact& shape, const Corners& triangle,
                    const Vec3d& motion, double tolerance) {
  if (const auto touch = touchWithinFace(shape, triangle, motion)) return *touch;
  const Vec3d normal = normalise(impact.normal);
  const double closing = -dot(normal, motion);
  const double margin =
      dot(normal, furthestPoint(shape, normal) - furthestPoint(grown(shape, -tolerance), normal));
  // Over so short a way the plane of contact stands for the triangle, except in a graze.
  double t = std::max(0.0, impact.t - margin / closing);
  if (closing * closing < 0.1 * dot(motion, motion) &&
      (t > 0 || separate(shape, triangle).depth < 0))
    t = firstImpact(shape, triangle, motion, impact.t).value_or(Impact{t, {}}).t;
  const Vec3d centre = motion * t;
  return {t, centre + contactPoint(grown(shape, tolerance), seenFrom(triangle, centre)), normal};
}

/// Takes the triangles that the kernels could not rule out. Most sweeps meet none, so nothing is
/// made ready for them beforehand.
class ExactSweep {
 public:
  ExactSweep(const PlacedBvh& tree, const Shape& shape, Vec3 from, Vec3 to, float tolerance)
      : tree_(tree), shape_(shape), from_(from), to_(to), tolerance_(tolerance) {}

  /// Returns the greatest t that is still of interest.
  WARREN_FLATTEN float consider(const PackedTriangle& triangle, float earliest) {
    const Probe probe(tree_, Vec3d(from_));
    if (probe.meets(triangle))
      withExactShape(shape_, [&](const auto& exact) {
        if (earliest > 0 || !findOverlap(probe, exact, triangle))
          findImpact(probe, exact, triangle);
      });
    return float(impact_.t);
  }

  bool hasHit() const { return found_ != Found::Nothing; }

  WARREN_NOINLINE WARREN_FLATTEN std::optional<SweepHit> hit() const {
    const Probe probe(tree_, Vec3d(from_));
    return withExactShape(shape_, [&](const auto& exact) -> std::optional<SweepHit> {
      if (found_ == Found::Overlap)
        return SweepHit{*contactWith(probe, exact, tolerance_, triangle_), 0, true};
      const Meeting meeting =
          touchBefore(impact_, exact, probe.see(triangle_), motion(), tolerance_);
      return SweepHit{
          {probe.describe(triangle_, meeting.point, meeting.normal), 0}, float(meeting.t), false};
    });
  }

 private:
  enum class Found { Nothing, Impact, Overlap };

  Vec3d motion() const { return Vec3d(to_) - Vec3d(from_); }

  bool findOverlap(const Probe& probe, const auto& exact, const PackedTriangle& triangle) {
    const Corners seen = probe.see(triangle);
    if (!(separate(grown(exact, -tolerance_), seen).depth > 0)) return false;
    if (const double depth = separate(exact, seen).depth;
        found_ != Found::Overlap || depth > depth_) {
      found_ = Found::Overlap;
      triangle_ = triangle;
      depth_ = depth;
      impact_.t = 0;
    }
    return true;
  }

  void findImpact(const Probe& probe, const auto& exact, const PackedTriangle& triangle) {
    if (found_ == Found::Overlap) return;
    const Corners seen = probe.see(triangle);
    // Neighbours that share the point of contact are many, and none is met sooner.
    if (found_ == Found::Impact && reachAlong(seen, impact_.normal) <= height_) return;
    if (const auto sooner = firstImpact(grown(exact, -tolerance_), seen, motion(), impact_.t)) {
      found_ = Found::Impact;
      triangle_ = triangle;
      impact_ = *sooner;
      height_ = reachAlong(seen, impact_.normal);
    }
  }

  const PlacedBvh& tree_;
  const Shape& shape_;
  Vec3 from_, to_;
  float tolerance_;
  Found found_ = Found::Nothing;
  PackedTriangle triangle_{};
  Impact impact_{1, {}};
  double height_ = 0;  // of the plane of that impact, along its normal
  double depth_ = 0;   // of the deepest overlap
};

/// `shape` must be thickened.
std::optional<SweepHit> sweepIn(const PlacedBvh& tree, const Shape& shape, Vec3 from, Vec3 to,
                                float tolerance) {
  ExactSweep search(tree, shape, from, to, tolerance);
  eachInSweep(tree, volumeOf(shape, from, to - from, tolerance),
              [&](const PackedTriangle& triangle, float earliest) {
                return search.consider(triangle, earliest);
              });
  if (!search.hasHit()) return {};
  return search.hit();
}

/// The deepest overlap comes first, and then the soonest impact.
WARREN_NOINLINE std::optional<SweepHit> sweepInAll(const Collider& collider, const Filter& filter,
                                                   const Shape& shape, Vec3 from, Vec3 to,
                                                   float tolerance) {
  auto rank = [](const SweepHit& hit) { return std::pair(-hit.depth, hit.t); };
  std::optional<SweepHit> first;
  forEachBvh(collider, filter, boundsOf(volumeOf(shape, from, to - from, 0)),
             [&](const PlacedBvh& tree) {
               const auto hit = sweepIn(tree, shape, from, to, tolerance);
               if (hit && (!first || rank(*hit) < rank(*first))) first = hit;
             });
  return first;
}

}  // namespace

float contactTolerance(Vec3 position) { return toleranceAt(position); }

WARREN_FLATTEN std::optional<SweepHit> sweep(const Collider& collider, const Shape& shape,
                                             Vec3 from, Vec3 to, const Filter& filter) {
  if (!isInRange(from) || !isInRange(to) || !isUsable(shape)) return {};
  const float tolerance = toleranceAt(from);
  const Shape thick = thickened(shape, tolerance);
  const PlacedBvh wholeLevel(collider, filter);
  if (wholeLevel.hasMovedParts()) return sweepInAll(collider, filter, thick, from, to, tolerance);
  return sweepIn(wholeLevel, thick, from, to, tolerance);
}

}  // namespace warren
