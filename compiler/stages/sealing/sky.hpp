#pragma once

#include "compiler/stages/sealing/air.hpp"

namespace warren {

/// The sky as one leak, in level coordinates, if nearly all the floor that the seeds reach has the
/// outside overhead. The narrowest cut would find many holes there, and none that one could mend.
/// Nothing if the seeds are shut in a room with mere slits, which one could.
std::optional<Leak> findOpenSky(const Geometry& geometry, const Structure& structure,
                                const Bsp& bsp, const Air& air);

}  // namespace warren
