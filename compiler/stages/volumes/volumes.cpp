// The runtime counts how often a volume's facets wind round a point. That needs them to be closed,
// and to agree with their neighbours on which side is out. Volumes are never drawn, so an artist
// has no cause to notice a flipped face, and those are turned here.
#include "compiler/stages/volumes/volumes.hpp"

#include <map>

#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/support/disjoint_sets.hpp"
#include "runtime/shared/box_tree.hpp"

namespace warren {
namespace {

/// The triangles that have each edge, which is known by its corners in rising order.
struct Use {
  uint32_t triangle;
  bool rises;
};
using Edge = std::pair<uint32_t, uint32_t>;
using Edges = std::map<Edge, std::vector<Use>>;

Edges edgesOf(std::span<const format::Corners> triangles) {
  Edges edges;
  for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
    const auto [a, b, c] = triangles[triangle];
    for (const auto& [from, to] : {Edge(a, b), Edge(b, c), Edge(c, a)})
      edges[std::minmax(from, to)].push_back({triangle, from < to});
  }
  return edges;
}

/// Each triangle is two members of a union-find, as it is and turned. Across an edge of just two,
/// those that agree are joined. Each sheet then keeps the side that most of it has.
void orient(std::span<format::Corners> triangles) {
  DisjointSets sides(2 * triangles.size());
  for (const auto& [edge, uses] : edgesOf(triangles)) {
    if (uses.size() != 2) continue;
    const uint32_t turn = uses[0].rises == uses[1].rises ? 1 : 0;
    for (const uint32_t side : {0U, 1U})
      sides.join(2 * uses[0].triangle + side, 2 * uses[1].triangle + (side ^ turn));
  }
  std::vector<uint32_t> votes(2 * triangles.size());
  for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle)
    ++votes[sides.find(2 * triangle)];
  auto rank = [&](uint32_t member) {
    return std::pair(votes[sides.find(member)], -int64_t{sides.find(member)});
  };
  for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle)
    if (rank(2 * triangle + 1) > rank(2 * triangle))
      std::swap(triangles[triangle][1], triangles[triangle][2]);
}

/// A point on an edge that borders on a hole. An edge that no other matches corner for corner may
/// still have some that run back along it, as at a T-junction or a seam that was never welded.
std::optional<Vec3d> findSlit(const Mesh& mesh, std::span<const format::Corners> triangles,
                              double gap) {
  struct OpenEdge {
    Vec3d start, way;
    int excess;  // of the triangles that run along it over those that run back
  };
  std::vector<OpenEdge> open;
  std::vector<BvhItem> boxes;
  for (const auto& [edge, uses] : edgesOf(triangles)) {
    const int excess = 2 * int(std::ranges::count(uses, true, &Use::rises)) - int(uses.size());
    if (excess == 0) continue;
    const Vec3 start = mesh.vertices[edge.first];
    const Vec3 end = mesh.vertices[edge.second];
    Bounds box{start, start};
    box.add(end);
    boxes.push_back({box.grown(float(gap)), uint32_t(open.size())});
    open.push_back({Vec3d(start), Vec3d(end) - Vec3d(start), excess});
  }
  const std::vector<format::BoxNode> tree = buildBoxTree(std::move(boxes));
  auto isClosedAt = [&](const OpenEdge& edge, double share) {
    constexpr double kAlongside = 0.999;  // a cosine
    const Vec3d point = edge.start + edge.way * share;
    int excess = 0;
    forEachLeaf(
        tree, [&](const Bounds& box) { return box.contains(Vec3(point)); },
        [&](uint32_t index) {
          const OpenEdge& other = open[index];
          const double along = dot(point - other.start, other.way) / dot(other.way, other.way);
          const double cosine = dot(normalise(edge.way), normalise(other.way));
          if (along >= 0 && along <= 1 && std::abs(cosine) > kAlongside &&
              distance(point, other.start + other.way * along) <= gap)
            excess += cosine > 0 ? other.excess : -other.excess;
        });
    return excess == 0;
  };
  // At two places, since another's corner may lie at one.
  for (const OpenEdge& edge : open)
    if (length(edge.way) > 4 * gap && !isClosedAt(edge, 0.382) && !isClosedAt(edge, 0.577))
      return edge.start + edge.way / 2;
  return {};
}

struct Shell {
  std::vector<format::Corners> triangles;
  uint32_t layers = 0;
};

std::map<uint32_t, Shell> shellsByObject(const Scene& scene, const Mesh& mesh) {
  std::map<uint32_t, Shell> shells;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    if (mesh.kindOf(triangle) != SurfaceKind::Volume) continue;
    const SceneSurface& surface = scene.surfaces[scene.triangles[triangle].surface];
    Shell& shell = shells[surface.object];
    shell.layers |= surface.layers.value_or(kDefaultLayer);
    if (const auto [a, b, c] = mesh.triangles[triangle]; a != b && b != c && c != a)
      shell.triangles.push_back({a, b, c});
  }
  return shells;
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
  volumes.volumes.push_back(
      {object, shell.layers, {uint32_t(volumes.facetBoxes.size()), uint32_t(tree.size())}});
  std::ranges::copy(tree, back_inserter(volumes.facetBoxes));
}

}  // namespace

Volumes makeVolumes(const Scene& scene, const Mesh& mesh, double gap, Report& report) {
  Volumes volumes;
  for (auto& [object, shell] : shellsByObject(scene, mesh)) {
    // What is closed as it stands may owe that to T-junctions, which orient() cannot follow.
    auto slit = findSlit(mesh, shell.triangles, gap);
    if (slit) {
      orient(shell.triangles);
      slit = findSlit(mesh, shell.triangles, gap);
    }
    if (slit || shell.triangles.empty())
      report.warnings.push_back({"volume-not-closed",
                                 "it makes no volume, since its mesh is not closed",
                                 scene.objects[object], slit});
    else
      addVolume(mesh, object, shell, volumes);
  }
  std::vector<BvhItem> boxes;
  for (const format::Volume& volume : volumes.volumes)
    boxes.push_back(
        {toBounds(volumes.facetBoxes[volume.facetBoxes.first].bounds), uint32_t(boxes.size())});
  volumes.volumeBoxes = buildBoxTree(std::move(boxes));
  return volumes;
}

}  // namespace warren
