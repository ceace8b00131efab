// Describing the openings of a level that leaks, in level coordinates.
#pragma once

#include "compiler/stages/air/skylight.hpp"
#include "compiler/stages/leaks/leaks.hpp"

namespace warren {

/// The least area that parts the rooms from the outside.
struct Holes {
  std::vector<Leak> leaks;  ///< The largest comes first.
  double area = 0;
  double volumeWithin = 0;  ///< This much of the leaking air lies on the rooms' side of the holes.
};

/// Some seed must leak.
Holes findHoles(const Findings& findings, ProgressShare progress);

/// Describes all of the sky as one leak. There must be an opening to it.
Leak describeSky(const Findings& findings, const Skylight& skylight);

}  // namespace warren
