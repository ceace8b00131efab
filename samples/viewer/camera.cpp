#include "samples/viewer/camera.hpp"

#include <numbers>

namespace viewer {
namespace {

constexpr float kNearest = 0.05F;
constexpr float kMostPitch = 1.57F;

float halfHeight() { return std::tan(Camera::kFovDegrees * std::numbers::pi_v<float> / 360); }

}  // namespace

Camera Camera::lookingAt(Vec3 eye, Vec3 target) {
  const Vec3 way = target - eye;
  Camera camera{eye};
  camera.turn(std::atan2(-way.x, -way.z), std::atan2(way.y, std::hypot(way.x, way.z)));
  return camera;
}

void Camera::turn(float left, float up) {
  yaw += left;
  pitch = std::clamp(pitch + up, -kMostPitch, kMostPitch);
}

Vec3 Camera::forward() const {
  return cross(kUp, right()) * std::cos(pitch) + kUp * std::sin(pitch);
}

Vec3 Camera::right() const { return {std::cos(yaw), 0, -std::sin(yaw)}; }

Vec3 Camera::pointInView(float x, float y) const {
  return eye + forward() + (right() * x * aspect + cross(right(), forward()) * y) * halfHeight();
}

warren::Mat4 Camera::viewProjection(float farthest) const {
  warren::Mat4 projection{{}};
  projection.at(0, 0) = 1 / (halfHeight() * aspect);
  projection.at(1, 1) = 1 / halfHeight();
  projection.at(2, 2) = (farthest + kNearest) / (kNearest - farthest);
  projection.at(2, 3) = 2 * farthest * kNearest / (kNearest - farthest);
  projection.at(3, 2) = -1;
  const auto pose = warren::Mat4::fromAxes(right(), cross(right(), forward()), -forward(), eye);
  return projection * pose.rigidInverse();
}

}  // namespace viewer
