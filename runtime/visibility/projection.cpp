#include "runtime/visibility/projection.hpp"

namespace warren {

Projection::Projection(const ViewVolume& volume, const Screen& screen, const DepthBuffer& buffer,
                       const Bounds& domain)
    : eye_(volume.eye),
      direction_(volume.direction),
      isParallel_(volume.isParallel()),
      precision_(volume.precision()),
      reach_(dot(direction_, domain.centre() - eye_) + length(domain.size())) {
  const Float4 wholeSides = screen.whole().sides;
  const float left = wholeSides.first();
  const float bottom = wholeSides.pick<2>().first();
  const float scaleX = buffer.width() / screen.whole().width();
  const float scaleY = buffer.height() / screen.whole().height();
  corner_ = Float4(left, -left, bottom, -bottom);
  pixelsInUnit_ = Float4(scaleX, scaleX, scaleY, scaleY);

  const Vec3 across = screen.across();
  const Vec3 up = screen.up();
  const Vec3 ahead = screen.ahead();
  const Vec3 toX = (across - ahead * left) * scaleX;
  const Vec3 toY = (up - ahead * bottom) * scaleY;
  for (int axis = 0; axis < 3; ++axis) {
    axes_[axis] = Float4(toX[axis], toY[axis], -direction_[axis], ahead[axis]);
    sizes_[axis] = abs(axes_[axis]);
  }
  ofEye_ = isParallel_ ? Float4(-left * scaleX, -bottom * scaleY, reach_, 1) : Float4(0, 0, 1, 0);

  rayPerX_ = across / (dot(across, across) * scaleX);
  rayPerY_ = up / (dot(up, up) * scaleY);
  rayAtOrigin_ = ahead + rayPerX_ * (left * scaleX) + rayPerY_ * (bottom * scaleY);
  scale_ = std::max(scaleX, scaleY) * length(across);
  // Off the screen's axis a point is both less deep than it is far, and moved aside by its depth.
  const auto [wide, alsoWide, tall, alsoTall] = arrayOf(wholeSides * wholeSides);
  if (!isParallel_) stretch_ = 1 + std::max(wide, alsoWide) + std::max(tall, alsoTall);
}

NearnessPlane Projection::of(Vec3 normal, float height) const {
  const Vec3 rise{dot(normal, rayPerX_), dot(normal, rayPerY_), dot(normal, rayAtOrigin_)};
  if (!isParallel_) return {rise.x / -height, rise.y / -height, rise.z / -height};
  const float slope = dot(normal, direction_);
  return {rise.x / slope, rise.y / slope, (rise.z + height) / slope + reach_};
}

}  // namespace warren
