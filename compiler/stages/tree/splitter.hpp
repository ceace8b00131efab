// Choosing the plane of a node.
#pragma once

#include "compiler/stages/faces/faces.hpp"
#include "compiler/support/tolerances.hpp"

namespace warren {

/// The part of a face that lies in a node.
struct Fragment {
  std::span<const Vec3d> corners;
  uint32_t plane;
  float weight;  ///< The weight is the area, or far more for a door.
};

struct Splitter {
  /// A halving plane is that of no face, and serves only to part the fragments evenly.
  bool isHalving() const { return facePlane == kNone; }

  Planed plane;
  uint32_t facePlane;
};

/// Chooses a plane that either uses up a fragment or leaves fewer on each side, so that the tree
/// always ends. The fragments must be in the order of their planes. In a node that `isSmall`, the
/// shape of the tree matters little, so the plane that cuts fewest is taken.
Splitter chooseSplitter(std::span<const Fragment> fragments, std::span<const Planed> planes,
                        uint32_t depth, bool isSmall, const Tolerances& tolerances);

}  // namespace warren
