#include "runtime/visibility/lens.hpp"

#include "formats/records.hpp"
#include "warren/collision.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// The screen's half size: a little over 89.9 degrees.
constexpr float kScreen = 1000;
/// Added to each side of a window, for rounding.
constexpr float kWindowMargin = 1e-4F;

/// A convex polygon in view space that is cut down by planes.
class Outline {
 public:
  void add(Vec3 corner) {
    if (count_ < corners_.size()) corners_[count_++] = corner;
  }

  /// Keeps what is in front of a plane through the eye.
  void keep(Vec3 normal) {
    const Plane plane{normal, 0};
    if (classifyFace(corners(), plane, 0) == Side::Front) return;
    Outline kept;
    splitFace(
        corners(), plane, 0, [&](Vec3 corner) { kept.add(corner); }, [](Vec3) {});
    *this = kept;
  }

  /// Its bounds on the screen, or `fallback` if it comes too near the eye to be projected.
  Window project(float nearest, const Window& fallback) const {
    Window window;
    for (Vec3 corner : corners()) {
      if (!(corner.z > nearest)) return fallback;
      const float x = corner.x / corner.z;
      const float y = corner.y / corner.z;
      window = window.joinedWith(
          {x - kWindowMargin, x + kWindowMargin, y - kWindowMargin, y + kWindowMargin});
    }
    return window;
  }

 private:
  std::span<const Vec3> corners() const { return {corners_.data(), count_}; }

  std::array<Vec3, format::kMaxPortalCorners + 4> corners_;
  size_t count_ = 0;
};

/// A bit for each side of the window that the point is beyond.
unsigned sidesBeyond(Vec3 p, const Window& window) {
  return unsigned(p.x < window.left * p.z) | unsigned(p.x > window.right * p.z) << 1 |
         unsigned(p.y < window.bottom * p.z) << 2 | unsigned(p.y > window.top * p.z) << 3 |
         unsigned(p.z < 0) << 4;
}

/// Whether the window lies wholly behind the plane through the eye, `a` and `b`.
bool isBehindEdge(Vec3 a, Vec3 b, const Window& window) {
  const Vec3 normal = cross(a, b);
  const float x = normal.x > 0 ? window.right : window.left;
  const float y = normal.y > 0 ? window.top : window.bottom;
  const float rounding = 1e-6F * (dot(a, a) + dot(b, b)) * (1 + std::abs(x) + std::abs(y));
  return dot(normal, Vec3{x, y, 1}) < -rounding;
}

}  // namespace

Lens::Lens(const Frustum& frustum)
    : eye_(frustum.eye), precision_(8 * contactTolerance(frustum.eye)) {
  std::array<Vec3, Frustum::kMaxPlanes> sides;
  size_t sideCount = 0;
  Vec3 ahead;
  for (size_t i = 0; i < std::min(frustum.planeCount, Frustum::kMaxPlanes); ++i) {
    const Plane& plane = frustum.planes[i];
    const float away = plane.distanceTo(eye_);
    if (std::abs(away) <= precision_)
      ahead += sides[sideCount++] = plane.normal;
    else
      caps_[capCount_++] = {plane.normal, away + precision_};
  }

  // Every direction in the frustum makes less than a right angle with the sum of its sides'
  // normals.
  ahead = normalise(ahead);
  const Vec3 up = normalise(cross(ahead, sides[0]));
  const Vec3 across = cross(up, ahead);
  Outline screen;
  for (Vec3 corner : {Vec3{-kScreen, -kScreen, 1}, Vec3{kScreen, -kScreen, 1},
                      Vec3{kScreen, kScreen, 1}, Vec3{-kScreen, kScreen, 1}})
    screen.add(corner);
  for (Vec3 side : std::span(sides).first(sideCount))
    screen.keep({dot(side, across), dot(side, up), dot(side, ahead)});
  const Window window = screen.project(0, {});
  if (!window.empty() && Window{-kScreen, kScreen, -kScreen, kScreen}.covers(window)) {
    axes_ = {across, up, ahead};
    constexpr float kClipError = 1e-3F;  // of cutting so large a screen in floats
    whole_ = {window.left - kClipError, window.right + kClipError, window.bottom - kClipError,
              window.top + kClipError};
  }
}

Window Lens::through(std::span<const Vec3> corners, Vec3 normal, const Window& window) const {
  if (const float doubt = doubtAt(corners[0]); dot(normal, eye_ - corners[0]) <= doubt) {
    // A camera in the opening sees it edge on, but sees all of both sides.
    Bounds opening;
    for (Vec3 corner : corners) opening.add(corner);
    if (opening.grown(2 * doubt).contains(eye_)) return window;
  }

  Outline outline;
  unsigned beyondAll = ~0U;
  unsigned beyondAny = 0;
  for (Vec3 corner : corners) {
    const Vec3 seen = toView(corner);
    outline.add(seen);
    beyondAll &= sidesBeyond(seen, window);
    beyondAny |= sidesBeyond(seen, window);
  }
  if (beyondAll != 0) return {};
  if ((beyondAny & 1) != 0) outline.keep({1, 0, -window.left});
  if ((beyondAny & 2) != 0) outline.keep({-1, 0, window.right});
  if ((beyondAny & 4) != 0) outline.keep({0, 1, -window.bottom});
  if ((beyondAny & 8) != 0) outline.keep({0, -1, window.top});
  const Window seen = outline.project(precision_, window);
  return {std::max(seen.left, window.left), std::min(seen.right, window.right),
          std::max(seen.bottom, window.bottom), std::min(seen.top, window.top)};
}

bool Lens::shows(const std::array<Vec3, 3>& triangle, bool twoSided, const Window& window) const {
  const auto& [a, b, c] = triangle;
  const Vec3 seenA = toView(a);
  Vec3 seenB = toView(b);
  Vec3 seenC = toView(c);
  const std::array beyond = {sidesBeyond(seenA, window), sidesBeyond(seenB, window),
                             sidesBeyond(seenC, window)};
  if ((beyond[0] & beyond[1] & beyond[2]) != 0) return false;
  const Vec3d normal = cross(Vec3d(b) - Vec3d(a), Vec3d(c) - Vec3d(a));
  if (dot(normal, Vec3d(eye_) - Vec3d(a)) >= 0)
    std::swap(seenB, seenC);
  else if (!twoSided)
    return false;
  for (const Plane& cap : std::span(caps_).first(capCount_))
    if (std::max({cap.distanceTo(a - eye_), cap.distanceTo(b - eye_), cap.distanceTo(c - eye_)}) <
        0)
      return false;
  if (std::ranges::min(beyond) == 0) return true;
  return !isBehindEdge(seenA, seenB, window) && !isBehindEdge(seenB, seenC, window) &&
         !isBehindEdge(seenC, seenA, window);
}

}  // namespace warren
