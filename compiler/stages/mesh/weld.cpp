#include "compiler/stages/mesh/mesh.hpp"
#include "compiler/support/parallel.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// Returns, for each position, the index of the first one that has the same bits.
std::vector<uint32_t> firstEquals(const std::vector<Vec3>& positions) {
  // A position's bits and then its index are packed into two words, which sort faster than four.
  using Packed = std::pair<uint64_t, uint64_t>;
  auto indexOf = [](const Packed& packed) { return uint32_t(packed.second); };
  auto positionOf = [](const Packed& packed) { return Packed(packed.first, packed.second >> 32); };
  std::vector<Packed> sorted(positions.size());
  parallelFor(positions.size(), [&](uint32_t index) {
    const auto [x, y, z] = std::bit_cast<std::array<uint32_t, 3>>(positions[index]);
    sorted[index] = {uint64_t{x} << 32 | y, uint64_t{z} << 32 | index};
  });
  parallelSort(sorted);

  std::vector<uint32_t> firsts(positions.size());
  size_t startOfRun = 0;
  for (size_t i = 0; i < sorted.size(); ++i) {
    if (positionOf(sorted[i]) != positionOf(sorted[startOfRun])) startOfRun = i;
    firsts[indexOf(sorted[i])] = indexOf(sorted[startOfRun]);
  }
  return firsts;
}

/// Rounds the vertices to float, joins those that are then equal, and drops any that is not used.
void addTriangles(const Scene& scene, Vec3d origin, Mesh& mesh, ProgressShare progress) {
  std::vector<Vec3> rounded(scene.vertices.size());
  // Adding zero turns -0 into 0.
  parallelFor(rounded.size(),
              [&](uint32_t i) { rounded[i] = Vec3(scene.vertices[i] - origin) + Vec3{}; });
  const std::vector<uint32_t> firsts = firstEquals(rounded);
  progress.advance(0.5);
  std::vector<uint32_t> welded(rounded.size(), kNone);
  mesh.triangles.reserve(scene.triangles.size());
  for (const SceneTriangle& triangle : scene.triangles) {
    format::Corners corners = triangle.corners;
    for (uint32_t& corner : corners) {
      uint32_t& index = welded[firsts[corner]];
      if (index == kNone) {
        index = uint32_t(mesh.vertices.size());
        mesh.vertices.push_back(rounded[corner]);
      }
      corner = index;
    }
    progress.part(0.5).step(mesh.triangles.size(), scene.triangles.size());
    mesh.triangles.push_back(corners);
  }
}

/// Makes a surface of each run of triangles that have the same one in the scene, and a door of each
/// object that has triangles of that kind.
void addSurfaces(const Scene& scene, bool allTwoSided, Mesh& mesh) {
  std::vector<uint32_t> objectSizes(scene.objects.size());
  std::vector<uint32_t> objectDoors(scene.objects.size(), kNone);
  mesh.triangleSurfaces.reserve(scene.triangles.size());
  for (uint32_t index = 0; index < scene.triangles.size(); ++index) {
    const SceneSurface& given = scene.surfaces[scene.triangles[index].surface];
    if (index == 0 || scene.triangles[index].surface != scene.triangles[index - 1].surface) {
      const bool isDoor = given.kind == SurfaceKind::Door;
      if (isDoor && objectDoors[given.object] == kNone) {
        objectDoors[given.object] = uint32_t(mesh.doorObjects.size());
        mesh.doorObjects.push_back(given.object);
      }
      const bool twoSided = allTwoSided || given.twoSided || isAlwaysTwoSided(given.kind);
      const uint32_t layers =
          given.layers.value_or(given.kind == SurfaceKind::Sky ? kSkyLayer : kDefaultLayer);
      mesh.surfaces.push_back({.firstTriangle = index,
                               .firstInObject = objectSizes[given.object],
                               .object = given.object,
                               .material = given.material,
                               .layers = collides(given.kind) ? layers : 0,
                               .door = isDoor ? objectDoors[given.object] : kNone,
                               .kind = uint32_t(given.kind),
                               .flags = (twoSided ? format::Surface::kTwoSided : 0) |
                                        (isDoor && given.isClear ? format::Surface::kClear : 0)});
      mesh.sceneSurfaces.push_back(scene.triangles[index].surface);
    }
    ++objectSizes[given.object];
    mesh.triangleSurfaces.push_back(uint32_t(mesh.surfaces.size() - 1));
  }
}

/// Makes a part of each object that has triangles which may move.
void addParts(const Scene& scene, Mesh& mesh) {
  std::vector<uint32_t> objectParts(scene.objects.size(), kNone);
  mesh.partObjects = mesh.doorObjects;
  for (uint32_t door = 0; door < mesh.doorObjects.size(); ++door)
    objectParts[mesh.doorObjects[door]] = door;
  for (format::Surface& surface : mesh.surfaces) {
    const auto kind = SurfaceKind(surface.kind);
    const bool mayMove = kind == SurfaceKind::Part || kind == SurfaceKind::Door ||
                         (scene.objects[surface.object].isPart && isGeometry(kind));
    if (!mayMove) continue;
    uint32_t& part = objectParts[surface.object];
    if (part == kNone) {
      part = uint32_t(mesh.partObjects.size());
      mesh.partObjects.push_back(surface.object);
    }
    surface.flags |= (part + 1) << format::Surface::kPartShift;
  }
}

/// Finds the count, the bounds and the area of the triangles whose kind isGeometry().
void measureGeometry(Mesh& mesh) {
  struct Totals {
    uint32_t count = 0;
    Boundsd bounds;
  };
  std::vector<double> areas(mesh.size());
  auto totalsOf = [&](uint32_t first, uint32_t end) {
    Totals totals;
    for (uint32_t triangle = first; triangle < end; ++triangle) {
      if (!isGeometry(mesh.kindOf(triangle))) continue;
      const auto corners = mesh.cornersOf(triangle).value;
      ++totals.count;
      for (const Vec3d corner : corners) totals.bounds.add(corner);
      areas[triangle] = length(areaVector(corners));
    }
    return totals;
  };
  for (const Totals& block : mapBlocks(mesh.size(), totalsOf)) {
    mesh.geometrySize += block.count;
    mesh.bounds.value.add(block.bounds);
  }
  // Sums by block would round differently when a volume's triangles shift the blocks.
  for (const double area : areas) mesh.area += area;
}

}  // namespace

double Mesh::floatSpacing() const {
  const Vec3d low = absolute(bounds.value.min);
  const Vec3d high = absolute(bounds.value.max);
  const auto furthest = float(std::max({low.x, low.y, low.z, high.x, high.y, high.z}));
  return std::nextafter(furthest, Bounds::kFar) - furthest;
}

Mesh weldScene(const Scene& scene, const CompileSettings& settings, ProgressShare progress) {
  Mesh mesh;
  runSideBySide([&] { addTriangles(scene, settings.origin, mesh, progress.part(0.9)); },
                [&] { addSurfaces(scene, settings.twoSided, mesh); });
  addParts(scene, mesh);
  measureGeometry(mesh);
  return mesh;
}

}  // namespace warren
