#pragma once

#include <warren/warren.hpp>

namespace viewer {

using warren::Vec3;

inline constexpr Vec3 kUp{0, 1, 0};

struct Camera {
  static constexpr float kFovDegrees = 65;  ///< From top to bottom.

  static Camera lookingAt(Vec3 eye, Vec3 target);

  /// To the left and up, in radians. It stops short of looking straight up or down.
  void turn(float left, float up);

  Vec3 forward() const;
  Vec3 right() const;
  /// One metre ahead of the eye, at a place in the view. Both coordinates run from -1 to 1.
  Vec3 pointInView(float x, float y) const;
  /// For OpenGL, reaching `farthest` metres.
  warren::Mat4 viewProjection(float farthest) const;

  Vec3 eye;
  float yaw = 0, pitch = 0;  ///< In radians, from looking along -Z.
  float aspect = 1;
};

}  // namespace viewer
