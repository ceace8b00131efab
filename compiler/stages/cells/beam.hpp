// Sets of sight lines, bounded so that narrowing and joining them is a few minima and maxima.
//
// The plain statement: a line in a plane is a place and a slope, and from one place, the lines that
// pass between two points lie between two slopes. A beam keeps those bounds, for a few ranges of
// the place. It is warren's own stand-in for the separating planes of Teller and Séquin.
//
//                          o upper corner
//       +-----+       .    |
//       | \   |  .         | portal        The slopes that lead from one strip (=)
//       |   = .  .  .  .   o               of the source's diagonal through a portal.
//       +-----+              lower corner
//
// Take the lines that leave a box and head into one octant, and look at them along an axis. In that
// picture each one crosses the box's diagonal that lies athwart it. Cut that into strips, and keep
// for each strip the range of slopes that lines through it may have. To pass through a portal, a
// line must go below its upper corner and above its lower one, which narrows every range at once. A
// line must survive in all three pictures. Ranges only ever narrow along a path, so no error
// compounds.
#pragma once

#include <limits>

#include "compiler/stages/cells/silhouette.hpp"
#include "compiler/support/branchless.hpp"

namespace warren {

/// The coordinates that beams use: those of an octant, scaled so that the source is the unit cube.
struct BeamSpace {
  explicit BeamSpace(const LaneBox& box) : source(box), scale(1 / (box.far - box.near)) {}

  LaneBox operator()(const LaneBox& box) const {
    return {(box.near - source.near) * scale, (box.far - source.near) * scale};
  }

  LaneBox source;
  Float4 scale;
};

/// A corner of a shape, with one lane for each picture. It is given by its place along the source's
/// diagonal, from -1 to 1, and by its depth beyond that diagonal.
struct BeamCorner {
  static BeamCorner lower(Float4 x, Float4 y) { return slid(x, y, -1); }
  static BeamCorner upper(Float4 x, Float4 y) { return slid(x, y, 1); }

  /// Returns the slopes of the lines that reach it, in one picture, from four places on the
  /// diagonal.
  template <int kPicture>
  Float4 slopesFrom(Float4 starts) const {
    return (place.pick<kPicture>() - starts) * inverseDepth.pick<kPicture>();
  }

  Float4 place, inverseDepth;

 private:
  /// A corner that is not beyond the diagonal would give endless slopes, so it is slid there along
  /// the steepest slope. It then still admits every line that it admitted before.
  static BeamCorner slid(Float4 x, Float4 y, float slope) {
    constexpr float kLeastDepth = 1e-3F;
    constexpr float kSlack = 1e-6F;  // This is more than the rounding of a slope.
    const Float4 beyond = x + y - 1;
    const Float4 depth = max(beyond, kLeastDepth);
    return {y - x + slope * (depth - beyond + kSlack * depth), 1 / depth};
  }
};

/// A set of lines that leave the source. More strips bound it more tightly, and take longer.
template <int kStrips>
class Beam {
 public:
  /// Returns the beam of every line of the octant.
  static Beam whole() {
    Beam beam;
    beam.slopes_.fill({-1, 1});
    return beam;
  }

  /// Whether any line may pass through a box of beam space.
  bool meets(const LaneBox& box) const {
    Beam unused;
    return unused.narrow(*this, box);
  }

  /// Becomes the lines of `other` that pass through the shape. Returns false if there are none.
  bool narrow(const Beam& other, const Silhouette& shape, const BeamSpace& space) {
    const LaneBox box = space(shape.box);
    if (anyAtMost(box.far, 0)) return false;
    if (!shape.isBevelled) return narrow(other, box);
    // A bevel puts two corners in the place of one.
    const Float4 bottom = nextAxes(box.near);
    const Float4 top = nextAxes(box.far);
    const Float4 upScale = nextAxes(space.scale);
    return narrow(other,
                  std::array{BeamCorner::lower(box.far - shape.lower.across * space.scale, bottom),
                             BeamCorner::lower(box.far, bottom + shape.lower.up * upScale)},
                  std::array{BeamCorner::upper(box.near + shape.upper.across * space.scale, top),
                             BeamCorner::upper(box.near, top - shape.upper.up * upScale)});
  }

  /// Whether every line of `other` is in this beam too.
  bool holds(const Beam& other) const {
    Float4 excess = 0;
    for (size_t index = 0; index < slopes_.size(); ++index) {
      const auto& [low, high] = other.slopes_[index];
      const Float4 outside = max(slopes_[index].low - low, high - slopes_[index].high);
      // An empty range has no lines, and so none that are outside.
      const Float4 outsideIfEmpty = whereAbove(low, high, outside);
      excess = max(excess, outside - outsideIfEmpty);
    }
    return !anyAtMost(std::numeric_limits<float>::min(), excess);
  }

  /// Widens the beam to hold `other` too.
  void join(const Beam& other) {
    for (size_t index = 0; index < slopes_.size(); ++index)
      slopes_[index] = {min(slopes_[index].low, other.slopes_[index].low),
                        max(slopes_[index].high, other.slopes_[index].high)};
  }

 private:
  /// Strips are handled in groups of four, one in each lane.
  static constexpr int kGroups = kStrips / 4;

  bool narrow(const Beam& other, const LaneBox& box) {
    return narrow(other, std::array{BeamCorner::lower(box.far, nextAxes(box.near))},
                  std::array{BeamCorner::upper(box.near, nextAxes(box.far))});
  }

  template <class BeamCorners>
  bool narrow(const Beam& other, const BeamCorners& lower, const BeamCorners& upper) {
    const bool first = narrowPicture<0>(other, lower, upper);
    const bool second = narrowPicture<1>(other, lower, upper);
    const bool third = narrowPicture<2>(other, lower, upper);
    return bothHold(first, bothHold(second, third));
  }

  /// Narrows one picture to the lines that pass above a lower corner and below an upper one.
  /// Returns whether any strip has lines left.
  template <int kPicture, class BeamCorners>
  bool narrowPicture(const Beam& other, const BeamCorners& lower, const BeamCorners& upper) {
    constexpr float kWidth = 2.0F / kStrips;
    Float4 leastShortfall = 1;
    for (int group = 0; group < kGroups; ++group) {
      const Float4 starts = Float4(0, 1, 2, 3) * kWidth + (4 * kWidth * float(group) - 1);
      const Float4 ends = starts + kWidth;
      Float4 low = lower[0].template slopesFrom<kPicture>(ends);
      Float4 high = upper[0].template slopesFrom<kPicture>(starts);
      for (size_t corner = 1; corner < lower.size(); ++corner) {
        low = min(low, lower[corner].template slopesFrom<kPicture>(ends));
        high = max(high, upper[corner].template slopesFrom<kPicture>(starts));
      }
      const size_t index = kPicture * kGroups + group;
      low = max(low, other.slopes_[index].low);
      high = min(high, other.slopes_[index].high);
      leastShortfall = min(leastShortfall, low - high);
      // The ends of an empty range are pushed past all slopes, so that join() ignores them.
      const Float4 push = whereAbove(low, high, 4);
      slopes_[index] = {low + push, high - push};
    }
    return anyAtMost(leastShortfall, 0);
  }

  /// The ranges of slope in four strips of one picture. Slopes lie between -1 and 1.
  struct Slopes {
    Float4 low, high;
  };

  std::array<Slopes, 3 * kGroups> slopes_;
};

}  // namespace warren
