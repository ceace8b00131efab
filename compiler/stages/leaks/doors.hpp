#pragma once

#include "compiler/stages/leaks/leaks.hpp"

namespace warren {

/// Warns of each door that closes no opening, or that leaves a gap through which air gets round it.
/// A way round by another corridor is no fault.
std::vector<Diagnostic> checkDoors(const Findings& findings);

}  // namespace warren
