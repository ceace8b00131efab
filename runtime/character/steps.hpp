// Telling a step from a wall, and getting over it.
#pragma once

#include "runtime/character/body.hpp"

namespace warren {

/// Where a body that touches a steep `riser` would first stand if it went over it. There is no such
/// tread if that is more than a step up, or if the body has no room there.
std::optional<BodyContact> findTread(const CharacterBody& body, Vec3d position,
                                     const BodyContact& riser);

/// Whether an edge that meets the body as gently as a walkable slope is yet more than a step up.
/// That takes a step height that is small beside the radius.
bool isOverStepHeight(const CharacterBody& body, Vec3d position, const BodyContact& edge);

/// Lifts a body until its feet are level with the point that it touches, or its head stops it. To
/// stand on top it must come at least that high, so this needs no room that the step does not.
Vec3d hop(const CharacterBody& body, Vec3d position, const BodyContact& riser);

}  // namespace warren
