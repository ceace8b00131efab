// Getting a body out of what it overlaps.
#pragma once

#include "runtime/character/body.hpp"

namespace warren {

/// A place near `position` that has room for the body, and for its whole skin if there is one. The
/// straight way there takes its centre through no surface. Ground pushes straight up, so that a
/// sloping deck lifts a rider and does not shed it. Sets `body.skin` to what there is room for.
///
/// The body goes where its overlaps push it. If they push against each other, this searches all
/// round, up to `farthest` away.
std::optional<Vec3d> findRoom(CharacterBody& body, Vec3d position, double farthest);

/// Finds room as far away as the body's half height.
inline std::optional<Vec3d> findRoom(CharacterBody& body, Vec3d position) {
  return findRoom(body, position, body.radius + std::max(body.halfSegment, body.radius));
}

}  // namespace warren
