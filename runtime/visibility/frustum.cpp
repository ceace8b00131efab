#include <algorithm>
#include <numbers>

#include "warren/visibility.hpp"

namespace warren {

Frustum Frustum::fromPlanes(Vec3 eye, std::span<const Plane> planes) {
  Frustum frustum{eye, {}, std::min(planes.size(), kMaxPlanes)};
  std::ranges::copy(planes.first(frustum.planeCount), frustum.planes.begin());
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
