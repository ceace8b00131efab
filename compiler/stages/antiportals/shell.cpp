#include "compiler/stages/antiportals/shell.hpp"

#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// The sky is drawn as if it were far away, so it hides nothing by its depth.
bool mayOcclude(const Mesh& mesh, const Structure& structure, uint32_t triangle) {
  const SurfaceKind kind = mesh.kindOf(triangle);
  return structure.holds(triangle) && blocksSight(kind) && kind != SurfaceKind::Sky;
}

/// Returns, for each vertex that is used, the first of those that lie in its cube of a grid.
std::vector<uint32_t> snapVertices(const Mesh& mesh, std::span<const uint32_t> triangles,
                                   double cubeSize) {
  // Artists build on round numbers, which this keeps away from the cubes' sides.
  constexpr double kOffset = 0.381966;
  std::vector<uint32_t> snapped(mesh.vertices.size(), kNone);
  for (const uint32_t triangle : triangles)
    for (const uint32_t vertex : mesh.triangles[triangle]) snapped[vertex] = vertex;
  std::vector<std::pair<std::array<int32_t, 3>, uint32_t>> cubes;
  auto stepsOf = [&](double place) { return int32_t(std::floor(place / cubeSize + kOffset)); };
  for (const uint32_t vertex : snapped) {
    if (vertex == kNone) continue;
    const auto [x, y, z] = mesh.vertices[vertex];
    cubes.push_back({{stepsOf(x), stepsOf(y), stepsOf(z)}, vertex});
  }
  parallelSort(cubes);
  for (size_t index = 1; index < cubes.size(); ++index)
    if (cubes[index].first == cubes[index - 1].first)
      snapped[cubes[index].second] = snapped[cubes[index - 1].second];
  return snapped;
}

}  // namespace

Shell makeShell(const Geometry& geometry, const Structure& structure) {
  const Mesh& mesh = geometry.mesh;
  std::vector<uint32_t> opaque;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
    if (mayOcclude(mesh, structure, triangle)) opaque.push_back(triangle);
  const std::vector<uint32_t> snapped = snapVertices(mesh, opaque, geometry.tolerances.snapCube);

  std::vector<Shell::Triangle> triangles(opaque.size());
  parallelFor(opaque.size(), [&](uint32_t index) {
    const uint32_t triangle = opaque[index];
    const auto [a, b, c] = mesh.triangles[triangle];
    const Vec3d area = areaVector(mesh.cornersOf(triangle).value);
    const uint32_t flags = (mesh.isTwoSided(triangle) ? format::Antiportal::kTwoSided : 0) |
                           (isDrawn(mesh.kindOf(triangle)) ? 0 : format::Antiportal::kUndrawn);
    triangles[index] = {
        {snapped[a], snapped[b], snapped[c]}, Vec3(normalise(area)), float(length(area)), flags};
  });
  Buckets<uint32_t> trianglesAt(mesh.vertices.size(), [&](const auto& add) {
    for (uint32_t index = 0; index < triangles.size(); ++index)
      for (const uint32_t vertex : triangles[index].corners) add(vertex, index);
  });
  return {mesh.vertices, std::move(triangles), std::move(trianglesAt)};
}

}  // namespace warren
