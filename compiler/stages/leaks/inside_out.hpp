#pragma once

#include "compiler/stages/leaks/leaks.hpp"

namespace warren {

/// If most of the level is room that sees only the backs of one-sided faces, returns a point there.
std::optional<Vec3d> findInsideOutRoom(const Findings& findings);

}  // namespace warren
