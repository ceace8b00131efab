// Convex polygons within one plane. These are the tuned forms of classifyFace() and splitFace():
// two coordinates make them much quicker than three.
#pragma once

#include "compiler/support/branchless.hpp"
#include "compiler/support/polygon.hpp"
#include "compiler/support/scratch_stack.hpp"

namespace warren::flat {

struct Point {
  double x, y;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point p, double s) { return {p.x * s, p.y * s}; }
  friend double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
  /// Returns it turned a quarter counter-clockwise.
  Point turned() const { return {-y, x}; }
};

using Points = std::span<const Point>;

/// The line along which another plane crosses this one. Heights are distances from that plane, and
/// not from the line, so the normal may be shorter than 1.
struct Line {
  Point normal;
  double offset;

  double heightOf(Point point) const { return dot(normal, point) + offset; }
};

/// An origin and two axes in a plane. Counter-clockwise is as seen from the plane's front.
class Basis {
 public:
  explicit Basis(const Planed& plane)
      : plane_(plane), origin_(plane.project({})), axes_(plane.tangents()) {}

  const Planed& plane() const { return plane_; }
  Point project(Vec3d point) const { return {dot(point, axes_[0]), dot(point, axes_[1])}; }
  Line lineOf(const Planed& other) const {
    return {project(other.normal), other.distanceTo(origin_)};
  }
  /// Takes a point back into space.
  Vec3d lift(Point point) const { return origin_ + axes_[0] * point.x + axes_[1] * point.y; }
  Polygon lift(Points corners) const {
    Polygon polygon;
    for (Point corner : corners) polygon.push_back(lift(corner));
    return polygon;
  }
  Boundsd boundsOf(Points corners) const {
    Boundsd bounds;
    for (Point corner : corners) bounds.add(lift(corner));
    return bounds;
  }

 private:
  Planed plane_;
  Vec3d origin_;
  std::array<Vec3d, 2> axes_;
};

inline Side classify(Points corners, const Line& line, double thickness) {
  double low = 0;
  double high = 0;
  for (Point corner : corners) {
    low = lesser(low, line.heightOf(corner));
    high = greater(high, line.heightOf(corner));
  }
  const bool reachesFront = high > thickness;
  const bool reachesBack = low < -thickness;
  // Side::Spanning has the bits of both sides.
  return Side(int(reachesFront) * int(Side::Front) | int(reachesBack) * int(Side::Back));
}

inline double areaOf(Points corners) {
  double twice = 0;
  for (size_t i = 2; i < corners.size(); ++i)
    twice += dot((corners[i - 1] - corners[0]).turned(), corners[i] - corners[0]);
  return std::abs(twice) / 2;
}

inline double perimeterOf(Points corners) {
  double sum = 0;
  Point from = corners.back();
  for (Point to : corners) {
    sum += std::sqrt(dot(to - from, to - from));
    from = to;
  }
  return sum;
}

/// Returns the mean of the corners, which lies inside.
inline Point middleOf(Points corners) {
  Point sum{};
  for (Point corner : corners) sum = sum + corner;
  return sum * (1 / double(corners.size()));
}

/// The runs of a stack that hold what lies in front of a line, and what lies behind it.
struct SplitSlices {
  format::Slice front, back;
};

/// Splits a polygon that is on a stack as splitFace() does, and pushes the two parts.
inline SplitSlices split(ScratchStack<Point>& stack, format::Slice polygon, const Line& line,
                         double thickness) {
  // There is room for a cut on every edge, since rounding can leave a sliver not quite convex.
  const uint32_t room = 2 * polygon.count + 1;
  const uint32_t first = stack.push(2 * room);
  BranchlessList<Point> front(&stack[first]);
  BranchlessList<Point> back(&stack[first + room]);
  Point from = stack[polygon].back();
  double start = line.heightOf(from);
  for (const Point to : stack[polygon]) {
    const double end = line.heightOf(to);
    const bool crosses = bothHold(lesser(start, end) < -thickness, greater(start, end) > thickness);
    const Point crossing = from + (to - from) * (start / (start - end));
    front.addIf(crosses, crossing);
    back.addIf(crosses, crossing);
    front.addIf(end >= -thickness, to);
    back.addIf(end <= thickness, to);
    from = to;
    start = end;
  }
  return {{first, front.size()}, {first + room, back.size()}};
}

}  // namespace warren::flat
