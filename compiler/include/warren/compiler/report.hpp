// What the compiler found. Positions are in the scene's coordinates, before the origin is moved.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warren/geometry/vector.hpp"
#include "warren/surface.hpp"

namespace warren {

struct Warning {
  std::string code;  ///< Stable across releases, such as "seed-sees-back-faces".
  std::string message;
  std::optional<std::string> object{};
  std::optional<Vec3d> position{};
  std::vector<Vec3d> path{};  ///< For a door that does not separate its sides, the way round it.
};

/// Worth knowing, but no sign of a mistake, so it never fails a build.
using Note = Warning;

/// A hole through which playable space reaches the outside.
struct Leak {
  Vec3d position;                    ///< A point in the hole.
  double area = 0;                   ///< In square metres.
  std::vector<Vec3d> outline;        ///< Convex.
  std::vector<std::string> objects;  ///< The objects along its edge.
  std::vector<Vec3d> path;           ///< Through open space, from a seed to the hole.
};

/// Shares are of the drawn triangles, from 0 to 1. Cells of void do not count.
struct VisibilityReport {
  double meanShare = 1;  ///< Weighted by the cells' volumes.
  double worstShare = 1;
  uint32_t worstCell = 0;
  Vec3d worstPosition;
  uint32_t cellsOverBudget = 0;  ///< These ran out of work, and list more than they need to.
};

struct StageTime {
  std::string name;
  double seconds = 0;  ///< By the wall clock.
};

struct Report {
  /// Indexed by SurfaceKind, up to `Ignored`. It keeps its size when kinds are added.
  std::array<uint64_t, size_t(SurfaceKind::Ignored) + 1> trianglesByKind{};
  double precision = 0;     ///< The spacing of floats at the level's far end, m.
  double gap = 0;           ///< The setting, or more if the precision forced it.
  std::vector<Leak> leaks;  ///< Largest first. Empty if the level is sealed.
  VisibilityReport visibility;
  std::vector<Warning> warnings;
  std::vector<StageTime> stages;
  std::vector<Note> notes{};
  /// Those of the kind `Detail`, and those that the compiler kept out of the tree by itself.
  uint64_t detailTriangles = 0;
  bool isOpenToSky = false;   ///< The first of `leaks` is then the sky.
  bool seedsGuessed = false;  ///< No usable seed was given. A note says where the guess lies.
};

}  // namespace warren
