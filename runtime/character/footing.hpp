// What holds a character up. That depends on its position alone, never on its speed or on how it
// came there, which is why every tick rate climbs, stops and slides off at the same places.
#pragma once

#include "runtime/character/body.hpp"

namespace warren {

/// Its normal is always walkable.
struct Footing : Touch {
  /// The body leans on the riser or the nose of a step, and this is the tread above it.
  bool isPerch = false;
};

/// A body stands on a slope within its limit, perches on a step that it could climb, or is wedged
/// between steep surfaces whose crease is within the limit.
std::optional<Footing> footingAt(const Body& body, Vec3d position);

}  // namespace warren
