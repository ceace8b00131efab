// What each kind of surface does.
#pragma once

#include "warren/surface.hpp"

namespace warren {

constexpr bool blocksSight(SurfaceKind kind) {
  return kind == SurfaceKind::Solid || kind == SurfaceKind::Sky || kind == SurfaceKind::Occluder;
}
constexpr bool seals(SurfaceKind kind) {
  return blocksSight(kind) || kind == SurfaceKind::SeeThrough || kind == SurfaceKind::Clip;
}
constexpr bool collides(SurfaceKind kind) {
  return seals(kind) || kind == SurfaceKind::Door || kind == SurfaceKind::Detail ||
         kind == SurfaceKind::Part;
}
constexpr bool isAlwaysTwoSided(SurfaceKind kind) {
  return kind == SurfaceKind::SeeThrough || kind == SurfaceKind::Decoration;
}
constexpr bool isDrawn(SurfaceKind kind) {
  return kind == SurfaceKind::Solid || kind == SurfaceKind::Sky || isAlwaysTwoSided(kind) ||
         kind == SurfaceKind::Detail || kind == SurfaceKind::Part;
}
/// The other kinds must have no say in any stage, so that adding a volume changes nothing else.
constexpr bool isGeometry(SurfaceKind kind) { return isDrawn(kind) || collides(kind); }

}  // namespace warren
