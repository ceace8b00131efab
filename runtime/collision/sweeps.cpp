// A triangle stops a sweep only if the shape's core, smaller by the contact tolerance, would hit
// it. The core never touches the surface that the shape slides on, so the edges within that surface
// cannot catch it, and its first contact has the normal of the surface as a whole.
#include "runtime/collision/probe.hpp"

namespace warren {
namespace {

Corners seenFrom(const Corners& triangle, const Vec3d& centre) {
  return {triangle[0] - centre, triangle[1] - centre, triangle[2] - centre};
}

struct Touch {
  double t;
  Vec3d point, normal;
};

/// Most impacts are within a face, where its plane tells all.
template <class Exact>
std::optional<Touch> touchWithinFace(const Exact& shape, const Corners& triangle,
                                     const Vec3d& motion) {
  const Vec3d area = edgeCross(triangle);
  const Vec3d towards = area * std::copysign(1 / length(area), dot(area, triangle[0]));
  const Vec3d tip = furthestPoint(shape, towards);
  const double gap = dot(towards, triangle[0] - tip);
  const double t = gap / dot(towards, motion);
  const Vec3d point = tip + motion * t;
  if (!(gap >= 0 && t >= 0 && t <= 1 && isOver(triangle, area, point))) return {};
  return Touch{t, point, -towards};
}

/// Backs up from the core's impact to where the whole shape first touches that triangle.
template <class Exact>
Touch touchBefore(const Impact& impact, const Exact& shape, const Corners& triangle,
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

template <class Exact>
std::optional<SweepHit> sweepExact(const Probe& probe, const Exact& shape, const Vec3d& motion,
                                   const Filter& filter) {
  const Exact core = grown(shape, -probe.tolerance);
  std::optional<Contact> deepest;
  std::optional<PackedTriangle> first;
  Impact impact{1, {}};
  double height = 0;  // of the plane of that impact, along its normal
  auto consider = [&](const PackedTriangle& triangle, float earliest) {
    if (const auto contact = earliest > 0 ? std::nullopt : contactWith(probe, shape, triangle)) {
      if (!deepest || contact->depth > deepest->depth) deepest = contact;
      impact.t = 0;
      return;
    }
    const Corners seen = probe.see(triangle);
    // Neighbours that share the point of contact are many, and none is met sooner.
    if (first && reachAlong(seen, impact.normal) <= height) return;
    if (const auto sooner = firstImpact(core, seen, motion, impact.t)) {
      first = triangle;
      impact = *sooner;
      height = reachAlong(seen, impact.normal);
    }
  };
  probe.level.kernels->eachInSweep(probe.level, probe.enclose(core, motion),
                                   [&](const PackedTriangle& triangle, float earliest) {
                                     if (passes(probe.level, filter, triangle))
                                       consider(triangle, earliest);
                                     return float(impact.t);
                                   });
  if (deepest) return SweepHit{*deepest, 0, true};
  if (!first) return {};
  const Touch touch = touchBefore(impact, shape, probe.see(*first), motion, probe.tolerance);
  return SweepHit{{probe.describe(*first, touch.point, touch.normal), 0}, float(touch.t), false};
}

}  // namespace

float contactTolerance(Vec3 position) {
  constexpr uint32_t kExponentBits = 0x7f800000;
  const Vec3 size = absolute(position);
  const auto powerOfTwo = std::bit_cast<float>(
      std::bit_cast<uint32_t>(std::max({size.x, size.y, size.z})) & kExponentBits);
  return std::max(1e-4F, 2 * std::numeric_limits<float>::epsilon() * powerOfTwo);
}

WARREN_FLATTEN std::optional<SweepHit> sweep(const Collider& collider, const Shape& shape,
                                             Vec3 from, Vec3 to, const Filter& filter) {
  if (!isInRange(to)) return {};
  const Probe probe(collider, from);
  return withExactShape(probe, shape, [&](const auto& exact) {
    return sweepExact(probe, exact, Vec3d(to) - Vec3d(from), filter);
  });
}

}  // namespace warren
