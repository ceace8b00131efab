#include "runtime/visibility/view_volume.hpp"

namespace warren {
namespace {

Planed rowOf(const Mat4& matrix, int row) {
  auto at = [&](int column) { return double(matrix.at(row, column)); };
  return {{at(0), at(1), at(2)}, at(3)};
}

/// The point where three planes meet. It is not finite if they share no one point.
Vec3d meetingOf(const Planed& a, const Planed& b, const Planed& c) {
  return (cross(b.normal, c.normal) * a.offset + cross(c.normal, a.normal) * b.offset +
          cross(a.normal, b.normal) * c.offset) /
         -dot(a.normal, cross(b.normal, c.normal));
}

}  // namespace

ViewVolume ViewVolume::of(const Frustum& frustum) {
  ViewVolume volume;
  volume.eye = frustum.eye;
  volume.planeArray = frustum.planes;
  volume.planeCount = std::min(frustum.planeCount, Frustum::kMaxPlanes);
  return volume;
}

// Gribb and Hartmann, "Fast extraction of viewing frustum planes" (2001).
std::optional<ViewVolume> ViewVolume::of(const Mat4& viewProjection, DepthRange depth) {
  const Planed x = rowOf(viewProjection, 0);
  const Planed y = rowOf(viewProjection, 1);
  const Planed z = rowOf(viewProjection, 2);
  const Planed w = rowOf(viewProjection, 3);
  ViewVolume volume;
  // The eye is the one point with x = y = w = 0. If w is the same everywhere, there is none.
  const bool isParallel = w.normal == Vec3d{};
  volume.eye = Vec3(meetingOf(x, y, isParallel ? z : w));
  if (!isFinite(volume.eye) || (isParallel && !(w.offset > 0))) return {};
  if (isParallel) {
    const Vec3d axis = normalise(cross(x.normal, y.normal));
    const bool deepens = (dot(axis, z.normal) > 0) == (depth != DepthRange::OneToZero);
    volume.direction = Vec3(deepens ? axis : -axis);
  }

  auto add = [&](double timesW, double timesOther, const Planed& other) {
    const Vec3d normal = w.normal * timesW + other.normal * timesOther;
    const double size = length(normal);
    // All that is left of an infinitely far plane is rounding.
    if (size > 1e-5 * length(w.normal))
      volume.add(
          {Vec3(normal / size), float((w.offset * timesW + other.offset * timesOther) / size)});
  };
  for (const Planed& side : {x, y}) {
    add(1, 1, side);
    add(1, -1, side);
  }
  add(depth == DepthRange::MinusOneToOne ? 1 : 0, 1, z);
  add(1, -1, z);
  return volume;
}

ViewVolume ViewVolume::everywhere() { return {}; }

ViewVolume ViewVolume::ofSun(const ShadowLight& sun) {
  ViewVolume volume;
  volume.eye = sun.receivers.centre();
  volume.direction = normalise(sun.direction);
  const auto [across, up] = Plane{volume.direction, 0}.tangents();
  for (const Vec3 inward : {across, -across, up, -up, -volume.direction}) {
    const float reach = dot(absolute(inward), sun.receivers.size() / 2);
    volume.add(Plane::fromNormal(inward, volume.eye - inward * reach));
  }
  return volume;
}

ViewVolume ViewVolume::around(const ShadowLight& lamp) {
  ViewVolume volume;
  volume.eye = lamp.position;
  volume.range = lamp.range;
  return volume;
}

std::optional<ViewVolume> ViewVolume::ofLamp(const ShadowLight& lamp, Vec3 forward, float degrees) {
  const Vec3 up = Plane{normalise(forward), 0}.tangents()[0];
  const auto frustum = Frustum::fromCamera(lamp.position, forward, up, degrees, 1);
  if (!frustum) return {};
  ViewVolume volume = of(*frustum);
  volume.range = lamp.range;
  return volume;
}

}  // namespace warren
