// A ray from outside the props enters each before it leaves it. So a ray that has left more than it
// has entered began inside one. That holds only up to the first wall, since a prop may be open
// where it stands against one, and so several rays are tried.
#include "runtime/level/props.hpp"

#include "common/bits.hpp"
#include "common/box_tree.hpp"
#include "runtime/level/level_data.hpp"
#include "warren/collision.hpp"

namespace warren {
namespace {

/// The rays are nearly horizontal, and run along no edge that a modeller would draw.
constexpr std::array<Vec3, 4> kDirections = {{{0.9973F, 0.0131F, 0.0717F},
                                              {-0.0739F, -0.0113F, 0.9972F},
                                              {-0.9975F, 0.0107F, -0.0691F},
                                              {0.0673F, -0.0139F, -0.9976F}}};

bool leavesProp(const Level& level, Vec3 from, Vec3 to) {
  const LevelData& data = dataOf(level);
  std::array<RayHit, 32> hits;
  int depth = 0;
  for (const RayHit& hit : std::span(hits).first(castRayAll(level, from, to, hits).count)) {
    if (!hasBit(data.detailBits, hit.triangle)) return false;
    const bool isFlipped =
        !data.flippedPropBits.empty() && hasBit(data.flippedPropBits, hit.triangle);
    if (hasBit(data.propBits, hit.triangle)) depth += hit.front != isFlipped ? 1 : -1;
    if (depth < 0) return true;
  }
  return false;
}

}  // namespace

bool isInProp(const Level& level, Vec3 point) {
  // A ray is this many diagonals of the prop long, to get clear of any others that it overlaps.
  constexpr float kReach = 4;
  float reach = 0;
  anyLeaf(
      dataOf(level).propBoxes, [&](const Bounds& box) { return box.contains(point); },
      [&](const format::BoxNode& leaf) {
        reach = std::max(reach, kReach * length(toBounds(leaf.bounds).size()));
        return false;
      });
  return reach > 0 && std::ranges::any_of(kDirections, [&](Vec3 direction) {
           return leavesProp(level, point, point + direction * reach);
         });
}

}  // namespace warren
