// What a collider or a part that moves does to a body.
#pragma once

#include "runtime/character/flight.hpp"

namespace warren {

/// Takes a carrier from one placement to the other. `toWorld` takes those into the world. If the
/// body stands on it, it goes along; and it is pushed out of the way. Returns false if it is
/// crushed, in which case the trip ends at the last place where it was free.
bool carry(CharacterBody& body, Trip& trip, Carrier carrier, const std::optional<Mat4>& toWorld,
           const Mat4& from, const Mat4& to);

}  // namespace warren
