// The .map files of TrenchBroom and the other editors of the Quake family.
#pragma once

#include "compiler/import/model.hpp"
#include "warren/compiler/import.hpp"

namespace warren {

/// Reads decoded text. Each brush entity becomes an object and each point entity a marker, in the
/// file's order. The rules are needed here, since only what stays a wall may bury other faces.
/// Throws an InputError that names the line at fault.
Model readMap(std::string_view text, const ImportSettings& settings);

}  // namespace warren
