// Points spread evenly over triangles. They may steer a choice, but never decide what is hidden.
#pragma once

#include <span>

#include "compiler/stages/mesh/frame.hpp"

namespace warren {

struct SurfaceSample {
  Vec3d point, normal;
};

/// Returns the `index`th of an endless series of points that fills the unit cube evenly.
Vec3d spreadPoint(uint32_t index);

inline Vec3d spreadPointIn(const Boundsd& box, uint32_t index) {
  const auto [x, y, z] = spreadPoint(index);
  return box.min + Vec3d{box.size().x * x, box.size().y * y, box.size().z * z};
}

/// Returns `count` points that each stand for an equal share of the area, or none if there is none.
std::vector<SurfaceSample> sampleSurface(const Mesh& mesh, const Frame& frame,
                                         std::span<const uint32_t> triangles, uint32_t count);

}  // namespace warren
