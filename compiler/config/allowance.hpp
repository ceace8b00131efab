// Accepting diagnostics, so that the rest can count as errors.
#pragma once

#include <span>

#include "warren/compiler/diagnostic.hpp"

namespace warren {

struct Allowance {
  DiagnosticCode code;
  /// A pattern for the name of the diagnostic's object. Without one, the code alone decides.
  std::optional<std::string> object{};
};

/// Reads CODE or CODE:OBJECT. Throws an InputError that names the nearest code to an unknown one.
Allowance parseAllowance(std::string_view text);

/// Removes the diagnostics that an allowance accepts, and returns them.
std::vector<Diagnostic> takeAllowed(std::vector<Diagnostic>& diagnostics,
                                    std::span<const Allowance> allowances);

}  // namespace warren
