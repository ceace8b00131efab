// Reading custom properties, which for a .map are its entities' keys.
#pragma once

#include "warren/warren.hpp"

namespace viewer {

warren::PropertyList propertiesOf(const warren::Level& level, uint32_t part);

/// It is empty if there is no such key.
std::string_view textOf(const warren::PropertyList& properties, std::string_view key);

/// The number at a place in a value such as "0 90 0", if it has a finite one there.
std::optional<float> numberOf(const warren::PropertyList& properties, std::string_view key,
                              int place = 0);

/// Whether an entity's `spawnflags` have all of these bits.
bool hasSpawnFlags(const warren::PropertyList& properties, int bits);

bool isMap(const warren::Level& level);

/// An area portal is a door that hides what is behind it, but is not itself drawn.
bool isAreaPortal(const warren::Level& level, uint32_t part);

/// Quake and Quake 2 leave such a part out at every skill. Many wall off what one player needs.
bool isOnlyForDeathmatch(const warren::Level& level, uint32_t part);

}  // namespace viewer
