#include "runtime/visibility/screen.hpp"

#include <utility>

#include "formats/records.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// The screen's half size: a little over 89.9 degrees.
constexpr float kScreen = 1000;
/// Each side of a window is moved out by this much, for rounding.
constexpr float kWindowMargin = 1e-4F;

/// The corners of a window, as directions from the eye.
class WindowCorners {
 public:
  explicit WindowCorners(const Window& window)
      : x_(window.sides.pick<0, 1, 0, 1>() * Float4(1, -1, 1, -1)),
        y_(window.sides.pick<2, 2, 3, 3>() * Float4(1, 1, -1, -1)),
        rounding_(1e-6F * (1 + max(x_, 0 - x_) + max(y_, 0 - y_))) {}

  /// The least and the most, given rounding, that each corner may lie above the plane through the
  /// eye and the edge from `a` to `b`.
  std::pair<Float4, Float4> heightsOver(const ViewPoint& a, const ViewPoint& b) const {
    const Float4 tilt = a.aside * b.ahead - a.ahead * b.aside;
    const Float4 turn = a.aside * b.aside.pick<2>() - a.aside.pick<2>() * b.aside;
    const Float4 heights = tilt.pick<2>() * x_ - tilt.pick<0>() * y_ + turn.pick<0>();
    const Float4 squares = a.aside * a.aside + b.aside * b.aside;
    const Float4 error =
        rounding_ * (squares + squares.pick<2, 3, 0, 1>() + a.ahead * a.ahead + b.ahead * b.ahead);
    return {heights - error, heights + error};
  }

 private:
  Float4 x_, y_, rounding_;
};

/// The bounds on the screen of the part of a convex polygon that shows in a window. That part's
/// corners end the stretches of its edges within the window, or are corners of the window. So
/// nothing need be clipped, which would take branches that cannot be predicted.
Window boundsWithin(std::span<const ViewPoint> polygon, const Window& window, float nearest) {
  constexpr float kAway = 1e30F;  // added to a value, it keeps that from being the least
  const WindowCorners windowCorners(window);
  Float4 bounds = kAway;
  Float4 leastDepth = kAway;
  Float4 belowAll = -kAway;
  Float4 aboveAll = kAway;
  Vec3 area;
  const ViewPoint* from = &polygon.back();
  for (const ViewPoint& to : polygon) {
    const Float4 start = from->within(window);
    const Float4 end = to.within(window);
    // The shares of the edge that lie outside, at its two ends.
    const Float4 perStep = -1 / max(start - end, end - start);
    const Float4 head = greatestOf(min(max(start * perStep, 0), 2));
    const Float4 tail = greatestOf(min(max(end * perStep, 0), 2));
    const Float4 missed = whereAbove(head + tail, 1, kAway);
    for (const Float4 share : {head, 1 - tail}) {
      const Float4 depth = from->ahead + (to.ahead - from->ahead) * share;
      const Float4 aside = from->aside + (to.aside - from->aside) * share;
      bounds = min(aside / max(depth, nearest) + missed, bounds);
      leastDepth = min(depth + missed, leastDepth);
    }
    const auto [least, most] = windowCorners.heightsOver(*from, to);
    belowAll = max(belowAll, least);
    aboveAll = min(aboveAll, most);
    area += cross(from->position(), to.position());
    from = &to;
  }
  // A polygon that comes right up to the eye has no bounded picture.
  if (anyAtMost(leastDepth, nearest)) return window;

  // A corner of the window that is inside every edge keeps both of its sides where they are.
  const Float4 inside = dot(area, from->position()) > 0 ? aboveAll : 0 - belowAll;
  const Float4 reachesSide = max(inside.pick<0, 1, 0, 2>(), inside.pick<2, 3, 1, 3>());
  return {max(bounds - kWindowMargin - whereAbove(reachesSide, 0, 2 * kAway), window.sides)};
}

