// Moving over the ground.
#pragma once

#include "runtime/character/flight.hpp"

namespace warren {

/// Walks by a horizontal motion from the trip's footing, up and down slopes and steps. If it walks
/// off the ground, it returns the rest of the motion.
///
/// Every stride gains ground along the motion, or is not taken. So a steady push can bring it back
/// to no place where it has been, and it slides on or comes to rest.
Vec3d walk(const CharacterBody& body, Trip& trip, Vec3d motion);

}  // namespace warren
