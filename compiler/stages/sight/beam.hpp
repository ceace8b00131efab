// Sets of sight lines, bounded so that narrowing and joining them is a few minima and maxima.
//
// Take the lines that leave a box and head into one octant, and look at them along an axis. In that
// picture each one crosses the box's anti-diagonal. Cut that diagonal into strips, and keep for
// each strip the range of slopes that lines through it may have. To pass through a portal, a line
// must go below its upper corner and above its lower one, which narrows every range at once. A line
// must survive in all three pictures. Ranges only ever narrow along a path, so no error compounds.
#pragma once

#include <array>
#include <limits>
#include <span>

#include "warren/geometry/vector.hpp"

namespace warren {

/// Space as measured from a source box, which becomes the unit cube. Lines rise along every axis.
struct BeamSpace {
  /// A set bit of `octant` means that lines fall along that axis.
  BeamSpace(const Bounds& source, int octant) {
    for (int axis = 0; axis < 3; ++axis) {
      falls[axis] = (octant >> axis & 1) != 0;
      origin[axis] = falls[axis] ? source.max[axis] : source.min[axis];
      scale[axis] = (falls[axis] ? -1.0F : 1.0F) / source.size()[axis];
    }
  }

  using Point = std::array<float, 3>;
  struct Box {
    Point near, far;
  };

  Point operator()(Vec3 point) const {
    return {(point.x - origin[0]) * scale[0], (point.y - origin[1]) * scale[1],
            (point.z - origin[2]) * scale[2]};
  }

  Box operator()(const Bounds& box) const {
    const Point a = (*this)(box.min);
    const Point b = (*this)(box.max);
    return {{std::min(a[0], b[0]), std::min(a[1], b[1]), std::min(a[2], b[2])},
            {std::max(a[0], b[0]), std::max(a[1], b[1]), std::max(a[2], b[2])}};
  }

  std::array<bool, 3> falls;
  Point origin, scale;
};

/// The loops over strips have no branches, so that the compiler turns them into vector code.
template <int kStrips>
class Beam {
 public:
  /// Every line of the octant.
  static Beam whole() {
    Beam beam;
    for (Picture& picture : beam.pictures_) {
      picture.low.fill(-1);
      picture.high.fill(1);
    }
    return beam;
  }

  /// Whether any line may pass through the box.
  bool meets(const BeamSpace::Box& box) const {
    for (size_t index = 0; index < 3; ++index) {
      const auto [under, over] = cornersOf(box, index);
      const Picture& picture = pictures_[index];
      int alive = 0;
      for (int strip = 0; strip < kStrips; ++strip)
        alive |= -int(larger(under.leastSlope(strip), picture.low[strip]) <=
                      smaller(over.greatestSlope(strip), picture.high[strip]));
      if (alive == 0) return false;
    }
    return true;
  }

  /// Becomes the lines of `other` that pass through the box. False if there are none.
  bool narrow(const Beam& other, const BeamSpace::Box& box) {
    for (size_t index = 0; index < 3; ++index) {
      const auto [under, over] = cornersOf(box, index);
      const Picture& from = other.pictures_[index];
      Picture narrowed;
      int alive = 0;
      for (int strip = 0; strip < kStrips; ++strip) {
        narrowed.low[strip] = larger(under.leastSlope(strip), from.low[strip]);
        narrowed.high[strip] = smaller(over.greatestSlope(strip), from.high[strip]);
        alive |= -int(narrowed.low[strip] <= narrowed.high[strip]);
      }
      if (alive == 0) return false;
      pictures_[index] = narrowed;
    }
    return true;
  }

  /// Keeps the lines that pass through the hull of some points. False if there are none.
  bool narrow(std::span<const BeamSpace::Point> points) {
    for (size_t index = 0; index < 3; ++index) {
      Picture hull;
      hull.low.fill(kNever);
      hull.high.fill(-kNever);
      for (const BeamSpace::Point& point : points) {
        const Corner under = Corner::lower(point[index], point[(index + 1) % 3]);
        const Corner over = Corner::upper(point[index], point[(index + 1) % 3]);
        for (int strip = 0; strip < kStrips; ++strip) {
          hull.low[strip] = smaller(under.leastSlope(strip), hull.low[strip]);
          hull.high[strip] = larger(over.greatestSlope(strip), hull.high[strip]);
        }
      }
      Picture& picture = pictures_[index];
      int alive = 0;
      for (int strip = 0; strip < kStrips; ++strip) {
        picture.low[strip] = larger(hull.low[strip], picture.low[strip]);
        picture.high[strip] = smaller(hull.high[strip], picture.high[strip]);
        alive |= -int(picture.low[strip] <= picture.high[strip]);
      }
      if (alive == 0) return false;
    }
    return true;
  }

  /// No line at all.
  void clear() {
    for (Picture& picture : pictures_) {
      picture.low.fill(kNever);
      picture.high.fill(-kNever);
    }
  }

  /// Widens it to hold `other` too. False if it already did.
  bool join(const Beam& other) {
    int grew = 0;
    for (size_t index = 0; index < 3; ++index) {
      Picture& picture = pictures_[index];
      const Picture added = other.pictures_[index];
      for (int strip = 0; strip < kStrips; ++strip) {
        // An empty strip is pushed out of the way of the minimum and the maximum.
        const float push = added.low[strip] <= added.high[strip] ? 0 : 2 * kNever;
        const float low = smaller(added.low[strip] + push, picture.low[strip]);
        const float high = larger(added.high[strip] - push, picture.high[strip]);
        grew |= -int(low != picture.low[strip]) | -int(high != picture.high[strip]);
        picture.low[strip] = low;
        picture.high[strip] = high;
      }
    }
    return grew != 0;
  }

 private:
  /// Slopes lie between -1 and 1.
  static constexpr float kNever = 4;
  /// More than the rounding of a slope.
  static constexpr float kSlack = 1e-6F;

  /// The ends of the strips along the anti-diagonal.
  static constexpr std::array<float, kStrips + 1> kEnds = [] {
    std::array<float, kStrips + 1> ends{};
    for (int end = 0; end <= kStrips; ++end) ends[end] = 2 * float(end) / kStrips - 1;
    return ends;
  }();

  static float smaller(float a, float b) { return a < b ? a : b; }
  static float larger(float a, float b) { return a > b ? a : b; }

  struct Picture {
    alignas(16) std::array<float, kStrips> low, high;
  };

  /// A point of a picture, by its place along the anti-diagonal and its depth beyond it.
  struct Corner {
    // One that is not beyond the diagonal is slid there along the steepest slope. That admits every
    // line that it admitted before.
    static Corner slid(float x, float y, float slope) {
      constexpr float kLeastDepth = 1e-3F;
      const float depth = larger(x + y - 1, kLeastDepth);
      return {y - x + slope * (depth - (x + y - 1) + kSlack * depth), 1 / depth};
    }
    static Corner lower(float x, float y) { return slid(x, y, -1); }
    static Corner upper(float x, float y) { return slid(x, y, 1); }

    float leastSlope(int strip) const { return (place - kEnds[strip + 1]) * inverseDepth; }
    float greatestSlope(int strip) const { return (place - kEnds[strip]) * inverseDepth; }

    float place, inverseDepth;
  };

  static std::array<Corner, 2> cornersOf(const BeamSpace::Box& box, size_t picture) {
    const size_t next = (picture + 1) % 3;
    return {Corner::lower(box.far[picture], box.near[next]),
            Corner::upper(box.near[picture], box.far[next])};
  }

  std::array<Picture, 3> pictures_;
};

}  // namespace warren
