// What the compiler found. Positions are in the scene's coordinates, before the origin is moved.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "warren/compiler/diagnostic.hpp"
#include "warren/geometry/vector.hpp"
#include "warren/surface.hpp"

namespace warren {

/// A hole through which playable space reaches the outside.
struct Leak {
  Vec3d position;                    ///< A point in the hole.
  double area = 0;                   ///< The hole's area, in square metres.
  std::vector<Vec3d> outline;        ///< A convex polygon round the hole.
  std::vector<std::string> objects;  ///< The objects along its edge.
  std::vector<Vec3d> path;           ///< A way through open space, from a seed to the hole.
};

/// Shares are of the drawn triangles, from 0 to 1. Cells of void do not count.
struct VisibilityReport {
  double meanShare = 1;  ///< The mean is weighted by the cells' volumes.
  double worstShare = 1;
  uint32_t worstCell = 0;
  Vec3d worstPosition;
  uint32_t cellsOverBudget = 0;  ///< How many cells see too much to get a PVS.
};

struct StageTime {
  std::string name;
  double seconds = 0;  ///< The time by the wall clock.
};

struct Report {
  /// How many triangles have each SurfaceKind, which is the index.
  std::array<uint64_t, size_t(SurfaceKind::Occluder) + 1> trianglesByKind{};
  /// The triangles of the kind `Detail`, and those that the compiler itself kept out of the tree.
  uint64_t detailTriangles = 0;
  double precision = 0;       ///< The spacing of floats at the level's far end, in metres.
  double gap = 0;             ///< CompileSettings::gap, or more if the precision forced it.
  std::vector<Leak> leaks;    ///< The largest comes first. A sealed level has none.
  bool isOpenToSky = false;   ///< If so, the first of `leaks` is the sky.
  bool seedsGuessed = false;  ///< No usable seed was given. A diagnostic says where the guess lies.
  VisibilityReport visibility;
  std::vector<Diagnostic> diagnostics;
  std::vector<StageTime> stages;
};

}  // namespace warren
