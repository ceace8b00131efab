#pragma once

#include <span>
#include <vector>

#include "warren/geometry/plane.hpp"
#include "warren/surface.hpp"

namespace warren {

/// A hash table that finds a plane for a face to share. Missing one only costs nodes in the tree.
class PlaneSet {
 public:
  /// At most `capacity` planes will be added. Faces lie within `tolerance` metres of theirs.
  PlaneSet(size_t capacity, double tolerance);

  /// Squares a face's plane up to an axis, if that hardly moves the corners. Such a plane is exact
  /// however far it reaches, unlike one that is made from rounded corners. It may be called while
  /// another thread shares planes.
  Planed snapped(const Planed& plane, std::span<const Vec3d> corners) const;

  /// Returns the plane that fits the corners best, among `likely` and those near the face's `own`,
  /// which should be snapped().
  /// If none fits, it adds one. Entries of `likely` that are kNone are skipped.
  uint32_t share(std::span<const Vec3d> corners, const Planed& own,
                 std::span<const uint32_t> likely);

  std::vector<Planed> release() { return std::move(planes_); }
  const Planed& operator[](uint32_t index) const { return planes_[index]; }

 private:
  /// Returns kNone if no plane fits.
  uint32_t findBestFit(std::span<const Vec3d> corners, const Planed& own,
                       std::span<const uint32_t> likely) const;
  uint32_t add(const Planed& plane);

  /// Hashes a plane, rounded to coarse steps, whichever way it faces. `nudge` is in steps of the
  /// offset, so -0.5 and 0.5 give the two nearest buckets.
  size_t bucketOf(const Planed& plane, double nudge) const;

  double tolerance_;
  std::vector<Planed> planes_;
  std::vector<uint32_t> buckets_;  ///< Each bucket holds the latest plane that fell into it.
  std::vector<uint32_t> earlier_;  ///< Each plane links to the one before it in its bucket.
};

}  // namespace warren