/// The bounds on the screen of what lies in front of some lines on it.
Window boundsBefore(std::span<const Vec3> normals) {
  std::array<Vec3, Frustum::kMaxPlanes + 4> corners = {{{-kScreen, -kScreen, 1},
                                                        {kScreen, -kScreen, 1},
                                                        {kScreen, kScreen, 1},
                                                        {-kScreen, kScreen, 1}}};
  size_t count = 4;
  for (Vec3 normal : normals) {
    const auto copy = corners;
    const auto uncut = std::span(copy).first(count);
    count = 0;
    splitFace(
        uncut, Plane{normal, 0}, 0,
        [&](Vec3 corner) {
          if (count < corners.size()) corners[count++] = corner;
        },
        [](Vec3) {});
  }
  Window window;
  for (const auto [x, y, z] : std::span(corners).first(count))
    window = window.joinedWith({{x, -x, y, -y}});
  return window;
}

}  // namespace

Screen::Screen(const ViewVolume& volume)
    : eye_(volume.eye),
      direction_(volume.direction),
      isParallel_(volume.isParallel()),
      precision_(volume.precision()) {
  std::array<Plane, Frustum::kMaxPlanes> sides;
  size_t count = 0;
  Vec3 ahead;
  float unit = 1;  // of the screen, in metres
  for (const Plane& plane : volume.planes()) {
    if (!volume.runsAlong(plane)) continue;
    sides[count++] = plane;
    ahead += plane.normal;
    if (isParallel_) unit = std::max(unit, plane.distanceTo(eye_));
  }

  // Every direction in a frustum makes less than a right angle with the sum of its sides' normals.
  ahead = isParallel_ ? direction_ : normalise(ahead);
  const Vec3 up = normalise(cross(ahead, sides[0].normal));
  const Vec3 across = cross(up, ahead);
  // Each side of the view meets the screen in a line.
  std::array<Vec3, Frustum::kMaxPlanes> lines;
  std::ranges::transform(sides, lines.begin(), [&](const Plane& side) {
    return Vec3{
        dot(side.normal, across), dot(side.normal, up),
        isParallel_ ? (side.distanceTo(eye_) + precision_) / unit : dot(side.normal, ahead)};
  });
  const Window window = boundsBefore(std::span(lines).first(count));
  // A view that is too wide for the screen leaves it not flat, and portals then narrow nothing.
  if (window.empty() || anyAtMost(window.sides, -kScreen)) return;
  isFlat_ = true;
  for (int axis = 0; axis < 3; ++axis)
    axes_[axis] = {Float4(across[axis], -across[axis], up[axis], -up[axis]) / unit,
                   isParallel_ ? 0 : ahead[axis]};
  depthOfEye_ = isParallel_ ? 1 : 0;
  constexpr float kClipError = 1e-3F;  // of cutting so large a screen in floats
  whole_ = {window.sides - kClipError};
}

Window Screen::through(std::span<const Vec3> corners, Vec3 normal, const Window& window) const {
  if (const float error = errorAt(corners[0]);
      !isParallel_ && dot(normal, eye_ - corners[0]) <= error) {
    // A camera in the opening sees it edge on, but sees all of both sides.
    if (boundsOf<float>(corners).grown(2 * error).contains(eye_)) return window;
  }

  std::array<ViewPoint, format::kMaxPortalCorners> seen;
  Float4 mostWithin = -1;
  Float4 mostAhead = -1;
  for (size_t i = 0; i < corners.size(); ++i) {
    seen[i] = toView(corners[i]);
    mostWithin = max(mostWithin, seen[i].within(window));
    mostAhead = max(mostAhead, seen[i].ahead);
  }
  // A portal is not seen if all its corners are outside one side of the window, or behind the eye.
  if (anyAbove(0, min(mostWithin, mostAhead))) return {};
  return boundsWithin(std::span(seen).first(corners.size()), window, precision_);
}

}  // namespace warren
