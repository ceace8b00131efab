// Rays aimed at the edges and corners that triangles share.
#pragma once

#include "bench/collision/contender.hpp"
#include "warren/level.hpp"

namespace warren::bench {

/// For each contender, how many of the same `rays` rays hit nothing. Each ray has only the seam in
/// its way, and all the triangles around the seam face it, so the right answer is always a hit.
std::vector<size_t> countSlips(std::span<const std::unique_ptr<Contender>> contenders,
                               const Level& level, const Soup& soup, size_t rays);

}  // namespace warren::bench
