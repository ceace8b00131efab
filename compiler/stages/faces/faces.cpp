#include "compiler/stages/faces/faces.hpp"

#include "compiler/stages/faces/plane_set.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// The structure's triangles that have an area. Large ones go first, since their planes are surest.
std::vector<uint32_t> largestFirst(const Mesh& mesh, const Structure& structure) {
  std::vector<std::pair<float, uint32_t>> order;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
    if (structure.holds(triangle))
      if (const auto area = float(mesh.areaOf(triangle)); area > 0)
        order.emplace_back(-area, triangle);
  parallelSort(order);
  std::vector<uint32_t> triangles(order.size());
  std::ranges::transform(order, triangles.begin(), &std::pair<float, uint32_t>::second);
  return triangles;
}

/// The plane of each triangle in `order`, and kNone for the rest.
std::vector<uint32_t> sharePlanes(const Mesh& mesh, const Frame& frame,
                                  std::span<const uint32_t> order, PlaneSet& planes) {
  // The latest few planes to pass through each vertex.
  constexpr size_t kRemembered = 4;
  std::vector<std::array<uint32_t, kRemembered>> atVertex(mesh.vertices.size(),
                                                          {kNone, kNone, kNone, kNone});
  std::vector<uint32_t> planeOf(mesh.size(), kNone);
  for (const uint32_t triangle : order) {
    std::array<uint32_t, 3 * kRemembered> likely{};
    for (size_t i = 0; i < 3; ++i)
      std::ranges::copy(atVertex[mesh.triangles[triangle][i]], &likely[i * kRemembered]);
    const auto corners = frame.in(mesh.cornersOf(triangle));
    const uint32_t plane =
        planes.share(corners, Planed::fromCorners(corners[0], corners[1], corners[2]), likely);
    planeOf[triangle] = plane;
    for (uint32_t vertex : mesh.triangles[triangle])
      if (auto& known = atVertex[vertex]; std::ranges::count(known, plane) == 0)
        known = {plane, known[0], known[1], known[2]};
  }
  return planeOf;
}

/// A door of any shape becomes one polygon: its outline, on the middle plane of its broad side.
void addDoors(const Mesh& mesh, const Frame& frame, const Tolerances& tolerances, PlaneSet& planes,
              Faces& result) {
  struct Door {
    std::vector<Vec3d> points;
    std::vector<Vec3d> areas;
  };
  std::vector<Door> doors(mesh.doorObjects.size());
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const uint32_t index = mesh.surfaceOf(triangle).door;
    if (index == kNone) continue;
    const auto corners = frame.in(mesh.cornersOf(triangle));
    doors[index].points.insert(doors[index].points.end(), corners.begin(), corners.end());
    doors[index].areas.push_back(areaVector(corners));
    result.triangleFaces[triangle] = index;
  }
  for (Door& door : doors) {
    // Of its largest triangles' normals, the one along which it is thinnest.
    constexpr size_t kMostNormals = 32;
    std::ranges::stable_sort(door.areas, {}, [](Vec3d area) { return -dot(area, area); });
    door.areas.resize(std::min<size_t>(door.areas.size(), kMostNormals));
    Planed middle = Planed::fromNormal({1, 0, 0}, door.points[0]);
    double thinnest = Boundsd::kFar;
    for (Vec3d area : door.areas) {
      const Vec3d normal = normalise(area);
      auto height = [&](Vec3d point) { return dot(normal, point); };
      const auto [low, high] = std::ranges::minmax(door.points, {}, height);
      if (normal == Vec3d{} || height(high - low) >= thinnest) continue;
      thinnest = height(high - low);
      middle = Planed::fromNormal(normal, (low + high) / 2);
    }
    const Polygon outline = enclosingPolygon(door.points, middle, tolerances.onPlane * 100);
    const uint32_t plane = planes.share({outline.data(), outline.size()}, middle, {});
    result.faces.push_back({{uint32_t(result.corners.size()), uint32_t(outline.size())},
                            plane,
                            uint32_t(result.faces.size()),
                            float(areaOf(outline)),
                            Barrier::Door,
                            dot(planes[plane].normal, middle.normal) < 0});
    for (Vec3d corner : outline) result.corners.push_back(planes[plane].project(corner));
  }
}

/// Adds a triangle to the polygon that ends `corners`, if they share an edge and it stays convex.
bool extend(std::vector<Vec3d>& corners, size_t first, const std::array<Vec3d, 3>& triangle,
            Vec3d normal, double tolerance) {
  constexpr size_t kMostCorners = 16;
  const std::span<const Vec3d> polygon = std::span(corners).subspan(first);
  const size_t size = polygon.size();
  for (size_t edge = 0; edge < size && size < kMostCorners; ++edge) {
    for (size_t i = 0; i < 3; ++i) {
      if (triangle[i] != polygon[(edge + 1) % size] || triangle[(i + 1) % 3] != polygon[edge])
        continue;
      const Vec3d apex = triangle[(i + 2) % 3];
      for (size_t other : {(edge + size - 1) % size, (edge + 1) % size})
        if (edgePlane(polygon, normal, other).distanceTo(apex) < -tolerance) return false;
      corners.insert(corners.begin() + ptrdiff_t(first + edge + 1), apex);
      return true;
    }
  }
  return false;
}

}  // namespace

Faces makeFaces(const Geometry& geometry, const Structure& structure) {
  const auto& [mesh, frame, tracer, tolerances] = geometry;
  const std::vector<uint32_t> order = largestFirst(mesh, structure);
  PlaneSet planes(order.size() + mesh.doorObjects.size(), tolerances.joinPlane);
  const std::vector<uint32_t> planeOf = sharePlanes(mesh, frame, order, planes);
  Faces result;
  result.faces.reserve(order.size() + mesh.doorObjects.size());
  result.corners.reserve(3 * order.size() + format::kMaxPortalCorners * mesh.doorObjects.size());
  result.triangleFaces.assign(mesh.size(), kNone);
  addDoors(mesh, frame, tolerances, planes, result);
  result.planes = planes.release();

  // Exporters write a polygon's triangles one after another, so only the latest face is extended.
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    if (planeOf[triangle] == kNone) continue;
    const Planed& plane = result.planes[planeOf[triangle]];
    auto corners = frame.in(mesh.cornersOf(triangle));
    for (Vec3d& corner : corners) corner = plane.project(corner);
    const double area = dot(areaVector(corners), plane.normal);
    const Face face{{uint32_t(result.corners.size()), 3},
                    planeOf[triangle],
                    kNone,
                    float(std::abs(area)),
                    blocksSight(mesh.kindOf(triangle)) ? Barrier::Opaque : Barrier::Transparent,
                    area < 0};
    Face* last = result.faces.empty() ? nullptr : &result.faces.back();
    if (last && last->plane == face.plane && last->barrier == face.barrier &&
        last->flipped == face.flipped &&
        extend(result.corners, last->corners.first, corners,
               face.flipped ? -plane.normal : plane.normal, tolerances.onPlane)) {
      ++last->corners.count;
      last->area += face.area;
    } else {
      result.faces.push_back(face);
      result.corners.insert(result.corners.end(), corners.begin(), corners.end());
    }
    result.triangleFaces[triangle] = uint32_t(result.faces.size() - 1);
  }
  return result;
}

}  // namespace warren
