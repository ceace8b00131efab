#include "runtime/character/body.hpp"

#include <cassert>

#include "runtime/collision/probe.hpp"
#include "runtime/collision/rays.hpp"

namespace warren {
namespace {

/// The cosine by its Taylor series. Libraries differ in the last bit of theirs, and a replay must
/// not.
double cosineOfDegrees(double degrees) {
  const double angle = std::min(degrees, 90.0) * (3.141592653589793 / 180);
  double sum = 1;
  for (int n = 16; n > 0; n -= 2) sum = 1 - sum * angle * angle / (n * (n - 1));
  return sum;
}

/// The tangent plane at the nearest contact so far. A triangle that lies behind it is no nearer and
/// is met no sooner, so this spares most of the triangles round a contact their exact test.
struct ContactPlane {
  void set(Vec3d outward, const Corners& triangle) {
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
    if (contactPlane.hides(triangle)) return false;
    if (mayTouch) {
      const Separation way = separate(capsule, triangle);
      const double closing = -dot(way.normal, motion);
      if (way.depth > -kGraze) {
        if (way.depth < tolerance) contactPlane.set(way.normal, triangle);
        const bool movesIntoIt = closing > kGraze * (1 + length(motion));
        return movesIntoIt && accept({0, way.normal});
      }
      // Even at its first rate of closing, it would not get there before the soonest impact.
      if (way.depth + closing * soonest.t < 0) return false;
    }
    const auto impact = firstImpact(grown(capsule, -kGraze), triangle, motion, soonest.t);
    if (!impact) return false;
    const Vec3d normal = normalise(impact->normal);
    contactPlane.set(normal, triangle);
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
  ContactPlane contactPlane{};
};

/// The volume that a capsule sweeps, with room for the rounding of `from` to floats.
SweptVolume volumeOf(const Capsule& capsule, Vec3d from, Vec3d motion) {
  const Vec3 rounded(from);
  return {rounded, Vec3(motion), Vec3(capsule.halfSegment),
          float(capsule.radius) + toleranceAt(rounded) / 2, false};
}

BodyContact describe(const Probe& probe, const Capsule& capsule, const PackedTriangle& triangle,
                     Vec3d travel, Vec3d normal, uint32_t collider) {
  const Corners seen = seenFrom(probe.see(triangle), travel);
  const Vec3d face = normalise(edgeCross(seen));
  const format::Surface& surface = probe.tree.level.surfaces[triangle.surface()];
  return {probe.position + travel + contactPoint(capsule, seen),
          normal,
          dot(face, normal) < 0 ? -face : face,
          collider,
          triangle.number(),
          surface.object,
          surface.material,
          format::partOf(surface)};
}

BodyContact contactWith(const NearbyBody& other, Vec3d point, Vec3d normal, Vec3d face) {
  return {point, normal, face, kNone, kNone, kNone, kNone, kNone, other.index};
}

/// Where a capsule that sets out from `from` meets one of the game's bodies, if that is sooner than
/// the impact that the search has. It then has this one.
std::optional<Obstacle> meetSooner(ImpactSearch& search, const NearbyBody& other, Vec3d from) {
  ImpactSearch own{grown(search.capsule, other.radius), search.motion, search.tolerance,
                   search.soonest};
  const Corners* met = nullptr;
  for (const Corners& triangle : other.triangles())
    if (own.offer(triangle, true)) met = &triangle;
  if (met == nullptr) return {};
  search.soonest = own.soonest;

  const auto [t, normal] = own.soonest;
  const Vec3d travel = search.motion * t;
  const Vec3d point = contactPoint(own.capsule, seenFrom(*met, travel)) + normal * other.radius;
  Vec3d face = normalise(edgeCross(*met));
  if (face == Vec3d{}) face = normal;
  return Obstacle{
      contactWith(other, from + travel + point, normal, dot(face, normal) < 0 ? -face : face), t};
}

/// One of the trees round a body.
struct NearbyTree {
  bool counts(uint32_t part) const { return leftOut == kNone || part != leftOut; }
  bool counts(const PackedTriangle& triangle) const {
    return passes(placed.bvh, placed.filter, triangle) &&
           counts(format::partOf(placed.bvh.surfaces[triangle.surface()]));
  }

