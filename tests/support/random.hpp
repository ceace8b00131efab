#pragma once

#include <random>

#include "warren/geometry/transform.hpp"

namespace warren::test {

/// The same numbers from every standard library, which its distributions do not promise.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  double between(double least, double most) {
    return least + (most - least) * double(engine_()) * 0x1p-32;
  }
  uint32_t below(size_t count) { return uint32_t(engine_() % count); }

  Vec3d inside(const Boundsd& box) {
    return {between(box.min.x, box.max.x), between(box.min.y, box.max.y),
            between(box.min.z, box.max.z)};
  }

  Vec3d direction() {
    Vec3d point;
    while (length(point) < 0.1 || length(point) > 1) point = inside({{-1, -1, -1}, {1, 1, 1}});
    return normalise(point);
  }

  Mat4d rotation() {
    const Vec3d x = direction();
    const Vec3d y = normalise(cross(x, direction()));
    return Mat4d::fromAxes(x, y, cross(x, y));
  }

 private:
  std::mt19937 engine_;
};

}  // namespace warren::test
