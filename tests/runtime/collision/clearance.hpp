// How far a shape is from a triangle, by search alone. It shares no formula with the runtime's.
#pragma once

#include <utility>

#include "tests/support/layouts.hpp"

namespace warren::test {

/// The least value of a convex function from 0 to `most`, by golden section.
template <class Function>
double minimum(double most, Function function) {
  constexpr double kGolden = 0.6180339887498949;
  double outer = 0;
  double far = most;
  double best = most * kGolden;
  double least = function(best);
  for (int step = 0; step < 27; ++step) {
    const double trial = outer + (best - outer) * kGolden;
    if (const double value = function(trial); value < least) {
      far = std::exchange(best, trial);
      least = value;
    } else {
      outer = std::exchange(far, trial);
    }
  }
  return least;
}

/// From the surface of a shape at the origin; negative within it.
inline double signedDistance(const Shape& shape, Vec3d point) {
  const Vec3d half(shape.half);
  if (shape.kind == Shape::Kind::Box) {
    const Vec3d out = absolute(point) - half;
    return length(Vec3d{std::max(out.x, 0.0), std::max(out.y, 0.0), std::max(out.z, 0.0)}) +
           std::min(std::max({out.x, out.y, out.z}), 0.0);
  }
  const double along = half == Vec3d{} ? 0 : dot(point, half) / dot(half, half);
  return distance(point, half * std::clamp(along, -1.0, 1.0)) - shape.radius;
}

inline double clearance(const Shape& shape, Vec3d centre, const Triangle& triangle) {
  const Vec3d a(triangle.corners[0]);
  const Vec3d b(triangle.corners[1]);
  const Vec3d c(triangle.corners[2]);
  return minimum(1, [&](double u) {
    return minimum(1 - u, [&](double v) {
      return signedDistance(shape, a + (b - a) * u + (c - a) * v - centre);
    });
  });
}

inline constexpr Boundsd kSoupBounds{{-4, -4, -4}, {4, 4, 4}};

/// Loose triangles up to about 2 m across.
inline Scene triangleSoup(Random& random, int count) {
  SceneBuilder builder;
  for (int index = 0; index < count; ++index) {
    const Vec3d centre = random.inside(kSoupBounds);
    builder.face(
        {centre + random.direction(), centre + random.direction(), centre + random.direction()});
  }
  return builder.scene;
}

inline Shape randomShape(Random& random) {
  const auto radius = float(random.between(0.05, 0.6));
  const Vec3 half(random.inside({{0.05, 0.05, 0.05}, {0.6, 0.6, 0.6}}));
  const std::array shapes = {Shape::sphere(radius), Shape::box(half),
                             Shape::capsule(radius, Vec3(random.direction() * 0.5))};
  return shapes[random.below(shapes.size())];
}

}  // namespace warren::test
