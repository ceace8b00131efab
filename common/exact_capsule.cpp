#include "common/exact.hpp"

namespace warren {
namespace {

/// The nearest points found so far between the capsule's segment and the triangle.
struct NearestPair {
  void offer(Vec3d segmentPoint, Vec3d trianglePoint, bool withinFace = false) {
    const double squared = dot(segmentPoint - trianglePoint, segmentPoint - trianglePoint);
    if (squared < distanceSquared) *this = {segmentPoint, trianglePoint, squared, withinFace};
  }

  Vec3d onSegment, onTriangle;
  double distanceSquared = std::numeric_limits<double>::max();
  bool isOnFace = false;
};

double clampedRatio(double numerator, double denominator, double low) {
  return denominator > 0 ? std::max(low, std::min(numerator / denominator, 1.0)) : 0;
}

// After Ericson, "Real-Time Collision Detection" (2005), 5.1.9.
inline void offerEdge(NearestPair& pair, Vec3d half, Vec3d start, Vec3d edge) {
  const double halfSquared = dot(half, half);
  const double edgeSquared = dot(edge, edge);
  const double shared = dot(half, edge);
  const double halfToStart = dot(half, start);
  const double edgeToStart = dot(edge, start);
  double alongHalf = clampedRatio(halfToStart * edgeSquared - shared * edgeToStart,
                                  halfSquared * edgeSquared - shared * shared, -1);
  const double alongEdge = clampedRatio(shared * alongHalf - edgeToStart, edgeSquared, 0);
  alongHalf = clampedRatio(halfToStart + shared * alongEdge, halfSquared, -1);
  pair.offer(half * alongHalf, start + edge * alongEdge);
}

NearestPair nearestPair(const Vec3d& half, const Corners& triangle) {
  NearestPair pair;
  const Vec3d normal = edgeCross(triangle);
  if (const double scale = dot(normal, normal); scale > kNoArea) {
    // The point of the segment that is nearest to the plane settles it, if it lies over the face.
    const double height = dot(normal, triangle[0]);
    const double tilt = dot(normal, half);
    const Vec3d point = half * clampedRatio(height * tilt, tilt * tilt, -1);
    if (isOver(triangle, normal, point)) {
      pair.offer(point, point + normal * ((height - dot(normal, point)) / scale), true);
      return pair;
    }
  }
  for (size_t i = 0; i < 3; ++i)
    offerEdge(pair, half, triangle[i], triangle[(i + 1) % 3] - triangle[i]);
  return pair;
}

/// The earliest time at which a point, moving from the origin, comes within a radius of any of the
/// features that it is offered.
class Approach {
 public:
  Approach(Vec3d motion, double radius, double limit)
      : motion_(motion), radiusSquared_(radius * radius), radius_(radius), earliest_(limit) {}

  void point(Vec3d position) {
    if (const auto t = enterBall(position, motion_, radiusSquared_))
      accept(*t, motion_ * *t - position);
  }

  /// A segment without its ends.
  void segment(Vec3d start, Vec3d along) {
    const double scale = dot(along, along);
    const auto t = enterBall(cross(start, along), cross(motion_, along), radiusSquared_ * scale);
    if (!t) return;
    const Vec3d offset = motion_ * *t - start;
    const double place = dot(offset, along);
    if (place >= 0 && place <= scale) accept(*t, offset * scale - along * place);
  }

  /// A parallelogram without its edges. True if those need not be offered, since its plane is not
  /// reached in time or is reached within it.
  bool parallelogram(Vec3d corner, Vec3d first, Vec3d second) {
    const Vec3d normal = cross(first, second);
    const double height = dot(normal, corner);
    if (std::abs(height) <= radius_ * length(normal) || dot(normal, normal) <= kNoArea)
      return false;
    const auto t = reachPlane(normal, height);
    if (!t) return true;
    const Vec3d offset = motion_ * *t - corner;
    const double u = dot(cross(offset, second), normal);
    const double v = dot(cross(first, offset), normal);
    if (std::min(u, v) < 0 || std::max(u, v) > dot(normal, normal)) return false;
    accept(*t, normal * dot(normal, offset));
    return true;
  }

