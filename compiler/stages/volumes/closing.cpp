// The runtime counts how often a volume's facets wind round a point. That needs them to be closed,
// and to agree with their neighbours on which side is out. Volumes are never drawn, so an artist
// has no cause to notice a flipped face, and those are turned here.
#include "compiler/stages/volumes/closing.hpp"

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

}  // namespace

std::optional<Vec3d> closeShell(const Mesh& mesh, std::span<format::Corners> triangles,
                                double gap) {
  // What is closed as it stands may owe that to T-junctions, which orient() cannot follow.
  if (!findSlit(mesh, triangles, gap)) return {};
  orient(triangles);
  return findSlit(mesh, triangles, gap);
}

}  // namespace warren
