// Queries like a game's, from the space that a player can reach.
#pragma once

#include "bench/collision/contender.hpp"
#include "warren/level.hpp"

namespace warren::bench {

struct Workload {
  std::string_view name;
  Query query;
  std::vector<Segment> segments;
};

Soup collidingTriangles(const Level& level);

/// Places at most 4 m above a floor where every swept shape is free, about one to a cubic metre,
/// that can be reached from the seeds. Throws if there is none.
std::vector<Vec3> explore(const Level& level, std::span<const Vec3> seeds);

std::vector<Workload> makeWorkloads(const Level& level, std::span<const Vec3> places, size_t rays);

}  // namespace warren::bench