  const PlacedBvh& placed;
  uint32_t collider;
  uint32_t leftOut;  // a part that is taken to be elsewhere, or kNone
};

}  // namespace

CharacterBody::CharacterBody(std::span<const Collider> colliders, const Character& character,
                             const Filter& filter, Crowd crowd, Vec3 position)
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
      filter_(filter),
      crowd_(crowd) {}

void CharacterBody::replace(Carrier carrier, const std::optional<Mat4>& placement) {
  replaced_ = carrier;
  replacement_ = placement;
}

/// Calls `visit(tree)` with a NearbyTree for each tree that may reach into a box.
template <class Visitor>
void CharacterBody::forEachTree(const Bounds& box, const Visitor& visit) const {
  for (uint32_t index = 0; index < colliders_.size(); ++index) {
    const Collider& collider = colliders_[index];
    const uint32_t leftOut = index == replaced_.collider ? replaced_.part : kNone;
    auto visitTree = [&](const PlacedBvh& tree) { visit(NearbyTree{tree, index, leftOut}); };
    if (index != replaced_.collider || leftOut != kNone) {
      forEachBvh(collider, filter_, box, visitTree);
    } else if (replacement_) {
      Collider moved = collider;
      moved.placement = replacement_;
      forEachBvh(moved, filter_, box, visitTree);
    }
    if (leftOut != kNone && replacement_) {
      const PlacedBvh part({collider, filter_}, leftOut, poseInWorld(collider, *replacement_));
      visit(NearbyTree{part, index, kNone});
    }
  }
}

std::optional<Obstacle> CharacterBody::sweep(double reach, Vec3d from, Vec3d motion) const {
  ImpactSearch search{{kUp * halfSegment, reach}, motion, tolerance};
  std::optional<Obstacle> first;
  const SweptVolume volume = volumeOf(search.capsule, from, motion);
  forEachTree(boundsOf(volume), [&](const NearbyTree& tree) {
    const Probe probe(tree.placed, from);
    std::optional<PackedTriangle> met;
    auto consider = [&](const PackedTriangle& triangle, float earliest) {
      if (tree.counts(triangle) && search.offer(probe.see(triangle), earliest == 0)) met = triangle;
      return float(search.soonest.t);
    };
    eachInSweep(tree.placed, volume, consider);
    const auto [t, normal] = search.soonest;
    assert(t >= 0 && t <= 1);
    if (met) first = {describe(probe, search.capsule, *met, motion * t, normal, tree.collider), t};
  });
  crowd_.forEachNear(boundsOf(volume), from, [&](const NearbyBody& other) {
    if (const auto sooner = meetSooner(search, other, from)) first = sooner;
  });
  return first;
}

std::optional<Obstacle> CharacterBody::cast(Vec3d from, Vec3d motion) const {
  return sweep(radius + skin, from, motion);
}

std::optional<BodyContact> CharacterBody::feel(Vec3d position, Vec3d direction) const {
  return sweep(radius + fullSkin + tolerance / 2, position, direction * (tolerance / 2));
}

Clearance CharacterBody::clearanceAt(Vec3d position) const {
  const Capsule bare{kUp * halfSegment, radius};
  Clearance least{fullSkin, {}};
  ContactPlane contactPlane;
  const SweptVolume volume = volumeOf(grown(bare, fullSkin), position, {});
  forEachTree(boundsOf(volume), [&](const NearbyTree& tree) {
    const Probe probe(tree.placed, position);
    auto consider = [&](const PackedTriangle& triangle, float /*earliest*/) {
      const Corners seen = probe.see(triangle);
      if (!tree.counts(triangle) || contactPlane.hides(seen)) return 0.0F;
      const Separation way = separate(bare, seen);
      if (-way.depth < least.distance) {
        least = {-way.depth, way.normal};
        contactPlane.set(way.normal, seen);
      }
      return 0.0F;
    };
    eachInSweep(tree.placed, volume, consider);
  });
  crowd_.forEachNear(boundsOf(volume), position, [&](const NearbyBody& other) {
    if (const Separation way = other.separate(bare); - way.depth < least.distance)
      least = {-way.depth, way.normal};
  });
  return least;
}

std::optional<BodyContact> CharacterBody::castRay(Vec3d from, Vec3d to) const {
  const Vec3 start(from);
  const Vec3 end(to);
  Bounds box{start, start};
  box.add(end);
  std::optional<RayHit> first;
  uint32_t collider = kNone;
  forEachTree(box, [&](const NearbyTree& tree) {
    eachHit(tree.placed, start, end, Sides::Both, [&](const RayHit& hit) {
      // Triangles' numbers settle a tie only within one collider.
      const bool isFirst =
          !first || (tree.collider == collider ? isBefore(hit, *first) : hit.t < first->t);
      if (isFirst && tree.counts(hit.part)) {
        first = hit;
        collider = tree.collider;
      }
      return first ? first->t : 1;
    });
  });

  double soonest = first ? first->t : 1;
  std::optional<BodyContact> onBody;
  crowd_.forEachNear(box, from, [&](const NearbyBody& other) {
    const auto hit = other.castRay(to - from);
    if (!hit || hit->t >= soonest) return;
    soonest = hit->t;
    onBody = contactWith(other, pointAlong(from, to, hit->t), hit->normal, hit->normal);
  });
  if (onBody || !first) return onBody;
  const Vec3d normal(first->normal);
  return BodyContact{Vec3d(first->point), normal,        normal,          collider,
                     first->triangle,     first->object, first->material, first->part};
}

}  // namespace warren
