// The axes that a level was built along. Everything about its space is worked out in them, so a
// level compiles as well when it is turned or far from the origin as when it is not.
#pragma once

#include "compiler/stages/mesh/mesh.hpp"

namespace warren {

struct Frame {
  Mat4d toLevel;  // rigid, and its translation is exact in float
  Mat4d fromLevel;

  Vec3d in(Vec3d levelPoint) const { return fromLevel.direction(levelPoint - toLevel.column(3)); }
  Vec3d out(Vec3d framePoint) const { return toLevel.direction(framePoint) + toLevel.column(3); }
  Boundsd in(const Boundsd& levelBox) const;
  Boundsd out(const Boundsd& frameBox) const;

  std::array<Vec3d, 3> in(const std::array<Vec3d, 3>& corners) const {
    return {in(corners[0]), in(corners[1]), in(corners[2])};
  }
};

/// The level's own axes if most of its area lines up with some, and otherwise the world's.
Frame findFrame(const Mesh& mesh);

}  // namespace warren
