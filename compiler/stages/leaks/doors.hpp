#pragma once

#include "compiler/stages/leaks/leaks.hpp"

namespace warren {

/// Warns of each door that closes no opening, or that air can go round.
std::vector<Diagnostic> checkDoors(const Findings& findings);

}  // namespace warren
