// Convex polygons within one plane. These are the tuned forms of classifyFace() and splitFace():
// two coordinates make them much quicker than three.
#pragma once

#include "compiler/support/polygon.hpp"
#include "compiler/support/scratch_stack.hpp"

namespace warren::flat {

struct Point {
  double x, y;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point p, double s) { return {p.x * s, p.y * s}; }
  friend double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
  /// A quarter turn counter-clockwise.
  Point turned() const { return {-y, x}; }
};

using Corners = std::span<const Point>;

/// Where a plane crosses this one. Heights are over that plane, so the normal may be short.
struct Line {
  Point normal;
  double offset;

  double heightOf(Point point) const { return dot(normal, point) + offset; }
};

/// Coordinates on a plane, in metres. Counter-clockwise is as seen from its front.
class Basis {
 public:
  explicit Basis(const Planed& plane)
      : plane_(plane), origin_(plane.project({})), axes_(plane.tangents()) {}

  const Planed& plane() const { return plane_; }
  Point shadowOf(Vec3d point) const { return {dot(point, axes_[0]), dot(point, axes_[1])}; }
  Line lineOf(const Planed& other) const {
    return {shadowOf(other.normal), other.distanceTo(origin_)};
  }
  Vec3d lift(Point point) const { return origin_ + axes_[0] * point.x + axes_[1] * point.y; }
  Polygon lift(Corners corners) const {
    Polygon polygon;
    for (Point corner : corners) polygon.push_back(lift(corner));
    return polygon;
  }
  Boundsd boundsOf(Corners corners) const {
    Boundsd bounds;
    for (Point corner : corners) bounds.add(lift(corner));
    return bounds;
  }

 private:
  Planed plane_;
  Vec3d origin_;
  std::array<Vec3d, 2> axes_;
};

inline Side classify(Corners corners, const Line& line, double thickness) {
  double low = 0;
  double high = 0;
  for (Point corner : corners) {
    low = std::min(low, line.heightOf(corner));
    high = std::max(high, line.heightOf(corner));
  }
  return Side(int(high > thickness) | int(low < -thickness) << 1);
}

inline double areaOf(Corners corners) {
  double twice = 0;
  for (size_t i = 2; i < corners.size(); ++i)
    twice += dot((corners[i - 1] - corners[0]).turned(), corners[i] - corners[0]);
  return std::abs(twice) / 2;
}

inline double perimeterOf(Corners corners) {
  double sum = 0;
  Point from = corners.back();
  for (Point to : corners) {
    sum += std::sqrt(dot(to - from, to - from));
    from = to;
  }
  return sum;
}

/// The mean of the corners, which lies inside.
inline Point middleOf(Corners corners) {
  Point sum{};
  for (Point corner : corners) sum = sum + corner;
  return sum * (1 / double(corners.size()));
}

struct Halves {
  format::Slice front, back;
};

/// As splitFace(), for a polygon on a stack, onto which the halves go. Which corners go where
/// cannot be foreseen, so each is written to both halves, and only the counts differ.
inline Halves split(ScratchStack<Point>& stack, format::Slice polygon, const Line& line,
                    double thickness) {
  // Room for a cut on every edge, since rounding can leave a sliver not quite convex.
  const uint32_t room = 2 * polygon.count + 1;
  Halves halves{{stack.push(2 * room), 0}, {}};
  halves.back.first = halves.front.first + room;
  Point* front = &stack[halves.front.first];
  Point* back = &stack[halves.back.first];
  Point from = stack[polygon].back();
  double start = line.heightOf(from);
  for (const Point to : stack[polygon]) {
    const double end = line.heightOf(to);
    const uint32_t crosses =
        uint32_t(std::min(start, end) < -thickness) & uint32_t(std::max(start, end) > thickness);
    front[halves.front.count] = back[halves.back.count] =
        from + (to - from) * (start / (start - end));
    front[halves.front.count += crosses] = back[halves.back.count += crosses] = to;
    halves.front.count += uint32_t(end >= -thickness);
    halves.back.count += uint32_t(end <= thickness);
    from = to;
    start = end;
  }
  return halves;
}

}  // namespace warren::flat
