// What volumes and sound cost, beside a short ray in the same run.
#pragma once

#include <span>

#include "warren/compiler/scene.hpp"
#include "warren/level.hpp"

namespace warren::bench {

/// Adds turned boxes, each about one of the places, and of a size that lies within `sizes`.
void addBoxes(Scene& scene, std::span<const Vec3> places, size_t count, SurfaceKind kind,
              const Boundsd& sizes);

struct GameplayTimes {
  double shortRay, pointVolumes;  ///< In seconds, as are the rest.
  double survey, listener;        ///< Making a survey, and then a listener of it.
  double search, sources;         ///< A search to 40 m, and then 100 sources within that distance.
  double shareHeard;              ///< Of those sources.
};

GameplayTimes timeGameplay(const Level& level, std::span<const Vec3> places, int rounds);

}  // namespace warren::bench
