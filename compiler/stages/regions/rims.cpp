#include "compiler/stages/regions/rims.hpp"

#include <set>

namespace warren {
namespace {

bool touchesLevel(const Space& space, Vec3d point) {
  return space.tracer.isNear(point, space.tolerances.rimReach, seals);
}

bool isOpenInside(const Space& space, const Polygon& rim) {
  return rim.size() >= 3 && !touchesLevel(space, middleOf(rim));
}

bool hasFacesAllRound(const Space& space, const Polygon& rim) {
  for (size_t i = 0; i < rim.size(); ++i)
    if (!touchesLevel(space, pointAlong(rim[i], rim[(i + 1) % rim.size()], 0.5))) return false;
  return true;
}

}  // namespace

std::vector<Vec3d> cornersOnLevel(const Space& space, std::span<const Vec3d> corners) {
  std::vector<Vec3d> touching;
  std::ranges::copy_if(corners, std::back_inserter(touching),
                       [&](Vec3d corner) { return touchesLevel(space, corner); });
  return touching;
}

Polygon rimInFacePlane(const Space& space, std::span<const Vec3d> touching) {
  // A cut that touches more planes than this is the open side of a level, and no missing face.
  constexpr size_t kMostPlanes = 256;
  std::set<uint32_t> planes;
  for (Vec3d corner : touching) {
    for (uint32_t triangle : space.tracer.trianglesNear(corner, space.tolerances.rimReach))
      if (const uint32_t face = space.faces.triangleFaces[triangle]; face != kNone)
        planes.insert(space.faces.faces[face].plane);
    if (planes.size() > kMostPlanes) return {};
  }

  Polygon largest;
  double largestArea = 0;
  for (uint32_t index : planes) {
    const Planed& plane = space.faces.planes[index];
    std::vector<Vec3d> inPlane;
    std::ranges::copy_if(touching, std::back_inserter(inPlane), [&](Vec3d corner) {
      return plane.classify(corner, space.tolerances.rimReach) == Side::On;
    });
    const Polygon rim = convexHull(inPlane, plane);
    if (isOpenInside(space, rim) && areaOf(rim) > largestArea && hasFacesAllRound(space, rim)) {
      largest = rim;
      largestArea = areaOf(rim);
    }
  }
  return largest;
}

Polygon rimSquareTo(const Space& space, std::span<const Vec3d> touching, Vec3d normal) {
  if (touching.size() < 3) return {};
  const Planed plane = Planed::fromNormal(normal, middleOf(touching));
  const Polygon rim = convexHull(touching, plane);
  const bool isFlat = classifyFace(touching, plane, space.tolerances.roomSize) == Side::On;
  return isFlat && isOpenInside(space, rim) ? rim : Polygon();
}

}  // namespace warren
