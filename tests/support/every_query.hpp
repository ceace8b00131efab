#pragma once

#include "warren/level.hpp"

namespace warren::test {

/// Reads all that a level holds and asks it every kind of query, following each index that comes
/// back. Returns a count of what it found. On a damaged level, only its ending safely matters.
size_t askEveryQuery(const Level& level);

}  // namespace warren::test
