// What a collider that moves does to a body.
#pragma once

#include "runtime/character/flight.hpp"

namespace warren {

/// Takes `collider`, which is the body's at `index`, from one placement to the other. If the body
/// stands on it, it goes along; and it is pushed out of the way. Returns false if it is crushed, in
/// which case the trip ends at the last place where it was free.
bool carry(CharacterBody& body, Trip& trip, Collider collider, uint32_t index, const Mat4& from,
           const Mat4& to);

}  // namespace warren
