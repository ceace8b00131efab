#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

/// Detail is opaque, but a level promises that it hides nothing.
bool blocksSight(SurfaceKind kind) {
  return kind == SurfaceKind::Solid || kind == SurfaceKind::Sky || kind == SurfaceKind::Occluder;
}

bool isDrawn(SurfaceKind kind) {
  return kind == SurfaceKind::Solid || kind == SurfaceKind::Sky || kind == SurfaceKind::Detail ||
         kind == SurfaceKind::SeeThrough || kind == SurfaceKind::Decoration;
}

bool takesIn(const Frustum& frustum, Vec3d point) {
  return std::ranges::all_of(std::span(frustum.planes).first(frustum.planeCount),
                             [&](const Plane& plane) { return plane.faces(Vec3(point)); });
}

void addSeenAlong(std::span<const Triangle> triangles, const Frustum& frustum, Vec3d far,
                  Triangles& seen) {
  const Vec3d eye(frustum.eye);
  double reach = 1;
  std::vector<std::pair<double, uint32_t>> shown;
  for (uint32_t index = 0; index < triangles.size(); ++index) {
    const Triangle& triangle = triangles[index];
    const auto& [a, b, c] = triangle.corners;
    const auto hit = crossTriangle<double>({Vec3d(a), Vec3d(b), Vec3d(c)}, eye, far);
    if (!hit) continue;
    // A renderer draws no other side, and so sees through it.
    if (!hit->front && !triangle.twoSided) continue;
    if (blocksSight(triangle.kind)) reach = std::min(reach, hit->t);
    // Within the rounding of its plane, a triangle has no width to see.
    const bool isEdgeOn = std::abs(dot(normalise(cross(b - a, c - a)), frustum.eye - a)) < 1e-4F;
    if (isDrawn(triangle.kind) && !isEdgeOn) shown.emplace_back(hit->t, index);
  }
  for (const auto& [t, index] : shown)
    if (t <= reach && takesIn(frustum, pointAlong(eye, far, t))) seen.insert(index);
}

}  // namespace

Triangles listed(const Level& level, const VisibleSet& set) {
  Triangles triangles;
  for (const DrawRange& range : set.ranges())
    for (uint32_t triangle : level.drawMesh().triangles.subspan(range.first, range.count))
      triangles.insert(triangle);
  return triangles;
}

Triangles listedFrom(const Level& level, Vec3 eye) {
  VisibleSet set(level);
  set.gather(level.locate(eye));
  return listed(level, set);
}

Triangles listedBy(const Level& level, const Frustum& frustum, Doors doors) {
  VisibleSet set(level);
  set.gather(frustum, doors);
  return listed(level, set);
}

Triangles seenFrom(const Level& level, const Frustum& frustum, Random& random, int rays) {
  std::vector<Triangle> triangles;
  triangles.reserve(level.info().triangles);
  for (uint32_t index = 0; index < level.info().triangles; ++index)
    triangles.push_back(level.triangle(index));
  const Vec3d eye(frustum.eye);
  const double reach = 2.0 * length(level.info().bounds.size());
  Triangles seen;
  for (int ray = 0; ray < rays; ++ray) {
    // Aiming at triangles finds the small and the far ones.
    const auto& [a, b, c] = triangles[random.below(triangles.size())].corners;
    // A triangle with no area lies along an edge, and a ray at that may slip between two faces.
    if (length(cross(b - a, c - a)) == 0) continue;
    const Vec3d onEdge = pointAlong(Vec3d(a), Vec3d(b), random.between(0.01, 0.99));
    const Vec3d target = pointAlong(onEdge, Vec3d(c), random.between(0.01, 0.99));
    addSeenAlong(triangles, frustum, eye + normalise(target - eye) * reach, seen);
  }
  return seen;
}

std::vector<uint32_t> missing(const Triangles& wanted, const Triangles& list) {
  std::vector<uint32_t> absent;
  std::ranges::set_difference(wanted, list, std::back_inserter(absent));
  return absent;
}

Triangles trianglesOf(const Level& level, std::string_view object) {
  Triangles triangles;
  for (uint32_t index = 0; index < level.info().triangles; ++index)
    if (level.objectName(level.triangle(index).object) == object) triangles.insert(index);
  if (triangles.empty()) throw std::invalid_argument("no such object");
  return triangles;
}

}  // namespace warren::test
