// What parts that have moved add to a query, and what moving them costs.
#pragma once

#include <span>

#include "warren/level.hpp"

namespace warren::bench {

/// All are in seconds.
struct PartTimes {
  double bareRay, ray;    ///< A short ray in the level without the parts, and among them.
  double bareMove, move;  ///< The same for one tick of a walking character.
  double placeAll;        ///< Moving every part, by a few centimetres and a small turn.
};

/// `crowded` is the level of `bare` with parts added.
PartTimes timeParts(const Level& bare, const Level& crowded, std::span<const Vec3> places,
                    int rounds);

}  // namespace warren::bench
