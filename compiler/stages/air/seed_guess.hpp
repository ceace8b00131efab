#pragma once

#include "compiler/stages/probes/probes.hpp"

namespace warren {

/// Chooses, in the air that has the most probes, the roomiest one indoors or else the most
/// sheltered. `airOf(probe)` gives the region that a probe stands in, or kNone if that is not air.
std::optional<AirProbe> guessSeed(std::span<const AirProbe> probes,
                                  Callback<uint32_t(const AirProbe&)> airOf);

}  // namespace warren
