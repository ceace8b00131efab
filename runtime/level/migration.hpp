// Bringing the levels of older releases up to date as they open.
#pragma once

#include "runtime/level/level_data.hpp"

namespace warren {

/// Gives a valid level of format `version` what the current format promises.
void migrate(LevelData& level, uint32_t version);

}  // namespace warren
