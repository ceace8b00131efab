#include "compiler/stages/faces/faces.hpp"

#include "compiler/stages/faces/plane_set.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// Lists the structure's triangles that have an area. Large ones go first, since rounding tilts
/// their planes least.
std::vector<uint32_t> largestFirst(const Mesh& mesh, const Structure& structure) {
  auto order =
      parallelCollect<std::pair<float, uint32_t>>(mesh.size(), [&](uint32_t triangle, auto& found) {
        if (!structure.holds(triangle)) return;
        if (const auto area = float(mesh.areaOf(triangle)); area > 0)
          found.emplace_back(-area, triangle);
      });
  parallelSort(order);
  std::vector<uint32_t> triangles(order.size());
  std::ranges::transform(order, triangles.begin(), &std::pair<float, uint32_t>::second);
  return triangles;
}

/// A triangle, with all that the choice of its shared plane needs.
struct PlanedTriangle {
  uint32_t number;
  format::Corners vertices;
  std::array<Vec3d, 3> corners;
  Planed plane;
};

void gatherPlaned(const Geometry& geometry, const PlaneSet& planes,
                  std::span<const uint32_t> triangles, std::vector<PlanedTriangle>& gathered) {
  gathered.clear();
  for (const uint32_t triangle : triangles) {
    const auto corners = geometry.cornersOf(triangle);
    const Planed own = Planed::fromCorners(corners[0], corners[1], corners[2]);
    gathered.push_back(
        {triangle, geometry.mesh.triangles[triangle], corners, planes.snapped(own, corners)});
  }
}

/// Returns the plane of each triangle in `order`, and kNone for the rest. A triangle most often
/// shares a neighbour's plane, so each vertex remembers the latest few that passed through it.
std::vector<uint32_t> sharePlanes(const Geometry& geometry, std::span<const uint32_t> order,
                                  PlaneSet& planes, ProgressShare progress) {
  constexpr size_t kRemembered = 4;
  const Mesh& mesh = geometry.mesh;
  std::vector<std::array<uint32_t, kRemembered>> atVertex(mesh.vertices.size(),
                                                          {kNone, kNone, kNone, kNone});
  std::vector<uint32_t> planeOf(mesh.size(), kNone);
  auto share = [&](const PlanedTriangle& each) {
    std::array<uint32_t, 3 * kRemembered> likely{};
    for (size_t i = 0; i < 3; ++i)
      std::ranges::copy(atVertex[each.vertices[i]], &likely[i * kRemembered]);
    const uint32_t plane = planes.share(each.corners, each.plane, likely);
    planeOf[each.number] = plane;
    for (const uint32_t vertex : each.vertices) {
      auto& known = atVertex[vertex];
      if (std::ranges::count(known, plane) == 0) known = {plane, known[0], known[1], known[2]};
    }
  };
  // Each choice depends on those before it. So one thread chooses, while another gathers the next
  // block of triangles from all over the mesh.
  std::vector<PlanedTriangle> current;
  std::vector<PlanedTriangle> next;
  for (std::span<const uint32_t> rest = order; !rest.empty() || !current.empty();
       current.swap(next)) {
    const std::span<const uint32_t> block = rest.first(std::min<size_t>(rest.size(), kBlockSize));
    rest = rest.subspan(block.size());
    runSideBySide([&] { std::ranges::for_each(current, share); },
                  [&] { gatherPlaned(geometry, planes, block, next); });
    progress.advance(double(current.size()) / double(order.size()));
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
    const std::span<const Vec3d> corners(outline.data(), outline.size());
    const uint32_t plane = planes.share(corners, planes.snapped(own, corners), {});
    result.faces.push_back({.corners = {uint32_t(result.corners.size()), uint32_t(outline.size())},
                            .plane = plane,
                            .door = door,
                            .area = float(areaOf(outline)),
                            .barrier = Barrier::Door,
                            .flipped = dot(planes[plane].normal, own.normal) < 0});
    for (const Vec3d corner : outline) result.corners.push_back(planes[plane].project(corner));
  }
}

/// The faces of a run of triangles. Their corners count from the batch's first.
struct FaceBatch {
  std::vector<Face> faces;
  std::vector<Vec3d> corners;
};

