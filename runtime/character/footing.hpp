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

/// Where a body that touches a steep `riser` would first stand if it went over it. There is no such
/// tread if that is more than a step up, or if the body has no room there.
std::optional<Touch> findTread(const Body& body, Vec3d position, const Touch& riser);

/// Whether an edge that meets the body as gently as a walkable slope is yet more than a step up.
/// That takes a step height that is small beside the radius.
bool isOverStepHeight(const Body& body, Vec3d position, const Touch& edge);

/// Lifts a body until its feet are level with the point that it touches, or its head stops it. To
/// stand on top it must come at least that high, so this needs no room that the step does not.
Vec3d hop(const Body& body, Vec3d position, const Touch& riser);

}  // namespace warren
