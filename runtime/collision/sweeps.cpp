// A triangle stops a sweep only if the shape's core, smaller by the contact tolerance, would hit
// it. The core never touches the surface that the shape slides on, so the edges within that surface
// cannot catch it, and its first contact has the normal of the surface as a whole.
#include "runtime/collision/probe.hpp"

namespace warren {
namespace {

Corners seenFrom(Corners triangle, Vec3d centre) {
  for (Vec3d& corner : triangle) corner -= centre;
  return triangle;
}

/// Backs up from the core's impact to where the whole shape first touches that triangle.
template <class Exact>
SweepHit describeImpact(const Probe& probe, const Exact& shape, Vec3d motion,
                        PackedTriangle triangle, double coreTime) {
  const Corners seen = probe.see(triangle);
  const Vec3d normal =
      separate(grown(shape, -probe.tolerance), seenFrom(seen, motion * coreTime)).normal;
  // The triangle lies behind the plane of contact, so a shape well before that plane is clear of
  // it.
  const bool touchedAtStart =
      -dot(normal, motion) * coreTime <= 2 * probe.tolerance && separate(shape, seen).depth >= 0;
  const double t = touchedAtStart ? 0 : timeOfImpact(shape, seen, motion, coreTime).value_or(0);
  const Vec3d centre = motion * t;
  const Vec3d point = centre + contactPoint(grown(shape, probe.tolerance), seenFrom(seen, centre));
  return {{probe.describe(triangle, point, normal), 0}, float(t), false};
}

template <class Exact>
std::optional<SweepHit> sweepExact(const Probe& probe, const Exact& shape, Vec3d motion,
                                   const Filter& filter) {
  const Exact core = grown(shape, -probe.tolerance);
  std::optional<Contact> deepest;
  std::optional<PackedTriangle> first;
  double limit = 1;
  probe.level.kernels->eachInSweep(
      probe.level, probe.enclose(shape, motion), [&](PackedTriangle triangle, float earliest) {
        if (!passes(probe.level, filter, triangle)) return float(limit);
        if (const auto contact =
                earliest > 0 ? std::nullopt : contactWith(probe, shape, triangle)) {
          if (!deepest || contact->depth > deepest->depth) deepest = contact;
          limit = 0;
        } else if (const auto t = timeOfImpact(core, probe.see(triangle), motion, limit)) {
          first = triangle;
          limit = *t;
        }
        return float(limit);
      });
  if (deepest) return SweepHit{*deepest, 0, true};
  if (!first) return {};
  return describeImpact(probe, shape, motion, *first, limit);
}

}  // namespace

float contactTolerance(Vec3 position) {
  constexpr uint32_t kExponentBits = 0x7f800000;
  const Vec3 size = absolute(position);
  const auto powerOfTwo = std::bit_cast<float>(
      std::bit_cast<uint32_t>(std::max({size.x, size.y, size.z})) & kExponentBits);
  return std::max(1e-4F, 2 * std::numeric_limits<float>::epsilon() * powerOfTwo);
}

std::optional<SweepHit> sweep(const Collider& collider, const Shape& shape, Vec3 from, Vec3 to,
                              const Filter& filter) {
  if (!isInRange(to)) return {};
  const Probe probe(collider, from);
  return withExactShape(probe, shape, [&](const auto& exact) {
    return sweepExact(probe, exact, Vec3d(to) - Vec3d(from), filter);
  });
}

}  // namespace warren
