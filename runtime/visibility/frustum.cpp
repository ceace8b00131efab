#include <numbers>

#include "warren/visibility.hpp"

namespace warren {

Frustum Frustum::fromPlanes(Vec3 eye, std::span<const Plane> planes) {
  Frustum frustum{eye, {}, std::min(planes.size(), kMaxPlanes)};
  std::ranges::copy(planes.first(frustum.planeCount), frustum.planes.begin());
  return frustum;
}

// Gribb and Hartmann, "Fast extraction of viewing frustum planes" (2001).
std::optional<Frustum> Frustum::fromViewProjection(const Mat4& viewProjection, DepthRange depth) {
  auto row = [&](int index) {
    auto at = [&](int column) { return double(viewProjection.at(index, column)); };
    return Planed{{at(0), at(1), at(2)}, at(3)};
  };
  const Planed x = row(0);
  const Planed y = row(1);
  const Planed z = row(2);
  const Planed w = row(3);
  // The eye is the one point with x = y = w = 0.
  const Vec3d eye = (cross(y.normal, w.normal) * x.offset + cross(w.normal, x.normal) * y.offset +
                     cross(x.normal, y.normal) * w.offset) /
                    -dot(x.normal, cross(y.normal, w.normal));
  if (!isFinite(Vec3(eye))) return {};

  Frustum frustum{Vec3(eye), {}, 0};
  auto add = [&](double timesW, double timesOther, const Planed& other) {
    const Vec3d normal = w.normal * timesW + other.normal * timesOther;
    const double size = length(normal);
    // All that is left of an infinitely far plane is rounding.
    if (!(size > 1e-5 * length(w.normal))) return;
    frustum.planes[frustum.planeCount++] = {
        Vec3(normal / size), float((w.offset * timesW + other.offset * timesOther) / size)};
  };
  for (const Planed& side : {x, y}) {
    add(1, 1, side);
    add(1, -1, side);
  }
  add(depth == DepthRange::MinusOneToOne ? 1 : 0, 1, z);
  add(1, -1, z);
  return frustum;
}

std::optional<Frustum> Frustum::fromCamera(Vec3 eye, Vec3 forward, Vec3 up,
                                           float verticalFovDegrees, float aspect) {
  const Vec3 ahead = normalise(forward);
  const Vec3 right = normalise(cross(ahead, up));
  const float slope = std::tan(verticalFovDegrees * (std::numbers::pi_v<float> / 360));
  if (!(verticalFovDegrees > 0 && verticalFovDegrees < 180 && aspect > 0 && length(right) > 0.5F))
    return {};
  const Vec3 above = cross(right, ahead);
  auto side = [&](Vec3 inward, float halfSize) {
    return Plane::fromNormal(normalise(inward + ahead * halfSize), eye);
  };
  return fromPlanes(eye, std::array{side(right, slope * aspect), side(-right, slope * aspect),
                                    side(above, slope), side(-above, slope)});
}

}  // namespace warren
