// The box round some points.
#pragma once

#include "warren/geometry/vector.hpp"

namespace warren {

/// `T` is the precision of the box, whatever that of the points.
template <class T = double, class Points>
Bounds3<T> boundsOf(const Points& points) {
  Bounds3<T> bounds;
  for (const auto& point : points) bounds.add(Vector3<T>(point));
  return bounds;
}

}  // namespace warren
