#include "tests/support/scenes.hpp"

#include <set>
#include <stdexcept>

namespace warren::test {
namespace {

template <class T>
T orThrow(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

}  // namespace

SceneBuilder& SceneBuilder::object(const std::string& name, SurfaceKind kind) {
  scene.surfaces.push_back({.object = uint32_t(scene.objects.size()), .kind = kind});
  scene.objects.push_back({name});
  return *this;
}

SceneBuilder& SceneBuilder::place(const Mat4d& transform) {
  transform_ = transform;
  return *this;
}

SceneBuilder& SceneBuilder::face(const std::vector<Vec3d>& corners) {
  const auto first = uint32_t(scene.vertices.size());
  for (Vec3d corner : corners) scene.vertices.push_back(transform_.point(corner));
  for (uint32_t i = 2; i < corners.size(); ++i)
    scene.triangles.push_back(
        {{first, first + i - 1, first + i}, uint32_t(scene.surfaces.size() - 1)});
  return *this;
}

void SceneBuilder::boxSide(const Boundsd& box, int axis, bool atMax, bool facesMax) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  std::vector<Vec3d> corners(4, box.min);
  for (Vec3d& corner : corners) corner[axis] = atMax ? box.max[axis] : box.min[axis];
  corners[1][u] = corners[2][u] = box.max[u];
  corners[2][v] = corners[3][v] = box.max[v];
  if (!facesMax) std::ranges::reverse(corners);
  face(corners);
}

SceneBuilder& SceneBuilder::block(const Boundsd& box) {
  for (int side = 0; side < 6; ++side) boxSide(box, side / 2, side % 2 == 1, side % 2 == 1);
  return *this;
}

// The boxes' sides cut space into a grid, each piece of which is wholly inside or outside.
SceneBuilder& SceneBuilder::rooms(const std::vector<Boundsd>& boxes) {
  std::array<std::vector<double>, 3> lines;
  for (int axis = 0; axis < 3; ++axis) {
    std::set<double> sorted;
    for (const Boundsd& box : boxes) sorted.insert({box.min[axis], box.max[axis]});
    lines[axis].assign(sorted.begin(), sorted.end());
  }
  auto isInside = [&](Vec3d point) {
    return std::ranges::any_of(boxes, [&](const Boundsd& box) { return box.contains(point); });
  };
  auto addWalls = [&](const Boundsd& piece) {
    for (int side = 0; side < 6; ++side) {
      const int axis = side / 2;
      const bool atMax = side % 2 == 1;
      Vec3d beyond = piece.centre();
      beyond[axis] = atMax ? piece.max[axis] + 1e-9 : piece.min[axis] - 1e-9;
      if (!isInside(beyond)) boxSide(piece, axis, atMax, !atMax);
    }
  };
  const auto& [xs, ys, zs] = lines;
  for (size_t x = 1; x < xs.size(); ++x)
    for (size_t y = 1; y < ys.size(); ++y)
      for (size_t z = 1; z < zs.size(); ++z)
        if (const Boundsd piece{{xs[x - 1], ys[y - 1], zs[z - 1]}, {xs[x], ys[y], zs[z]}};
            isInside(piece.centre()))
          addWalls(piece);
  return *this;
}

SceneBuilder& SceneBuilder::removeWallAt(double x) {
  std::erase_if(scene.triangles, [&](const SceneTriangle& triangle) {
    return std::ranges::all_of(triangle.corners,
                               [&](uint32_t corner) { return scene.vertices[corner].x == x; });
  });
  return *this;
}

Scene transformed(Scene scene, const Mat4d& transform) {
  for (Vec3d& vertex : scene.vertices) vertex = transform.point(vertex);
  return scene;
}

Compiled::Compiled(const Scene& scene, const CompileSettings& settings)
    : output(orThrow(compile(scene, settings))), level(orThrow(Level::view(output.level))) {
  for (const Diagnostic& diagnostic : output.report.diagnostics)
    if (diagnostic.severity() == Severity::Warning) warnings.push_back(diagnostic);
}

}  // namespace warren::test
