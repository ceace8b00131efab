#include "compiler/stages/faces/faces.hpp"

#include "compiler/stages/faces/plane_set.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// Lists the structure's triangles that have an area. Large ones go first, since rounding tilts
/// their planes least.
std::vector<uint32_t> largestFirst(const Mesh& mesh, const Structure& structure) {
  std::vector<std::pair<float, uint32_t>> order;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    if (!structure.holds(triangle)) continue;
    const auto area = float(mesh.areaOf(triangle));
    if (area > 0) order.emplace_back(-area, triangle);
  }
  parallelSort(order);
  std::vector<uint32_t> triangles(order.size());
  std::ranges::transform(order, triangles.begin(), &std::pair<float, uint32_t>::second);
  return triangles;
}

/// Returns the plane of each triangle in `order`, and kNone for the rest. A triangle most often
/// shares a neighbour's plane, so each vertex remembers the latest few that passed through it.
std::vector<uint32_t> sharePlanes(const Geometry& geometry, std::span<const uint32_t> order,
                                  PlaneSet& planes) {
  constexpr size_t kRemembered = 4;
  const Mesh& mesh = geometry.mesh;
  std::vector<std::array<uint32_t, kRemembered>> atVertex(mesh.vertices.size(),
                                                          {kNone, kNone, kNone, kNone});
  std::vector<uint32_t> planeOf(mesh.size(), kNone);
  for (const uint32_t triangle : order) {
    std::array<uint32_t, 3 * kRemembered> likely{};
    for (size_t i = 0; i < 3; ++i)
      std::ranges::copy(atVertex[mesh.triangles[triangle][i]], &likely[i * kRemembered]);
    const auto corners = geometry.cornersOf(triangle);
    const Planed own = Planed::fromCorners(corners[0], corners[1], corners[2]);
    const uint32_t plane = planes.share(corners, own, likely);
    planeOf[triangle] = plane;
    for (const uint32_t vertex : mesh.triangles[triangle]) {
      auto& known = atVertex[vertex];
      if (std::ranges::count(known, plane) == 0) known = {plane, known[0], known[1], known[2]};
    }
  }
  return planeOf;
}

/// Makes one face of each door, whatever its shape.
void addDoors(const Mesh& mesh, std::span<const Doorway> doorways, PlaneSet& planes,
              Faces& result) {
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
    if (const uint32_t door = mesh.surfaceOf(triangle).door; door != kNone)
      result.triangleFaces[triangle] = Faces::indexOfDoor(door);

  for (uint32_t door = 0; door < doorways.size(); ++door) {
    const Planed& own = doorways[door].plane;
    const Polygon& outline = doorways[door].outline;
    const uint32_t plane = planes.share({outline.data(), outline.size()}, own, {});
    result.faces.push_back({.corners = {uint32_t(result.corners.size()), uint32_t(outline.size())},
                            .plane = plane,
                            .door = door,
                            .area = float(areaOf(outline)),
                            .barrier = Barrier::Door,
                            .flipped = dot(planes[plane].normal, own.normal) < 0});
    for (const Vec3d corner : outline) result.corners.push_back(planes[plane].project(corner));
  }
}

/// Joins a triangle to the latest face, if the two are alike, share an edge and stay convex.
/// Exporters write a polygon's triangles one after another, so no earlier face is tried.
bool extendLatestFace(Faces& result, const Face& added, const std::array<Vec3d, 3>& triangle,
                      double tolerance) {
  constexpr size_t kMostCorners = 16;
  if (result.faces.empty()) return false;
  Face& face = result.faces.back();
  const bool isAlike = face.plane == added.plane && face.barrier == added.barrier &&
                       face.flipped == added.flipped && face.isTwoSided == added.isTwoSided;
  const std::span<const Vec3d> polygon = result.cornersOf(face);
  const size_t size = polygon.size();
  if (!isAlike || size >= kMostCorners) return false;

  const Vec3d normal = result.planes[face.plane].normal * (face.flipped ? -1 : 1);
  for (size_t edge = 0; edge < size; ++edge) {
    const size_t previous = (edge + size - 1) % size;
    const size_t next = (edge + 1) % size;
    for (size_t i = 0; i < 3; ++i) {
      // The triangle runs along a shared edge the other way.
      if (triangle[i] != polygon[next] || triangle[(i + 1) % 3] != polygon[edge]) continue;
      const Vec3d apex = triangle[(i + 2) % 3];
      for (const size_t neighbour : {previous, next})
        if (edgePlane(polygon, normal, neighbour).distanceTo(apex) < -tolerance) return false;
      result.corners.insert(result.corners.begin() + ptrdiff_t(face.corners.first + edge + 1),
                            apex);
      ++face.corners.count;
      face.area += added.area;
      return true;
    }
  }
  return false;
}

/// Moves a triangle onto its shared plane, and makes it a face or a part of one.
void addTriangle(const Geometry& geometry, uint32_t triangle, uint32_t planeIndex, Faces& result) {
  const Planed& plane = result.planes[planeIndex];
  auto corners = geometry.cornersOf(triangle);
  for (Vec3d& corner : corners) corner = plane.project(corner);
  const double signedArea = dot(areaVector(corners), plane.normal);
  const bool isOpaque = blocksSight(geometry.mesh.kindOf(triangle));
  const Face face{.corners = {uint32_t(result.corners.size()), 3},
                  .plane = planeIndex,
                  .area = float(std::abs(signedArea)),
                  .barrier = isOpaque ? Barrier::Opaque : Barrier::Transparent,
                  .flipped = signedArea < 0,
                  .isTwoSided = geometry.mesh.isTwoSided(triangle)};
  if (!extendLatestFace(result, face, corners, geometry.tolerances.onPlane)) {
    result.faces.push_back(face);
    result.corners.insert(result.corners.end(), corners.begin(), corners.end());
  }
  result.triangleFaces[triangle] = uint32_t(result.faces.size() - 1);
}

}  // namespace

Faces makeFaces(const Geometry& geometry, const Structure& structure) {
  const Mesh& mesh = geometry.mesh;
  const size_t doors = mesh.doorObjects.size();
  const std::vector<uint32_t> order = largestFirst(mesh, structure);
  PlaneSet planes(order.size() + doors, geometry.tolerances.joinPlane);
  const std::vector<uint32_t> planeOf = sharePlanes(geometry, order, planes);

  Faces result;
  result.faces.reserve(order.size() + doors);
  result.corners.reserve(3 * order.size() + format::kMaxPortalCorners * doors);
  result.triangleFaces.assign(mesh.size(), kNone);
  addDoors(mesh, structure.doorways, planes, result);
  result.planes = planes.release();
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
    if (planeOf[triangle] != kNone) addTriangle(geometry, triangle, planeOf[triangle], result);
  return result;
}

}  // namespace warren
