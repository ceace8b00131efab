// Choosing the plane of a node.
#pragma once

#include "compiler/stages/space/faces.hpp"
#include "compiler/support/tolerances.hpp"

namespace warren {

/// The part of a face that lies in a node.
struct Fragment {
  std::span<const Vec3d> corners;
  uint32_t plane;
  float weight;  // its area, or far more for a door
};

struct Splitter {
  Planed plane;
  uint32_t sharedPlane;  // kNone for a plane that no face has
};

/// Either consumes a fragment or leaves fewer on each side, so that the tree always ends.
Splitter chooseSplitter(std::span<const Fragment> fragments, std::span<const Planed> planes,
                        const Tolerances& tolerances);

}  // namespace warren
