// A frustum as a projection onto a screen of its own, on which portals narrow the view.
#pragma once

#include "warren/visibility.hpp"

namespace warren {

/// A rectangle of the screen, which lies one metre ahead of the eye. It starts out empty.
struct Window {
  float left = Bounds::kFar, right = -Bounds::kFar, bottom = Bounds::kFar, top = -Bounds::kFar;

  bool empty() const { return !(left <= right && bottom <= top); }
  bool covers(const Window& other) const {
    return left <= other.left && right >= other.right && bottom <= other.bottom && top >= other.top;
  }
  Window joinedWith(const Window& other) const {
    return {std::min(left, other.left), std::max(right, other.right),
            std::min(bottom, other.bottom), std::max(top, other.top)};
  }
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

  /// Across, up and ahead of the eye.
  Vec3 toView(Vec3 point) const {
    const Vec3 offset = point - eye_;
    return {dot(offset, axes_[0]), dot(offset, axes_[1]), dot(offset, axes_[2])};
  }

  Vec3 eye_;
  /// All zero if the frustum fits on no flat screen. Every point is then in every window.
  std::array<Vec3, 3> axes_{};
  Window whole_{-1, 1, -1, 1};
  /// The planes that miss the eye, relative to it: usually the near and far ones.
  std::array<Plane, Frustum::kMaxPlanes> caps_{};
  size_t capCount_ = 0;
  float precision_;
};

}  // namespace warren
