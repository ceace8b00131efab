// A view as a projection onto a screen of its own, on which portals narrow it.
//
// The plain form, in runtime/plain, clips the frustum to each portal's true outline. Here a portal
// leaves only the rectangle round its picture, as in Luebke and Georges, "Portals and mirrors"
// (1995). A rectangle is four numbers, and two that lead into one cell can be joined.
#pragma once

#include "common/float4.hpp"
#include "common/point_bounds.hpp"
#include "runtime/visibility/view_volume.hpp"

namespace warren {

/// A rectangle of the screen. It starts out empty.
struct Window {
  /// Left, minus right, bottom and minus top, so that a greater number narrows each side.
  Float4 sides = Bounds::kFar;

  bool empty() const { return anyAbove(sides + sides.pick<1, 0, 3, 2>(), 0); }
  bool covers(const Window& other) const { return !anyAbove(sides, other.sides); }
  Window joinedWith(const Window& other) const { return {min(sides, other.sides)}; }
  Window overlapWith(const Window& other) const { return {max(sides, other.sides)}; }
  float width() const { return -(sides + sides.pick<1>()).first(); }
  float height() const { return -(sides.pick<2>() + sides.pick<3>()).first(); }
  float area() const { return width() * height(); }
};

/// A point in the eye's coordinates. Its place on the screen is `aside / ahead`.
struct ViewPoint {
  Float4 aside;  // across, minus across, up and minus up
  Float4 ahead;  // the same in every lane

  Vec3 position() const { return {aside.first(), aside.pick<2>().first(), ahead.first()}; }
  /// How far the point is inside each side of a window, times its depth.
  Float4 within(const Window& window) const { return aside - window.sides * ahead; }
};

/// Four planes side by side, relative to the eye. Their normals may have any length.
struct FourPlanes {
  Float4 x = 0, y = 0, z = 0, offset = 0;
};

class Screen {
 public:
  explicit Screen(const ViewVolume& volume);

  /// The window round all that the view takes in.
  const Window& whole() const { return whole_; }
  /// False if the view is too wide for any screen. Every point is then in every window.
  bool isFlat() const { return isFlat_; }

  /// The screen's normal. It is zero for parallel rays, and if there is no flat screen.
  Vec3 ahead() const {
    return {axes_[0].ahead.first(), axes_[1].ahead.first(), axes_[2].ahead.first()};
  }

  /// The screen's two axes. A point's place on it is how far it lies along those, over its depth.
  Vec3 across() const { return axisIn<0>(); }
  Vec3 up() const { return axisIn<2>(); }

  /// Whether rays may meet a portal from the side that its normal points to.
  bool isBefore(Vec3 corner, Vec3 normal) const {
    return dot(normal, towardsEye(corner)) >= -errorAt(corner);
  }

  /// What remains of `window` when looking through a portal whose normal points towards the
  /// viewer's side.
  Window through(std::span<const Vec3> corners, Vec3 normal, const Window& window) const;

  /// The four planes, facing inward, that bound what shows in a window.
  FourPlanes planesOf(const Window& window) const {
    return {axes_[0].within(window), axes_[1].within(window), axes_[2].within(window),
            0 - window.sides * depthOfEye_};
  }

 private:
  template <int kLane>
  Vec3 axisIn() const {
    auto along = [&](int axis) { return axes_[axis].aside.template pick<kLane>().first(); };
    return {along(0), along(1), along(2)};
  }

  Vec3 towardsEye(Vec3 point) const { return isParallel_ ? -direction_ : eye_ - point; }

  /// How far rounding may have moved a portal's plane at the eye. The plane tilts with its floats,
  /// so that grows with the distance from its corner.
  float errorAt(Vec3 corner) const {
    const Vec3 away = absolute(towardsEye(corner));
    return (isParallel_ ? 0 : precision_) + 1e-6F * (away.x + away.y + away.z);
  }

  ViewPoint toView(Vec3 point) const {
    const auto [x, y, z] = point - eye_;
    return {axes_[0].aside * x + axes_[1].aside * y + axes_[2].aside * z,
            axes_[0].ahead * x + axes_[1].ahead * y + axes_[2].ahead * z + depthOfEye_};
  }

  Vec3 eye_, direction_;
  bool isParallel_;
  bool isFlat_ = false;
  std::array<ViewPoint, 3> axes_{};  // the level's X, Y and Z, as the eye has them
  float depthOfEye_ = 0;             // 1 for parallel rays, in which every point has that depth
  Window whole_{-1};
  float precision_;
};

}  // namespace warren
