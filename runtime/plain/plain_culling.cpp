// From Jones, "A new approach to the 'hidden line' problem" (1971): a cell is seen only through the
// portals on the way to it, so each portal narrows the frustum to its own outline.
#include "runtime/plain/plain_culling.hpp"

#include "warren/geometry/face.hpp"

namespace warren::plain {
namespace {

using Outline = std::vector<Vec3>;

/// In metres. What is thinner than this is rounding.
constexpr float kClipThickness = 1e-4F;

/// The part of a polygon that is in front of all the planes.
Outline clip(Outline polygon, const std::vector<Plane>& planes) {
  for (const Plane& plane : planes) {
    const Side side = classifyFace(polygon, plane, kClipThickness);
    if (side == Side::Front) continue;
    if (side != Side::Spanning) return {};
    Outline front;
    splitFace(
        polygon, plane, kClipThickness, [&](Vec3 corner) { front.push_back(corner); }, [](Vec3) {});
    polygon = std::move(front);
  }
  return polygon;
}

/// The planes through the eye and each edge of an opening, facing inward.
std::vector<Plane> pyramidThrough(Vec3 eye, const Outline& opening) {
  const bool facesEye = dot(areaVector(opening), eye - opening[0]) > 0;
  std::vector<Plane> planes;
  for (size_t i = 0; i < opening.size(); ++i) {
    const Plane side = Plane::fromCorners(eye, opening[i], opening[(i + 1) % opening.size()]);
    planes.push_back(facesEye ? side.flipped() : side);
  }
  return planes;
}

void lookOn(const Level& level, Vec3 eye, Doors doors, const Glimpse& glimpse,
            std::vector<Glimpse>& found) {
  found.push_back(glimpse);
  for (const uint32_t index : level.cell(glimpse.cell).portals) {
    const warren::Portal portal = level.portal(index);
    const Plane onward = portal.frontCell == glimpse.cell ? portal.plane.flipped() : portal.plane;
    // Sight leaves a cell only through a portal that is open, and that leads away from the eye.
    if (doors.isClosed(portal.door) || onward.faces(eye)) continue;
    const Outline opening = clip({portal.corners.begin(), portal.corners.end()}, glimpse.planes);
    if (opening.empty()) continue;
    // What is seen next lies beyond this portal, so no chain can go round in a circle.
    Glimpse next{portal.neighbourOf(glimpse.cell), pyramidThrough(eye, opening)};
    next.planes.push_back(onward);
    lookOn(level, eye, doors, next, found);
  }
}

}  // namespace

std::vector<Glimpse> lookThroughPortals(const Level& level, const Frustum& frustum, Doors doors) {
  const auto planes = std::span(frustum.planes).first(frustum.planeCount);
  std::vector<Glimpse> found;
  lookOn(level, frustum.eye, doors, {level.locate(frustum.eye), {planes.begin(), planes.end()}},
         found);
  return found;
}

bool shows(const Level& level, Vec3 eye, const Glimpse& glimpse, const Triangle& triangle) {
  const auto [a, b, c] = triangle.corners;
  const Plane plane = Plane::fromCorners(a, b, c);
  const Outline part = clip({a, b, c}, glimpse.planes);
  if (part.empty() || !(triangle.twoSided || plane.faces(eye))) return false;
  // The middle of what shows stands for all of it.
  Vec3 middle;
  for (const Vec3 corner : part) middle += corner / float(part.size());
  return level.locate(middle + plane.normal * (10 * kClipThickness)) == glimpse.cell;
}

}  // namespace warren::plain
