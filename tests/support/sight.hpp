// What is really in sight, by brute force, to hold the level's answers against.
#pragma once

#include <set>

#include "tests/support/random.hpp"
#include "tests/support/scenes.hpp"

namespace warren::test {

using Triangles = std::set<uint32_t>;
using List = std::vector<uint32_t>;

/// The triangles of the latest answer.
Triangles listed(const Level& level, const VisibleSet& set);
Triangles listedFrom(const Level& level, Vec3 eye);
Triangles listedBy(const Level& level, const Frustum& frustum, Doors doors = {});

/// The drawn triangles that random rays reach as a renderer's would, with every door open.
Triangles seenFrom(const Level& level, const Frustum& frustum, Random& random, int rays);

/// Those of `wanted` that `list` lacks.
std::vector<uint32_t> missing(const Triangles& wanted, const Triangles& list);

Triangles trianglesOf(const Level& level, std::string_view object);

inline Frustum camera(Vec3 eye, Vec3 target, float fovDegrees = 90) {
  return Frustum::fromCamera(eye, target - eye, {0, 1, 0}, fovDegrees, 1).value();
}

}  // namespace warren::test
