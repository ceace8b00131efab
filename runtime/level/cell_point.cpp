// Finding a point in a cell. The middle of its box will not do, since a cell need not be convex and
// may hold props.
#include "warren/level.hpp"

namespace warren {
namespace {

/// The points of a sequence that starts at a box's centre and fills the box evenly. Its steps are
/// the inverse powers of the root of x^4 = x + 1, as in Roberts's sequence R3 (2018).
Vec3 evenlySpread(const Bounds& box, int index) {
  constexpr Vec3d kSteps{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
  Vec3 point;
  for (int axis = 0; axis < 3; ++axis) {
    const double turns = 0.5 + index * kSteps[axis];
    point[axis] = box.min[axis] + float(turns - std::floor(turns)) * box.size()[axis];
  }
  return point;
}

/// Whether a point is in a cell, and so are the six points that are `room` metres from it.
bool hasRoom(const Level& level, uint32_t cell, Vec3 point, float room) {
  for (const Vec3 way : {Vec3{}, Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, -1, 0},
                         Vec3{0, 0, 1}, Vec3{0, 0, -1}})
    if (level.locate(point + way * room) != cell) return false;
  return true;
}

}  // namespace

std::optional<Vec3> Level::pointInCell(uint32_t cell) const {
  constexpr int kTries = 256;
  if (cell >= info().cells) return {};
  const Cell wanted = this->cell(cell);
  for (const float room : {0.5F, 0.1F, 0.01F, 0.0F}) {
    for (int index = 0; index < kTries; ++index)
      if (const Vec3 point = evenlySpread(wanted.bounds, index); hasRoom(*this, cell, point, room))
        return point;

    // A thin cell fills little of its box, but it lies against its portals.
    for (const uint32_t index : wanted.portals) {
      const Portal way = portal(index);
      Vec3 middle;
      for (const Vec3 corner : way.corners) middle += corner / float(way.corners.size());
      const float inward = std::max(2 * room, 0.001F) * (way.frontCell == cell ? 1.0F : -1.0F);
      if (const Vec3 point = middle + way.plane.normal * inward; hasRoom(*this, cell, point, room))
        return point;
    }
  }
  return {};
}

}  // namespace warren
