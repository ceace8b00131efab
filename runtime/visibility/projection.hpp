// Where points and planes lie on a view's depth buffer.
#pragma once

#include <optional>

#include "runtime/visibility/depth_buffer.hpp"
#include "runtime/visibility/screen.hpp"

namespace warren {

/// The rectangle round the picture of a box, and the range of its nearness.
struct BoxPicture {
  Window rectangle;  // in pixels
  float leastNearness, mostNearness;
};

/// Nearness is one over the depth for the rays of an eye. For parallel rays it is how far a point
/// lies before the end of the level. Either way, that of a plane is linear across the buffer.
class Projection {
 public:
  Projection() = default;
  /// The buffer takes in the screen's whole window. The screen must be flat.
  Projection(const ViewVolume& volume, const Screen& screen, const DepthBuffer& buffer,
             const Bounds& domain);

  /// Returns x, y, nearness and 1, each times the point's depth.
  Float4 of(Vec3 point) const {
    const auto [x, y, z] = point - eye_;
    return axes_[0] * x + axes_[1] * y + axes_[2] * z + ofEye_;
  }
  /// A box that reaches to the eye or behind it has no picture.
  std::optional<BoxPicture> of(const Bounds& box) const {
    const Float4 centre = of(box.centre());
    const auto [x, y, z] = box.size() / 2 + Vec3{precision_, precision_, precision_};
    const Float4 reach = sizes_[0] * x + sizes_[1] * y + sizes_[2] * z;
    const Float4 nearEnd = centre - reach;
    const Float4 farEnd = centre + reach;
    const Float4 leastDepth = nearEnd.pick<3>();
    if (!anyAbove(leastDepth, precision_)) return {};
    // Each axis of the box takes a point some way off the centre's ray. Their sum, over the least
    // depth, bounds how far its picture lies from the centre's.
    const Float4 place = centre / centre.pick<3>();
    auto aside = [&](int axis) { return abs(axes_[axis] - place * axes_[axis].pick<3>()); };
    const Float4 spread = (aside(0) * x + aside(1) * y + aside(2) * z) / leastDepth;
    return BoxPicture{{place.pick<0, 0, 1, 1>() * Float4(1, -1, 1, -1) - spread.pick<0, 0, 1, 1>()},
                      nearEnd.pick<2>().first() / farEnd.pick<3>().first(),
                      (place + spread).pick<2>().first()};
  }
  /// Returns a window of the screen in pixels.
  Window of(const Window& window) const { return {(window.sides - corner_) * pixelsInUnit_}; }
  /// `height` is how far the eye is over the plane. The rays must not run along the plane.
  NearnessPlane of(Vec3 normal, float height) const;

  /// Returns about how many pixels a metre is wide, at a distance from the eye.
  float pixelsInMetre(float distance) const { return isParallel_ ? scale_ : scale_ / distance; }
  /// Returns the most pixels that a metre can span at a distance, as it does in a corner.
  float mostPixelsInMetre(float distance) const { return stretch_ * pixelsInMetre(distance); }

 private:
  Vec3 eye_, direction_;
  bool isParallel_ = false;
  float precision_ = 0;
  std::array<Float4, 3> axes_{}, sizes_{};  // what a metre along each axis adds, and its size
  Float4 ofEye_ = 0;
  float reach_ = 0;          // The level ends this far along parallel rays.
  Float4 corner_ = 0;        // the buffer's origin on the screen, as a window
  Float4 pixelsInUnit_ = 0;  // A unit of the screen has this many, along each side of a window.
  /// The ray of a place on the buffer passes this far from the eye, at a depth of 1.
  Vec3 rayPerX_, rayPerY_, rayAtOrigin_;
  float scale_ = 0, stretch_ = 1;
};

}  // namespace warren
