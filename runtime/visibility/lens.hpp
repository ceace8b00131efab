// A frustum as a projection onto a screen of its own, on which portals narrow the view.
#pragma once

#include "runtime/shared/lanes.hpp"
#include "warren/visibility.hpp"

namespace warren {

/// A rectangle of the screen, which lies one metre ahead of the eye. It starts out empty.
struct Window {
  /// Left, minus right, bottom and minus top, so that a greater number narrows each side.
  Lanes sides = Bounds::kFar;

  bool empty() const { return anyAbove(sides + sides.pick<1, 0, 3, 2>(), 0); }
  bool covers(const Window& other) const { return !anyAbove(sides, other.sides); }
  Window joinedWith(const Window& other) const { return {min(sides, other.sides)}; }
};

/// A point as the eye has it.
struct ViewPoint {
  Lanes aside;  // across, minus across, up and minus up
  Lanes ahead;  // the same in every lane

  Vec3 position() const { return {aside.first(), aside.pick<2>().first(), ahead.first()}; }
  /// How far inside each side of the window it is, times its depth.
  Lanes within(const Window& window) const { return aside - window.sides * ahead; }
};

class Lens {
 public:
  explicit Lens(const Frustum& frustum);

  /// All that the frustum takes in.
  const Window& whole() const { return whole_; }

  /// Whether the eye may be on the side of a portal that its normal points to.
  bool isBefore(Vec3 corner, Vec3 normal) const {
    return dot(normal, eye_ - corner) >= -doubtAt(corner);
  }

  /// What remains of `window` when looking through a portal whose normal points towards the
  /// viewer's side.
  Window through(std::span<const Vec3> corners, Vec3 normal, const Window& window) const;

  /// Whether a triangle may show in `window`.
  bool shows(const std::array<Vec3, 3>& triangle, bool twoSided, const Window& window) const;

 private:
  /// A portal is written in floats, and its plane tilts with them, more so far from a corner.
  float doubtAt(Vec3 corner) const {
    const Vec3 away = absolute(corner - eye_);
    return precision_ + 1e-6F * (away.x + away.y + away.z);
  }

  ViewPoint toView(Vec3 point) const {
    const auto [x, y, z] = point - eye_;
    return {axes_[0].aside * x + axes_[1].aside * y + axes_[2].aside * z,
            axes_[0].ahead * x + axes_[1].ahead * y + axes_[2].ahead * z};
  }

  Vec3 eye_;
  /// The world's. All zero if the frustum fits on no flat screen, which puts every point in every
  /// window.
  std::array<ViewPoint, 3> axes_{};
  Window whole_{-1};
  /// The planes that miss the eye, relative to it: usually the near and far ones.
  std::array<Plane, Frustum::kMaxPlanes> caps_{};
  size_t capCount_ = 0;
  float precision_;
};

}  // namespace warren
