#include "runtime/character/crowd.hpp"

#include "common/slabs.hpp"
#include "runtime/collision/query.hpp"

namespace warren {
namespace {

Vec3 halfOf(const Shape& shape) { return shape.kind == Shape::Kind::Sphere ? Vec3{} : shape.half; }
float radiusOf(const Shape& shape) { return shape.kind == Shape::Kind::Box ? 0 : shape.radius; }

bool isUsable(const Body& body) {
  const Vec3 half = halfOf(body.shape);
  const float radius = radiusOf(body.shape);
  const bool isInsideOut = body.shape.kind == Shape::Kind::Box && half != absolute(half);
  return isInRange(body.position) && isInRange(half) && radius >= 0 && radius <= kMaxCoordinate &&
         !isInsideOut;
}

/// The way out of a box about the origin through its nearest side, for a point in it.
Separation throughNearestSide(Vec3d half, Vec3d point) {
  Separation way{{}, Boundsd::kFar};
  for (int axis = 0; axis < 3; ++axis) {
    const double depth = half[axis] - std::abs(point[axis]);
    if (depth >= way.depth) continue;
    way = {{}, depth};
    way.normal[axis] = point[axis] < 0 ? -1 : 1;
  }
  return way;
}

}  // namespace

NearbyBody::NearbyBody(const Body& body, uint32_t place, uint32_t self, Vec3d origin)
    : index(place),
      radius(radiusOf(body.shape)),
      isBox_(body.shape.kind == Shape::Kind::Box),
      side_(place < self ? 1 : -1),
      centre_(Vec3d(body.position) - origin),
      half_(halfOf(body.shape)) {
  triangles_[0] = {centre_ - half_, centre_ + half_, centre_ + half_};
  if (!isBox_) return;
  size_t count = 0;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Vec3d, 3> reach{};
    for (int step = 0; step < 3; ++step) reach[step][(axis + step) % 3] = half_[(axis + step) % 3];
    const auto [out, across, up] = reach;
    for (const Vec3d middle : {centre_ - out, centre_ + out})
      for (const Vec3d corner : {middle + across - up, middle - across + up})
        triangles_[count++] = {middle - across - up, middle + across + up, corner};
  }
}

Separation NearbyBody::separate(const Capsule& upright) const {
  constexpr double kNoDirection = 1e-6;  // Axes that are nearer than this many metres give none.
  if (isBox_) {
    // The capsule's segment is to the box as its centre is to a box that is so much taller.
    const Vec3d half = half_ + upright.halfSegment;
    Vec3d away;
    for (int axis = 0; axis < 3; ++axis)
      away[axis] = std::clamp(centre_[axis], -half[axis], half[axis]) - centre_[axis];
    if (length(away) > kNoDirection) return {normalise(away), upright.radius - length(away)};
    const Separation way = throughNearestSide(half, -centre_);
    return {way.normal, upright.radius + way.depth};
  }

  const Capsule both{upright.halfSegment, upright.radius + radius};
  const Vec3d nearest = contactPoint(both, triangles_[0]);
  const double above = std::max(std::abs(nearest.y) - upright.halfSegment.y, 0.0);
  if (length(Vec3d{nearest.x, above, nearest.z}) > kNoDirection)
    return warren::separate(both, triangles_[0]);
  const Vec3d aside = normalise(cross(half_, Vec3d{0, 1, 0}));
  return {(aside == Vec3d{} ? Vec3d{1, 0, 0} : aside) * side_, both.radius};
}

std::optional<Impact> NearbyBody::castRay(Vec3d motion) const {
  if (!isBox_) return {};
  const Times within = timesInBox({-half_, half_}, -centre_, motion, {0, 1});
  if (within.empty() || within.first == 0) return {};
  return Impact{within.first, throughNearestSide(half_, motion * within.first - centre_).normal};
}

void Crowd::forEachNear(const Bounds& box, Vec3d origin,
                        Callback<void(const NearbyBody&)> visit) const {
  for (uint32_t index = 0; index < bodies.size(); ++index) {
    const Body& body = bodies[index];
    const Vec3 half = absolute(halfOf(body.shape));
    const Bounds bounds =
        Bounds{body.position - half, body.position + half}.grown(radiusOf(body.shape));
    if (bounds.overlaps(box) && index != self && isUsable(body))
      visit(NearbyBody(body, index, self, origin));
  }
}

}  // namespace warren
