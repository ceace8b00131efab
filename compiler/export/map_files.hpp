// The files that TrenchBroom and other map editors lay over a .map. Both are in the map's own units
// and axes, going by the settings that it was imported with.
#pragma once

#include <string>

#include "warren/compiler/import.hpp"
#include "warren/compiler/report.hpp"
#include "warren/level.hpp"

namespace warren {

Vec3d pointInMap(Vec3d scenePoint, const ImportSettings& source);

/// A .pts: the path from a seed to the largest hole, a point to a line. It is empty without a hole.
std::string pointFileText(const Report& report, const ImportSettings& source);

/// A .prt in Quake's form, PRT1, with cells in place of its leaves.
std::string portalFileText(const Level& level, const ImportSettings& source);

}  // namespace warren