  /// When it comes within the radius of the plane `dot(normal, p) = height`, from further away.
  std::optional<double> reachPlane(Vec3d normal, double height) const {
    const double speed = dot(normal, motion_);
    if (speed * height <= 0) return {};
    const double t = (std::abs(height) - radius_ * length(normal)) / std::abs(speed);
    return t >= 0 && t <= earliest_ ? std::optional(t) : std::nullopt;
  }

  std::optional<Impact> result() const {
    if (normal_ == Vec3d{}) return {};
    return Impact{earliest_, normal_};
  }

 private:
  // The cross product avoids the cancellation of the textbook discriminant on long sweeps.
  std::optional<double> enterBall(Vec3d centre, Vec3d velocity, double radiusSquared) const {
    const double speedSquared = dot(velocity, velocity);
    const double closing = dot(centre, velocity);
    const Vec3d aside = cross(centre, velocity);
    const double discriminant = radiusSquared * speedSquared - dot(aside, aside);
    if (!(std::min(discriminant, closing) > 0)) return {};
    const double t = (closing - std::sqrt(discriminant)) / speedSquared;
    return t >= 0 && t <= earliest_ ? std::optional(t) : std::nullopt;
  }

  void accept(double t, Vec3d normal) {
    earliest_ = t;
    normal_ = normal;
  }

  Vec3d motion_;
  double radiusSquared_, radius_, earliest_;
  Vec3d normal_;
};

}  // namespace

Separation separate(const Capsule& capsule, const Corners& triangle) {
  constexpr double kPierced = 1e-9;  // metres; nearer, the pair gives no direction
  const NearestPair pair = nearestPair(capsule.halfSegment, triangle);
  const double apart = std::sqrt(pair.distanceSquared);
  if (apart > kPierced && !pair.isOnFace)
    return {(pair.onSegment - pair.onTriangle) / apart, capsule.radius - apart};

  Vec3d normal = normalise(edgeCross(triangle));
  if (normal == Vec3d{}) normal = {0, 1, 0};
  const double height = -dot(normal, triangle[0]);
  return {height < 0 ? -normal : normal,
          capsule.radius + std::abs(dot(normal, capsule.halfSegment)) - std::abs(height)};
}

Vec3d contactPoint(const Capsule& capsule, const Corners& triangle) {
  return nearestPair(capsule.halfSegment, triangle).onTriangle;
}

// The centre meets the triangle drawn out along the segment into a prism, and rounded.
std::optional<Impact> firstImpact(const Capsule& capsule, const Corners& triangle,
                                  const Vec3d& motion, double limit) {
  const Vec3d half = capsule.halfSegment;
  Approach approach(motion, capsule.radius, limit);
  const Vec3d normal = edgeCross(triangle);
  if (dot(normal, normal) > kNoArea) {
    const double height = dot(normal, triangle[0]);
    const Vec3d nearEnd = dot(normal, half) * height > 0 ? half : -half;
    const double fromNearEnd = height - dot(normal, nearEnd);
    if (const auto t = approach.reachPlane(normal, fromNearEnd);
        t && fromNearEnd * height > 0 && isOver(triangle, normal, nearEnd + motion * *t))
      return Impact{*t, normal * -height};
  }
  for (size_t i = 0; i < 3; ++i) {
    const Vec3d corner = triangle[i];
    const Vec3d edge = triangle[(i + 1) % 3] - corner;
    if (half != Vec3d{} && approach.parallelogram(corner - half, edge, half * 2)) continue;
    approach.point(corner - half);
    approach.segment(corner - half, edge);
    if (half == Vec3d{}) continue;
    approach.point(corner + half);
    approach.segment(corner + half, edge);
    approach.segment(corner - half, half * 2);
  }
  return approach.result();
}

}  // namespace warren
