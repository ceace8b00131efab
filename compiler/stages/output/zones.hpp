#pragma once

#include "compiler/stages/cells/cells.hpp"

namespace warren {

/// For each cell, the number of the zone that it is in with every door closed. Zones that have a
/// door come first. Throws an InputError if those are more than the format allows.
std::vector<uint32_t> numberZones(const Cells& cells);

}  // namespace warren
