#include "runtime/sound/carving.hpp"

#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// A corner within this many metres of a plane is on it.
constexpr double kOnCut = 1e-6;

}  // namespace

Carving::Carving(const Boundsd& box) : box_(box), stack_(1) {
  std::array<Planed, 6> planes;
  for (int side = 0; side < 6; ++side) {
    Vec3d inward;
    inward[side / 2] = side % 2 == 0 ? 1 : -1;
    planes[size_t(side)] = Planed::fromNormal(inward, side % 2 == 0 ? box.min : box.max);
  }
  for (const Planed& plane : planes) {
    const auto square = hugePortal(plane, box);
    polygon_.assign(square.data(), square.data() + square.size());
    for (const Planed& other : planes) clip(other);
    addFace(plane, {0, kNone});
  }
}

Planed Carving::inwardPlane(uint32_t face) const {
  return sideOfTop(faces_[face]) == 0 ? faces_[face].plane : faces_[face].plane.flipped();
}

/// Keeps what of the polygon is in front of a plane, or on it.
void Carving::clip(const Planed& plane) {
  auto isBehind = [&](Vec3d corner) { return plane.distanceTo(corner) < -kOnCut; };
  if (std::ranges::none_of(polygon_, isBehind)) return;
  spare_.clear();
  splitFace(
      polygon_, plane, kOnCut, [&](Vec3d corner) { spare_.push_back(corner); }, [](Vec3d) {});
  polygon_.swap(spare_);
}

/// Makes a face of the polygon.
void Carving::addFace(const Planed& plane, std::array<uint32_t, 2> sides) {
  if (polygon_.size() < 3) return;
  if (unusedFaces_.empty()) {
    unusedFaces_.push_back(uint32_t(faces_.size()));
    faces_.emplace_back();
  }
  const uint32_t index = unusedFaces_.back();
  unusedFaces_.pop_back();
  faces_[index].corners.swap(polygon_);
  faces_[index].plane = plane;
  faces_[index].sides = sides;
  for (const uint32_t piece : sides)
    if (piece < kFinished) stack_[piece].push_back(index);
}

void Carving::split(const Planed& plane) {
  const uint32_t front = top();
  const uint32_t back = size_;
  if (stack_.size() == back) stack_.emplace_back();
  touches(hugePortal(plane, box_), 0);
  oldFaces_.clear();
  oldFaces_.swap(stack_[front]);
  addFace(plane, {front, back});

  for (const uint32_t index : oldFaces_) {
    Face& face = faces_[index];
    const Side side = classifyFace(face.corners, plane, kOnCut);
    std::array<uint32_t, 2> sidesBehind = face.sides;
    sidesBehind[sideOfTop(face)] = back;
    stack_[side == Side::Back ? back : front].push_back(index);
    if (side == Side::Back) face.sides = sidesBehind;
    if (side != Side::Spanning) continue;

    spare_.clear();
    polygon_.clear();
    splitFace(
        face.corners, plane, kOnCut, [&](Vec3d corner) { spare_.push_back(corner); },
        [&](Vec3d corner) { polygon_.push_back(corner); });
    face.corners.swap(spare_);
    addFace(Planed(face.plane), sidesBehind);
  }
  ++size_;
}

void Carving::finish(uint32_t number, Callback<void(uint32_t, Vec3d)> meets) {
  for (const uint32_t index : stack_[top()]) {
    Face& face = faces_[index];
    const size_t side = sideOfTop(face);
    const uint32_t other = face.sides[1 - side];
    face.sides[side] = kFinished | number;
    if (other < kFinished) continue;
    if (number != kNone && other != kNone) meets(other & ~kFinished, meanOf(face.corners));
    unusedFaces_.push_back(index);
  }
  stack_[top()].clear();
  --size_;
}

const Carving::Polygon& Carving::corners() {
  polygon_.clear();
  for (const uint32_t face : stack_[top()])
    for (const Vec3d corner : faces_[face].corners) polygon_.push_back(corner);
  return polygon_;
}

bool Carving::reachesPast(const Planed& plane) const {
  for (const uint32_t face : stack_[top()])
    for (const Vec3d corner : faces_[face].corners)
      if (plane.distanceTo(corner) > 0) return true;
  return false;
}

bool Carving::touches(std::span<const Vec3d> polygon, double margin) {
  polygon_.assign(polygon.data(), polygon.data() + (stack_[top()].empty() ? 0 : polygon.size()));
  for (const uint32_t face : stack_[top()]) {
    const Planed plane = inwardPlane(face);
    clip({plane.normal, plane.offset + margin});
  }
  return !polygon_.empty();
}

double Carving::depthOf(Vec3d point) const {
  double depth = Boundsd::kFar;
  for (const uint32_t face : stack_[top()])
    depth = std::min(depth, inwardPlane(face).distanceTo(point));
  return depth;
}

}  // namespace warren
