// The axes that a level was built along. Everything about its space is worked out in them, so a
// level compiles as well when it is turned or far from the origin as when it is not.
#pragma once

#include "compiler/stages/mesh/mesh.hpp"

namespace warren {

/// Takes things in from the level's coordinates to the frame's, and out again.
class Frame {
 public:
  /// `toLevel` must be rigid, and its translation exact in float.
  explicit Frame(const Mat4d& toLevel) : toLevel_(toLevel), fromLevel_(toLevel.rigidInverse()) {}

  InLevel<Vec3d> origin() const { return InLevel(toLevel_.column(3)); }

  Vec3d in(InLevel<Vec3d> point) const {
    return fromLevel_.direction(point.value - origin().value);
  }
  InLevel<Vec3d> out(Vec3d point) const {
    return InLevel(toLevel_.direction(point) + origin().value);
  }

  Vec3d directionIn(InLevel<Vec3d> direction) const {
    return fromLevel_.direction(direction.value);
  }
  InLevel<Vec3d> directionOut(Vec3d direction) const {
    return InLevel(toLevel_.direction(direction));
  }

  /// A box grows to hold its turned corners.
  Boundsd in(const InLevel<Boundsd>& box) const;
  InLevel<Boundsd> out(const Boundsd& box) const;

  std::array<Vec3d, 3> in(const InLevel<std::array<Vec3d, 3>>& triangle) const {
    const auto& [a, b, c] = triangle.value;
    return {in(InLevel(a)), in(InLevel(b)), in(InLevel(c))};
  }

 private:
  Mat4d toLevel_;
  Mat4d fromLevel_;
};

/// Returns the level's own axes if more of its area lines up with them than with the world's, and
/// otherwise the world's. The origin is the centre of its bounds.
Frame findFrame(const Mesh& mesh);

}  // namespace warren
