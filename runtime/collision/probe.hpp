// A shape at a place, ready to be held against a collider's triangles.
#pragma once

#include "common/exact.hpp"
#include "runtime/collision/placed_bvh.hpp"
#include "runtime/collision/query.hpp"

namespace warren {

/// A box's sides move by this share of a margin, so that its corners move by no more than all of
/// it.
inline constexpr float kSideShare = 0.57F;

inline Capsule grown(Capsule capsule, double margin) {
  return {capsule.halfSegment, capsule.radius + margin};
}

inline Box grown(Box box, double margin) {
  const double step = margin * kSideShare;
  return {box.half + Vec3d{step, step, step}};
}

/// This is contactTolerance(), in a form that the queries can inline.
inline float toleranceAt(Vec3 position) {
  constexpr uint32_t kExponentBits = 0x7f800000;
  const auto powerOfTwo = std::bit_cast<float>(largestBitsOf(position) & kExponentBits);
  return std::max(1e-4F, 2 * std::numeric_limits<float>::epsilon() * powerOfTwo);
}

/// Whether a shape's sizes are in range and not negative.
inline bool isUsable(const Shape& shape) {
  const float least = shape.kind == Shape::Kind::Box
                          ? std::min({shape.half.x, shape.half.y, shape.half.z})
                          : shape.radius;
  return isInRange(shape.half) && least >= 0 && least <= kMaxCoordinate;
}

/// The shape that a query takes it for: none of its sizes is under twice the tolerance.
inline Shape thickened(const Shape& shape, float tolerance) {
  const float least = 2 * tolerance;
  const auto [x, y, z] = shape.half;
  if (shape.kind == Shape::Kind::Box)
    return Shape::box({std::max(x, least), std::max(y, least), std::max(z, least)});
  return Shape::capsule(std::max(shape.radius, least),
                        shape.kind == Shape::Kind::Capsule ? shape.half : Vec3{});
}

/// Returns `query(exact)` for a thickened shape's exact form.
template <class Query>
auto withExactShape(const Shape& shape, Query query) {
  if (shape.kind == Shape::Kind::Box) return query(Box{Vec3d(shape.half)});
  return query(Capsule{Vec3d(shape.half), shape.radius});
}

/// A thickened shape on its way, less a margin, as the kernels want it.
inline SweptVolume volumeOf(const Shape& shape, Vec3 from, Vec3 motion, float margin) {
  const float step = margin * kSideShare;
  if (shape.kind == Shape::Kind::Box)
    return {from, motion, shape.half - Vec3{step, step, step}, 0, true};
  return {from, motion, shape.half, shape.radius - margin, false};
}

/// A swept volume in the space of a placed level, grown by what rounding loses on the way there. It
/// fails if that is out of range.
inline std::optional<SweptVolume> volumeIn(const Pose& pose, const SweptVolume& volume) {
  auto turn = [&](Vec3 v) { return Vec3(pose.directionToLevel(Vec3d(v))); };
  const Vec3 from(pose.pointToLevel(Vec3d(volume.from)));
  if (!isInRange(from)) return {};
  const auto [x, y, z] = volume.half;
  const Vec3 half = volume.isBox ? absolute(turn({x, 0, 0})) + absolute(turn({0, y, 0})) +
                                       absolute(turn({0, 0, z}))
                                 : turn(volume.half);
  return SweptVolume{from, turn(volume.motion), half,
                     pose.lengthToLevel(volume.radius) + toleranceAt(from), volume.isBox};
}

/// Offers `take` each triangle that a volume in the world may meet, as Kernels::eachInSweep does.
inline void eachInSweep(const PlacedBvh& tree, const SweptVolume& volume,
                        Callback<float(const PackedTriangle&, float)> take) {
  const Kernels& kernels = *tree.level.kernels;
  if (!tree.pose) return kernels.eachInSweep(tree.bvh, volume, take);
  if (const auto inLevel = volumeIn(*tree.pose, volume))
    kernels.eachInSweep(tree.bvh, *inLevel, take);
}

/// Sees a tree's triangles from `position`, along the world's axes.
struct Probe {
  Probe(const PlacedBvh& searched, Vec3d from)
      : tree(searched), position(from), inLevel(tree.pose ? tree.pose->pointToLevel(from) : from) {}

  bool meets(const PackedTriangle& triangle) const {
    return passes(tree.bvh, tree.filter, triangle);
  }

  Corners see(const std::array<Vec3, 3>& corners) const {
    Corners seen = seenFrom({Vec3d(corners[0]), Vec3d(corners[1]), Vec3d(corners[2])}, inLevel);
    if (tree.pose)
      for (Vec3d& corner : seen) corner = tree.pose->directionToWorld(corner);
    return seen;
  }

  Corners see(const PackedTriangle& triangle) const {
    return see({triangle.corner(0), triangle.corner(1), triangle.corner(2)});
  }

  SurfacePoint describe(const PackedTriangle& triangle, Vec3d seenPoint, Vec3d normal) const {
    return surfacePoint(tree.bvh, triangle, Vec3(position + seenPoint), Vec3(normal));
  }

  const PlacedBvh& tree;
  Vec3d position, inLevel;
};

/// The overlap with a triangle, if it is deeper than the tolerance.
template <class Exact>
std::optional<Contact> contactWith(const Probe& probe, const Exact& shape, double tolerance,
                                   const PackedTriangle& triangle) {
  const Corners seen = probe.see(triangle);
  if (!(separate(grown(shape, -tolerance), seen).depth > 0)) return {};
  const Separation way = separate(shape, seen);
  return Contact{probe.describe(triangle, contactPoint(shape, seen), way.normal), float(way.depth)};
}

}  // namespace warren
