// What any camera or light takes in, in the one form that the rest of the culling knows.
#pragma once

#include <cassert>

#include "warren/collision.hpp"
#include "warren/visibility.hpp"

namespace warren {

/// What a view is drawn for.
enum class RenderPass {
  Camera,  // The backs of one-sided faces are neither drawn nor hide anything.
  Shadow,  // Both sides of a face cast a shadow, and the sky casts none.
};

/// The rays that leave an eye, or that run one way, where they are in front of all the planes.
struct ViewVolume {
  static ViewVolume of(const Frustum& frustum);
  static std::optional<ViewVolume> of(const Mat4& viewProjection, DepthRange depth);
  /// All space, with no facing and no screen.
  static ViewVolume everywhere();

  /// A sun's rays, as far as the last of its receivers.
  static ViewVolume ofSun(const ShadowLight& sun);
  /// All within the range of a point or a spot light.
  static ViewVolume around(const ShadowLight& lamp);
  /// A square pyramid of a lamp's rays, as far as its range. Fails as Frustum::fromCamera() does.
  static std::optional<ViewVolume> ofLamp(const ShadowLight& lamp, Vec3 forward, float degrees);

  bool isParallel() const { return direction != Vec3{}; }
  std::span<const Plane> planes() const { return std::span(planeArray).first(planeCount); }
  void add(const Plane& plane) {
    assert(planeCount < planeArray.size());
    planeArray[planeCount++] = plane;
  }

  /// How far rounding may have moved a plane, in metres.
  float precision() const { return 8 * contactTolerance(eye); }
  /// Whether the rays cross a plane from its back to its front.
  bool entersThrough(const Plane& plane) const {
    return isParallel() ? dot(plane.normal, direction) > kAlongRays
                        : plane.distanceTo(eye) < -precision();
  }
  /// Whether the rays run along a plane, as they do along the sides of a frustum.
  bool runsAlong(const Plane& plane) const {
    return isParallel() ? std::abs(dot(plane.normal, direction)) <= kAlongRays
                        : std::abs(plane.distanceTo(eye)) <= precision();
  }

  Vec3 eye;        // for parallel rays, a point amid them
  Vec3 direction;  // of parallel rays, and otherwise zero
  float range = INFINITY;
  std::array<Plane, Frustum::kMaxPlanes> planeArray{};
  size_t planeCount = 0;

 private:
  static constexpr float kAlongRays = 1e-5F;
};

}  // namespace warren