/// Joins a triangle to the latest face, if the two are alike, share an edge and stay convex.
/// Exporters write a polygon's triangles one after another, so no earlier face is tried.
bool extendLatestFace(FaceBatch& result, const Face& added, const Planed& plane,
                      const std::array<Vec3d, 3>& triangle, double tolerance) {
  constexpr size_t kMostCorners = 16;
  if (result.faces.empty()) return false;
  Face& face = result.faces.back();
  const bool isAlike = face.plane == added.plane && face.barrier == added.barrier &&
                       face.flipped == added.flipped && face.isTwoSided == added.isTwoSided;
  const std::span<const Vec3d> polygon = format::slice<Vec3d>(result.corners, face.corners);
  const size_t size = polygon.size();
  if (!isAlike || size >= kMostCorners) return false;

  const Vec3d normal = plane.normal * (face.flipped ? -1 : 1);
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
void addTriangle(const Geometry& geometry, uint32_t triangle, uint32_t planeIndex,
                 const Planed& plane, FaceBatch& result) {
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
  if (!extendLatestFace(result, face, plane, corners, geometry.tolerances.onPlane)) {
    result.faces.push_back(face);
    result.corners.insert(result.corners.end(), corners.begin(), corners.end());
  }
}

/// Returns the first triangle of each batch, and then the count of triangles. A batch begins where
/// the plane changes, so no face would have reached across.
std::vector<uint32_t> startsOfBatches(std::span<const uint32_t> planeOf) {
  std::vector<uint32_t> starts = {0};
  uint32_t latest = kNone;
  for (uint32_t triangle = 0; triangle < planeOf.size(); ++triangle) {
    if (planeOf[triangle] == kNone || planeOf[triangle] == latest) continue;
    if (triangle - starts.back() >= kBlockSize) starts.push_back(triangle);
    latest = planeOf[triangle];
  }
  starts.push_back(uint32_t(planeOf.size()));
  return starts;
}

/// Adds the faces of the triangles that have a plane.
void addTriangleFaces(const Geometry& geometry, std::span<const uint32_t> planeOf, Faces& result,
                      ProgressShare progress) {
  const std::vector<uint32_t> starts = startsOfBatches(planeOf);
  std::vector<FaceBatch> batches(starts.size() - 1);
  parallelFor(batches.size(), progress, [&](uint32_t index) {
    for (uint32_t triangle = starts[index]; triangle < starts[index + 1]; ++triangle) {
      const uint32_t plane = planeOf[triangle];
      if (plane == kNone) continue;
      addTriangle(geometry, triangle, plane, result.planes[plane], batches[index]);
      result.triangleFaces[triangle] = uint32_t(batches[index].faces.size() - 1);
    }
  });
  for (size_t index = 0; index < batches.size(); ++index) {
    FaceBatch batch = std::move(batches[index]);
    for (uint32_t triangle = starts[index]; triangle < starts[index + 1]; ++triangle)
      if (planeOf[triangle] != kNone)
        result.triangleFaces[triangle] += uint32_t(result.faces.size());
    for (Face& face : batch.faces) face.corners.first += uint32_t(result.corners.size());
    result.faces.insert(result.faces.end(), batch.faces.begin(), batch.faces.end());
    result.corners.insert(result.corners.end(), batch.corners.begin(), batch.corners.end());
  }
}

}  // namespace

Faces makeFaces(const Geometry& geometry, const Structure& structure, ProgressShare progress) {
  const Mesh& mesh = geometry.mesh;
  const size_t doors = mesh.doorObjects.size();
  const std::vector<uint32_t> order = largestFirst(mesh, structure);
  progress.advance(0.2);
  PlaneSet planes(order.size() + doors, geometry.tolerances.joinPlane);
  const std::vector<uint32_t> planeOf = sharePlanes(geometry, order, planes, progress.part(0.5));

  Faces result;
  result.faces.reserve(order.size() + doors);
  result.corners.reserve(3 * order.size() + format::kMaxPortalCorners * doors);
  result.triangleFaces.assign(mesh.size(), kNone);
  addDoors(mesh, structure.doorways, planes, result);
  result.planes = planes.release();
  addTriangleFaces(geometry, planeOf, result, progress.part(0.25));
  return result;
}

}  // namespace warren
