#pragma once

#include <span>
#include <vector>

#include "warren/geometry/plane.hpp"
#include "warren/surface.hpp"

namespace warren {

/// Finds the plane that a face can share. Missing one costs nodes, and is not wrong.
class PlaneSet {
 public:
  /// At most `capacity` planes will be added. Faces lie within `tolerance` metres of theirs.
  PlaneSet(size_t capacity, double tolerance);

  /// The best fit among `likely` and the planes near `own`, or else a new plane.
  uint32_t share(std::span<const Vec3d> corners, Planed own, std::span<const uint32_t> likely);

  std::vector<Planed> release() { return std::move(planes_); }
  const Planed& operator[](uint32_t index) const { return planes_[index]; }

 private:
  /// `nudge` is in steps of offset, so that -0.5 and 0.5 give the two nearest buckets.
  size_t bucketOf(const Planed& plane, double nudge) const;

  double tolerance_;
  std::vector<Planed> planes_;
  std::vector<uint32_t> buckets_;  // the last plane in each
  std::vector<uint32_t> earlier_;  // for each plane, the one before it in its bucket
};

}  // namespace warren
