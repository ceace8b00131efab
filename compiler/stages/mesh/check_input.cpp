#include "compiler/stages/mesh/mesh.hpp"
#include "compiler/support/triangle_limit.hpp"

namespace warren {
namespace {

template <class T>
void checkRange(const char* name, T value, Range<T> range) {
  if (!range.contains(value))
    throw InputError("{} is {}, and must be from {} to {}", name, value, range.least, range.most);
}

void checkSettings(const CompileSettings& settings) {
  checkRange("the gap", settings.gap, CompileSettings::kGapRange);
  checkRange("the cell budget", settings.cellBudget, CompileSettings::kCellBudgetRange);
  checkRange("the visibility effort", settings.visibilityEffort, CompileSettings::kEffortRange);
  checkRange("the thread count", settings.threads, CompileSettings::kThreadRange);
  using enum LevelContents;
  constexpr std::array kSets = {All, Visibility, Collision, Visibility | Collision};
  if (std::ranges::count(kSets, settings.contents) == 0)
    throw InputError("the contents must be all, or one or both of visibility and collision");
  if (!isFinite(settings.origin)) throw InputError("the origin is not finite");
  for (Vec3d seed : settings.seeds)
    if (!isFinite(seed)) throw InputError("a seed is not finite");
}

void checkTables(const Scene& scene) {
  if (!scene.textureCoordinates.empty() &&
      scene.textureCoordinates.size() != scene.triangles.size())
    throw InputError("the scene has texture coordinates for {} of its {} triangles",
                     scene.textureCoordinates.size(), scene.triangles.size());
  for (const SceneSurface& surface : scene.surfaces)
    if (surface.object >= scene.objects.size() || surface.material >= scene.materials.size() ||
        uint32_t(surface.kind) >= format::Surface::kKinds)
      throw InputError("a surface's object, material or kind is out of range");
  for (const SceneObject& object : scene.objects)
    if (object.pivot && !isFinite(*object.pivot))
      throw InputError("the pivot of object \"{}\" is not finite", object.name);
  for (const SceneMarker& marker : scene.markers)
    for (double element : marker.transform.elements)
      if (!std::isfinite(element)) throw InputError("marker \"{}\" is not finite", marker.name);
}

/// The bounds of the geometry.
Boundsd checkTriangles(const Scene& scene, Vec3d origin) {
  constexpr double kFurthest = 1e9;  // that a query can reach
  Boundsd bounds;
  for (const SceneTriangle& triangle : scene.triangles) {
    if (triangle.surface >= scene.surfaces.size())
      throw InputError("surface index {} is out of range", triangle.surface);
    const SceneSurface& surface = scene.surfaces[triangle.surface];
    const std::string& object = scene.objects[surface.object].name;
    for (uint32_t corner : triangle.corners) {
      if (corner >= scene.vertices.size())
        throw InputError("object \"{}\" has vertex index {}, which is out of range", object,
                         corner);
      if (!isFinite(scene.vertices[corner]))
        throw InputError("object \"{}\" has a coordinate that is not finite", object);
      if (surface.kind == SurfaceKind::Volume &&
          length(scene.vertices[corner] - origin) > kFurthest)
        throw InputError("volume \"{}\" reaches more than {:.0f} m from the origin", object,
                         kFurthest);
      if (isGeometry(surface.kind)) bounds.add(scene.vertices[corner]);
    }
  }
  return bounds;
}

void checkTriangleCount(const Scene& scene) {
  if (scene.triangles.size() <= kMaxTriangles) return;
  TrianglesByName objects;
  for (const SceneTriangle& triangle : scene.triangles)
    ++objects[scene.objects[scene.surfaces[triangle.surface].object].name];
  throw tooManyTriangles(double(scene.triangles.size()), objects);
}

}  // namespace

void checkInput(const Scene& scene, const CompileSettings& settings) {
  checkSettings(settings);
  checkTables(scene);
  const Boundsd bounds = checkTriangles(scene, settings.origin);
  checkTriangleCount(scene);
  if (bounds.empty())
    throw InputError("the scene has no faces{}",
                     scene.triangles.empty() ? "" : " but ignored ones and those of volumes");
  const Vec3d size = bounds.size();
  if (size[longestAxis(size)] > kMaxLevelSize)
    throw InputError("the level is {:.0f} m across, and the limit is {:.0f} m; check its scale",
                     size[longestAxis(size)], kMaxLevelSize);
  const Vec3d centre = bounds.centre();
  if (const Vec3d away = absolute(centre - settings.origin);
      away[longestAxis(away)] > kMaxLevelSize)
    throw InputError(
        "the level lies more than {:.0f} m from its origin, too far for floats; set the origin to "
        "{:.0f},{:.0f},{:.0f}",
        kMaxLevelSize, centre.x, centre.y, centre.z);
}

}  // namespace warren
