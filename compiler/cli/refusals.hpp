// Refusing, before the compile, a level that would lose geometry.
#pragma once

#include "compiler/config/allowance.hpp"
#include "warren/compiler/scene.hpp"

namespace warren {

/// A diagnostic if floats are coarser than 1 cm in the level, and another origin would cure that.
std::optional<Diagnostic> checkOrigin(const Scene& scene, Vec3d origin);

/// Throws an InputError that names the diagnostics of Severity::Error which no allowance accepts.
void refuseLosses(std::vector<Diagnostic> diagnostics, std::span<const Allowance> allowances);

}  // namespace warren
