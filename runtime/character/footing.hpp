// What holds a character up. That depends on its position alone, never on its speed or on how it
// came there, which is why every tick rate climbs, stops and slides off at the same places.
#pragma once

#include "runtime/character/body.hpp"

namespace warren {

/// The ground that holds a body up. Its normal is always walkable.
struct Footing : BodyContact {
  /// The body leans on the riser or the nose of a step, and this is the tread above it.
  bool leansOnStep = false;
};

/// A body stands on a slope within its limit, leans on a step that it could climb, or is wedged
/// between steep surfaces whose crease is within the limit.
std::optional<Footing> footingAt(const CharacterBody& body, Vec3d position);

}  // namespace warren
