// When a point that moves in a line is in a box: while it is in the slab of every axis. This is the
// plain form of bvh/slabs.inc.
#pragma once

#include <algorithm>

#include "warren/geometry/vector.hpp"

namespace warren {

struct Times {
  double first, last;

  bool empty() const { return !(first <= last); }
};

/// The part of `times` in which `from + motion * time` is in a box.
inline Times timesInBox(const Boundsd& box, Vec3d from, Vec3d motion, Times times) {
  for (int axis = 0; axis < 3; ++axis) {
    const double low = box.min[axis] - from[axis];
    const double high = box.max[axis] - from[axis];
    if (const double rate = motion[axis]; rate != 0) {
      times.first = std::max(times.first, std::min(low / rate, high / rate));
      times.last = std::min(times.last, std::max(low / rate, high / rate));
    } else if (low > 0 || high < 0) {
      return {1, 0};
    }
  }
  return times;
}

}  // namespace warren
