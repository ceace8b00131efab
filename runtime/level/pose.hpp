// The way between the world and a level, or a part, that is placed in it.
#pragma once

#include "warren/geometry/transform.hpp"

namespace warren {

/// An affine placement together with its inverse. If it has none, what it takes to the level is not
/// finite, and so out of every query's range.
class Pose {
 public:
  explicit Pose(const Mat4& placement)
      : axes_{Vec3d(placement.column(0)), Vec3d(placement.column(1)), Vec3d(placement.column(2))},
        inverseRows_(axes_),
        origin_(placement.column(3)) {
    const auto& [x, y, z] = axes_;
    const Vec3d stretch = absolute(Vec3d{dot(x, x) - 1, dot(y, y) - 1, dot(z, z) - 1});
    const Vec3d shear = absolute(Vec3d{dot(x, y), dot(y, z), dot(z, x)});
    isRigid_ = dot(stretch + shear, Vec3d{1, 1, 1}) < kRoundingOfAxes;
    if (isRigid_) return;
    const double volume = dot(cross(x, y), z);
    inverseRows_ = {cross(y, z) / volume, cross(z, x) / volume, cross(x, y) / volume};
    // The Frobenius norm of a matrix bounds how far it stretches any vector.
    const auto& [a, b, c] = inverseRows_;
    mostGrowth_ = float(length(Vec3d{length(a), length(b), length(c)}));
  }

  /// Whether it keeps lengths and angles, but for rounding.
  bool isRigid() const { return isRigid_; }
  bool hasInverse() const { return std::isfinite(mostGrowth_) && isFinite(origin_); }

  /// No length in the world is longer than this in the level.
  float lengthToLevel(float metres) const { return metres * mostGrowth_; }
  Vec3d directionToLevel(Vec3d v) const {
    return {dot(inverseRows_[0], v), dot(inverseRows_[1], v), dot(inverseRows_[2], v)};
  }
  Vec3d pointToLevel(Vec3d point) const { return directionToLevel(point - origin_); }

  Vec3d directionToWorld(Vec3d v) const { return combine(axes_, v); }
  Vec3d pointToWorld(Vec3d point) const { return directionToWorld(point) + origin_; }
  Vec3d normalToWorld(Vec3d normal) const {
    const Vec3d turned = combine(inverseRows_, normal);
    return isRigid_ ? turned : normalise(turned);
  }

  // A box grows to hold its turned corners.

  Boundsd boxToLevel(const Boundsd& box) const {
    const Vec3d centre = pointToLevel(box.centre());
    const Vec3d half = box.size() / 2;
    const auto& [a, b, c] = inverseRows_;
    const Vec3d reach{dot(absolute(a), half), dot(absolute(b), half), dot(absolute(c), half)};
    return {centre - reach, centre + reach};
  }
  Boundsd boxToWorld(const Boundsd& box) const {
    const Vec3d centre = pointToWorld(box.centre());
    const auto& [x, y, z] = axes_;
    const Vec3d reach = combine({absolute(x), absolute(y), absolute(z)}, box.size() / 2);
    return {centre - reach, centre + reach};
  }

 private:
  static constexpr double kRoundingOfAxes = 4e-6;

  static Vec3d combine(const std::array<Vec3d, 3>& vectors, Vec3d weights) {
    return vectors[0] * weights.x + vectors[1] * weights.y + vectors[2] * weights.z;
  }

  std::array<Vec3d, 3> axes_, inverseRows_;
  Vec3d origin_;
  float mostGrowth_ = 1;
  bool isRigid_;
};

}  // namespace warren
