#pragma once

#include "compiler/stages/sealing/sealing.hpp"

namespace warren {

/// The sky as one leak, in level coordinates, if nearly all the floor that the seeds reach has the
/// outside overhead. The narrowest cut would find many holes there, and none that one could mend.
/// `sealing` has that cut, and its seeds must leak.
std::optional<Leak> findOpenSky(const Geometry& geometry, const Structure& structure,
                                const Bsp& bsp, const Sealing& sealing);

}  // namespace warren
