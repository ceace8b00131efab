#include "runtime/character/body.hpp"

#include "runtime/collision/probe.hpp"

namespace warren {
namespace {

// Libraries differ in the last bit of their cosines, and a replay must not.
double cosineOfDegrees(double degrees) {
  const double angle = std::min(degrees, 90.0) * (3.141592653589793 / 180);
  double sum = 1;
  for (int n = 16; n > 0; n -= 2) sum = 1 - sum * angle * angle / (n * (n - 1));
  return sum;
}

/// Of the many triangles near a contact, most lie behind the tangent plane of the one that is met.
/// None of those is nearer, or is met sooner.
struct Shield {
  void raise(Vec3d outward, const Corners& triangle) {
    normal = outward;
    height = reachAlong(triangle, outward) + kGraze / 2;
  }
  bool hides(const Corners& triangle) const { return reachAlong(triangle, normal) <= height; }

  Vec3d normal;
  double height = -1;
};

/// Finds the soonest impact of a capsule among the triangles that it is offered.
///
/// The distance to a triangle is convex along a line. So a capsule that touches it and does not
/// close in at first never does, and one that backs up along the tangent is clear of it.
struct ImpactSearch {
  /// Whether this triangle is now the one that is met. Among those met at once, that is the one
  /// which most opposes the motion.
  bool offer(const Corners& triangle, bool mayTouch) {
    if (shield.hides(triangle)) return false;
    if (mayTouch) {
      const Separation way = separate(capsule, triangle);
      const double closing = -dot(way.normal, motion);
      if (way.depth > -kGraze) {
        if (way.depth < tolerance) shield.raise(way.normal, triangle);
        return closing > kGraze * (1 + length(motion)) && accept({0, way.normal});
      }
      if (way.depth + closing * soonest.t < 0) return false;
    }
    const auto impact = firstImpact(grown(capsule, -kGraze), triangle, motion, soonest.t);
    if (!impact) return false;
    const Vec3d normal = normalise(impact->normal);
    shield.raise(normal, triangle);
    return accept({std::max(0.0, impact->t + kGraze / dot(normal, motion)), normal});
  }

  bool accept(const Impact& impact) {
    auto rank = [&](const Impact& each) { return std::pair(each.t, dot(each.normal, motion)); };
    if (!(rank(impact) < rank(soonest))) return false;
    soonest = impact;
    return true;
  }

  Capsule capsule;
  Vec3d motion;
  double tolerance;
  Impact soonest{1, {}};
  Shield shield{};
};

/// With room for the rounding of `from` to floats.
SweptVolume volumeOf(const Capsule& capsule, Vec3d from, Vec3d motion) {
  const Vec3 rounded(from);
  return {rounded, Vec3(motion), Vec3(capsule.halfSegment),
          float(capsule.radius) + toleranceAt(rounded) / 2, false};
}

Touch describe(const Probe& probe, const Capsule& capsule, const PackedTriangle& triangle,
               Vec3d travel, Vec3d normal, uint32_t collider) {
  const Corners seen = seenFrom(probe.see(triangle), travel);
  const Vec3d face = normalise(edgeCross(seen));
  const format::Surface& surface = probe.level.surfaces[triangle.surface()];
  return {probe.position + travel + contactPoint(capsule, seen),
          normal,
          dot(face, normal) < 0 ? -face : face,
          collider,
          triangle.number(),
          surface.object,
          surface.material};
}

}  // namespace

Body::Body(std::span<const Collider> colliders, const Character& character, const Filter& filter,
           Vec3 position)
    : tolerance(contactTolerance(position)),
      radius(std::max<double>(character.radius, 2 * tolerance)),
      halfSegment(character.halfSegment),
      stepHeight(character.stepHeight),
      // The margin keeps a slope built at exactly the limit walkable after rounding.
      slopeCosine(std::max(cosineOfDegrees(character.slopeLimitDegrees) - 1e-4, 0.01)),
      slopeSine(std::sqrt(1 - slopeCosine * slopeCosine)),
      fullSkin(std::max<double>(character.skin, 2 * tolerance)),
      skin(fullSkin),
      colliders_(colliders),
      filter_(filter) {}

void Body::replace(uint32_t index, const std::optional<Collider>& collider) {
  replaced_ = index;
  replacement_ = collider;
}

template <class Visitor>
void Body::forEachCollider(const Visitor& visit) const {
  for (uint32_t index = 0; index < colliders_.size(); ++index)
    if (index != replaced_)
      visit(colliders_[index], index);
    else if (replacement_)
      visit(*replacement_, index);
}

std::optional<Obstacle> Body::sweep(double reach, Vec3d from, Vec3d motion) const {
  ImpactSearch search{{kUp * halfSegment, reach}, motion, tolerance};
  std::optional<Obstacle> first;
  forEachCollider([&](const Collider& collider, uint32_t index) {
    const Probe probe(collider, from, filter_);
    std::optional<PackedTriangle> met;
    auto consider = [&](const PackedTriangle& triangle, float earliest) {
      if (probe.meets(triangle) && search.offer(probe.see(triangle), earliest == 0)) met = triangle;
      return float(search.soonest.t);
    };
    eachInSweep(collider, volumeOf(search.capsule, from, motion), consider);
    const auto [t, normal] = search.soonest;
    if (met) first = {describe(probe, search.capsule, *met, motion * t, normal, index), t};
  });
  return first;
}

std::optional<Obstacle> Body::cast(Vec3d from, Vec3d motion) const {
  return sweep(radius + skin, from, motion);
}

std::optional<Touch> Body::feel(Vec3d position, Vec3d direction) const {
  return sweep(radius + fullSkin + tolerance / 2, position, direction * (tolerance / 2));
}

Clearance Body::clearanceAt(Vec3d position) const {
  const Capsule bare{kUp * halfSegment, radius};
  Clearance least{fullSkin, {}};
  Shield shield;
  forEachCollider([&](const Collider& collider, uint32_t /*index*/) {
    const Probe probe(collider, position, filter_);
    auto consider = [&](const PackedTriangle& triangle, float /*earliest*/) {
      const Corners seen = probe.see(triangle);
      if (!probe.meets(triangle) || shield.hides(seen)) return 0.0F;
      if (const Separation way = separate(bare, seen); - way.depth < least.gap) {
        least = {-way.depth, way.normal};
        shield.raise(way.normal, seen);
      }
      return 0.0F;
    };
    eachInSweep(collider, volumeOf(grown(bare, fullSkin), position, {}), consider);
  });
  return least;
}

std::optional<Touch> Body::castRay(Vec3d from, Vec3d to) const {
  std::optional<Touch> first;
  float soonest = 2;
  forEachCollider([&](const Collider& collider, uint32_t index) {
    const auto hit = warren::castRay(collider, Vec3(from), Vec3(to), filter_);
    if (!hit || hit->t >= soonest) return;
    soonest = hit->t;
    const Vec3d normal(hit->normal);
    first = {Vec3d(hit->point), normal, normal, index, hit->triangle, hit->object, hit->material};
  });
  return first;
}

}  // namespace warren
