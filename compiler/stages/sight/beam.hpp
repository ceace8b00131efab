// Sets of sight lines, bounded so that narrowing and joining them is a few minima and maxima.
//
// Take the lines that leave a box and head into one octant, and look at them along an axis. In that
// picture each one crosses the box's anti-diagonal. Cut that diagonal into strips, and keep for
// each strip the range of slopes that lines through it may have. To pass through a portal, a line
// must go below its upper corner and above its lower one, which narrows every range at once. A line
// must survive in all three pictures. Ranges only ever narrow along a path, so no error compounds.
#pragma once

#include "compiler/stages/sight/silhouette.hpp"

namespace warren {

/// An octant's space as measured from a source box, which becomes the unit cube.
struct BeamSpace {
  explicit BeamSpace(const Bounds& source)
      : origin(source.min), scale{1 / source.size().x, 1 / source.size().y, 1 / source.size().z} {}

  struct Box {
    std::array<float, 3> near, far;

    bool isAhead() const { return std::min({far[0], far[1], far[2]}) >= 0; }
  };

  Box operator()(const Bounds& box) const {
    Box result;
    for (int axis = 0; axis < 3; ++axis) {
      result.near[axis] = (box.min[axis] - origin[axis]) * scale[axis];
      result.far[axis] = (box.max[axis] - origin[axis]) * scale[axis];
    }
    return result;
  }

  Vec3 origin;
  std::array<float, 3> scale;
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
    for (size_t across = 0; across < 3; ++across) {
      const size_t up = (across + 1) % 3;
      const Corner lower = Corner::lower(box.far[across], box.near[up]);
      const Corner upper = Corner::upper(box.near[across], box.far[up]);
      const Picture& picture = pictures_[across];
      int alive = 0;
      for (int strip = 0; strip < kStrips; ++strip)
        alive |= -int(larger(lower.leastSlope(strip), picture.low[strip]) <=
                      smaller(upper.greatestSlope(strip), picture.high[strip]));
      if (alive == 0) return false;
    }
    return true;
  }

  /// Becomes the lines of `other` that pass through the shape. False if there are none.
  bool narrow(const Beam& other, const Silhouette& shape, const BeamSpace& space) {
    const BeamSpace::Box box = space(shape.bounds);
    if (!box.isAhead()) return false;
    for (size_t across = 0; across < 3; ++across) {
      const size_t up = (across + 1) % 3;
      const float left = box.near[across], right = box.far[across];
      const float bottom = box.near[up], top = box.far[up];
      const Silhouette::Picture& bevels = shape.pictures[across];
      const float wide = space.scale[across], tall = space.scale[up];
      Picture& picture = pictures_[across];
      const bool isAlive =
          bevels.isSquare()
              ? picture.narrow(other.pictures_[across], Corner::lower(right, bottom),
                               Corner::upper(left, top))
              : picture.narrow(other.pictures_[across],
                               Bevelled{Corner::lower(right - bevels.lower.across * wide, bottom),
                                        Corner::lower(right, bottom + bevels.lower.up * tall)},
                               Bevelled{Corner::upper(left + bevels.upper.across * wide, top),
                                        Corner::upper(left, top - bevels.upper.up * tall)});
      if (!isAlive) return false;
    }
    return true;
  }

  bool holds(const Beam& other) const {
    int lacks = 0;
    for (size_t index = 0; index < 3; ++index) {
      const Picture& own = pictures_[index];
      const Picture& added = other.pictures_[index];
      for (int strip = 0; strip < kStrips; ++strip)
        lacks |=
            -int(added.low[strip] <= added.high[strip]) &
            (-int(added.low[strip] < own.low[strip]) | -int(added.high[strip] > own.high[strip]));
    }
    return lacks == 0;
  }

  /// Widens it to hold `other` too.
  void join(const Beam& other) {
    for (size_t index = 0; index < 3; ++index) {
      Picture& own = pictures_[index];
      const Picture added = other.pictures_[index];
      for (int strip = 0; strip < kStrips; ++strip) {
        own.low[strip] = smaller(added.low[strip], own.low[strip]);
        own.high[strip] = larger(added.high[strip], own.high[strip]);
      }
    }
  }

 private:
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

  /// The slopes of each strip, which lie between -1 and 1.
  struct Picture {
    template <class Bound>
    bool narrow(const Picture& from, const Bound lower, const Bound upper) {
      Picture narrowed;
      int alive = 0;
      for (int strip = 0; strip < kStrips; ++strip) {
        const float least = larger(lower.leastSlope(strip), from.low[strip]);
        const float greatest = smaller(upper.greatestSlope(strip), from.high[strip]);
        // An empty range is pushed out of the way of the minimum and maximum that join it.
        const float push = least <= greatest ? 0 : 4;
        narrowed.low[strip] = least + push;
        narrowed.high[strip] = greatest - push;
        alive |= -int(least <= greatest);
      }
      *this = narrowed;
      return alive != 0;
    }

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

  struct Bevelled {
    float leastSlope(int strip) const { return smaller(a.leastSlope(strip), b.leastSlope(strip)); }
    float greatestSlope(int strip) const {
      return larger(a.greatestSlope(strip), b.greatestSlope(strip));
    }

    Corner a, b;
  };

  std::array<Picture, 3> pictures_;
};

}  // namespace warren
