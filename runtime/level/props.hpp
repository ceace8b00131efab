#pragma once

#include "warren/level.hpp"

namespace warren {

/// Whether a point lies inside a closed piece of detail, which the tree does not know of.
bool isInProp(const Level& level, Vec3 point);

}  // namespace warren
