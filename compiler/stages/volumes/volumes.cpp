#include "compiler/stages/volumes/volumes.hpp"

#include <map>

#include "common/stored_geometry.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/stages/mesh/edges.hpp"
#include "compiler/stages/volumes/closing.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// A facet may lie this share of its volume's diagonal from the plane of its side.
constexpr float kFlatness = 1e-5F;
/// Within this share of the diagonal from a side, the runtime tests the facets and not the planes.
constexpr float kSideMargin = 16 * kFlatness;

/// The triangles of one object that are of the kind `volume`.
struct Shell {
  std::vector<format::Corners> triangles;
  uint32_t layers = 0;
};

std::map<uint32_t, Shell> shellsByObject(const Scene& scene, const Mesh& mesh) {
  std::map<uint32_t, Shell> shells;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    if (mesh.kindOf(triangle) != SurfaceKind::Volume) continue;
    const SceneSurface& surface = scene.surfaces[mesh.sceneSurfaceOf(triangle)];
    Shell& shell = shells[surface.object];
    shell.layers |= surface.layers.value_or(kDefaultLayer);
    if (!repeatsVertex(mesh.triangles[triangle]))
      shell.triangles.push_back(mesh.triangles[triangle]);
  }
  return shells;
}

/// Returns the planes of a convex shell, facing out and measured from the centre of its bounds. Any
/// other shell gets none.
std::vector<Planed> sidesOf(const Mesh& mesh, const Shell& shell, const Bounds& bounds) {
  constexpr size_t kMostTriangles = 96;  // Beyond this, the facets' own tree is quicker.
  if (shell.triangles.size() > kMostTriangles) return {};
  const double thickness = kFlatness * length(bounds.size());
  std::vector<Vec3d> corners;
  for (const format::Corners& triangle : shell.triangles)
    for (const uint32_t vertex : triangle)
      corners.push_back(Vec3d(mesh.vertices[vertex]) - Vec3d(bounds.centre()));

  std::vector<Planed> planes;
  for (size_t first = 0; first < corners.size(); first += 3) {
    const auto triangle = std::span(corners).subspan(first, 3);
    auto holdsIt = [&](const Planed& plane) {
      return classifyFace(triangle, plane, thickness) == Side::On;
    };
    if (std::ranges::any_of(planes, holdsIt)) continue;
    const Planed plane = Planed::fromNormal(normalise(areaVector(triangle)), triangle[0]);
    const Side side = classifyFace(corners, plane, thickness);
    if (side != Side::Back && side != Side::Front) return {};
    planes.push_back(side == Side::Back ? plane : plane.flipped());
  }
  return planes;
}

/// Lays the planes out four abreast. The last plane is repeated to fill the last quad.
std::vector<format::SideQuad> inQuads(std::span<const Planed> planes) {
  std::vector<format::SideQuad> quads((planes.size() + 3) / 4);
  for (size_t index = 0; index < 4 * quads.size(); ++index) {
    const auto& [normal, offset] = planes[std::min(index, planes.size() - 1)];
    format::SideQuad& quad = quads[index / 4];
    for (int axis = 0; axis < 3; ++axis) quad.normal[axis][index % 4] = float(normal[axis]);
    quad.offset[index % 4] = float(offset);
  }
  return quads;
}

void addVolume(const Mesh& mesh, uint32_t object, const Shell& shell, Volumes& volumes) {
  std::vector<BvhItem> boxes;
  for (const format::Corners& triangle : shell.triangles) {
    BvhItem& box = boxes.emplace_back(BvhItem{{}, uint32_t(volumes.facets.size())});
    format::Facet& facet = volumes.facets.emplace_back();
    for (size_t corner = 0; corner < 3; ++corner) {
      facet[corner] = toFloat3(Vec3d(mesh.vertices[triangle[corner]]));
      box.bounds.add(mesh.vertices[triangle[corner]]);
    }
  }
  const std::vector<format::BoxNode> tree = buildBoxTree(std::move(boxes));
  const Bounds bounds = toBounds(tree[0].bounds);
  const std::vector<format::SideQuad> sides = inQuads(sidesOf(mesh, shell, bounds));
  volumes.volumes.push_back({object,
                             shell.layers,
                             {uint32_t(volumes.facetBoxes.size()), uint32_t(tree.size())},
                             {uint32_t(volumes.sides.size()), uint32_t(sides.size())},
                             toFloat3(Vec3d(bounds.centre())),
                             kSideMargin * length(bounds.size())});
  std::ranges::copy(sides, back_inserter(volumes.sides));
  std::ranges::copy(tree, back_inserter(volumes.facetBoxes));
}

}  // namespace

Volumes makeVolumes(const Scene& scene, const Mesh& mesh, double gap, Report& report,
                    ProgressShare progress) {
  std::map<uint32_t, Shell> byObject = shellsByObject(scene, mesh);
  std::vector<std::pair<uint32_t, Shell>> shells(std::make_move_iterator(byObject.begin()),
                                                 std::make_move_iterator(byObject.end()));
  std::vector<std::optional<Vec3d>> slits(shells.size());
  parallelFor(shells.size(), progress.part(0.7), [&](uint32_t index) {
    slits[index] = closeShell(mesh, shells[index].second.triangles, gap);
  });

  Volumes volumes;
  for (size_t index = 0; index < shells.size(); ++index) {
    const auto& [object, shell] = shells[index];
    const std::optional<Vec3d>& slit = slits[index];
    progress.part(0.3).step(index, shells.size());
    if (slit || shell.triangles.empty())
      report.diagnostics.push_back(
          {DiagnosticCode::VolumeNotClosed,
           "it makes no volume, since its mesh is not closed, or its faces turn both ways",
           scene.objects[object].name, slit});
    else
      addVolume(mesh, object, shell, volumes);
  }
  std::vector<Bounds> boxes;
  boxes.reserve(volumes.volumes.size());
  for (const format::Volume& volume : volumes.volumes)
    boxes.push_back(toBounds(volumes.facetBoxes[volume.facetBoxes.first].bounds));
  volumes.grid = makeVolumeGrid(boxes);
  return volumes;
}

}  // namespace warren
