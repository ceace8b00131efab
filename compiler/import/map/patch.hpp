// Quake 3's curved surfaces: grids of biquadratic Bezier patches. Lengths are in the map's units.
#pragma once

#include "compiler/import/map/entity.hpp"

namespace warren::map {

/// No point of a patch's triangles is further than this from the true surface.
inline constexpr double kPatchTolerance = 2;

/// A patch has an odd number of control points each way, from 3 to this.
inline constexpr size_t kMaxPatchSide = 255;

class PatchGrid {
 public:
  /// Chooses how finely to cut the patch, which must outlive it.
  explicit PatchGrid(const Patch& patch);

  /// How many triangles there are at most.
  uint64_t triangleCount() const;

  /// An edge is cut by its own curve alone, so patches that share one leave no crack.
  std::vector<std::array<Corner, 3>> triangles() const;

 private:
  /// A place along one direction: `step` of `steps` through the span that starts at point `first`.
  struct Station {
    size_t first, step, steps;
  };

  std::vector<Station> stationsAlong(size_t direction) const;
  Corner cornerAt(Station column, Station row) const;
  void refineWhereTwisted();

  const Patch& patch_;
  std::array<std::vector<size_t>, 2> steps_;  ///< For each span of the columns, and of the rows.
};

}  // namespace warren::map
