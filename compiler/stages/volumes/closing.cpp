// The runtime counts how often a volume's facets wind round a point. That needs them to be closed,
// and to agree with their neighbours on which side is out. Volumes are never drawn, so an artist
// has no cause to notice a flipped face, and those are turned here.
#include "compiler/stages/volumes/closing.hpp"

#include <map>

#include "common/box_tree.hpp"
#include "common/winding.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/support/disjoint_sets.hpp"

namespace warren {
namespace {

/// The triangles that have each edge, which is known by its corners in rising order.
struct EdgeUse {
  uint32_t triangle;
  bool rises;
};
using Edge = std::pair<uint32_t, uint32_t>;
using Edges = std::map<Edge, std::vector<EdgeUse>>;

Edges edgesOf(std::span<const format::Corners> triangles) {
  Edges edges;
  for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
    const auto [a, b, c] = triangles[triangle];
    for (const auto& [from, to] : {Edge(a, b), Edge(b, c), Edge(c, a)})
      edges[std::minmax(from, to)].push_back({triangle, from < to});
  }
  return edges;
}

/// Of the triangles that run along an edge, over those that run back.
int excessOf(const std::vector<EdgeUse>& uses) {
  return 2 * int(std::ranges::count(uses, true, &EdgeUse::rises)) - int(uses.size());
}

/// Joins the corners of open edges that lie within the gap of each other, since a ray could
/// otherwise pass through the seam.
void weldSeams(const Mesh& mesh, std::vector<format::Corners>& triangles, double gap) {
  std::map<uint32_t, uint32_t> welded;
  for (const auto& [edge, uses] : edgesOf(triangles))
    if (excessOf(uses) != 0) welded.insert({{edge.first, edge.first}, {edge.second, edge.second}});
  std::vector<BvhItem> boxes;
  boxes.reserve(welded.size());
  for (const auto& [vertex, same] : welded)
    boxes.push_back(
        {Bounds{mesh.vertices[vertex], mesh.vertices[vertex]}.grown(float(gap)), vertex});
  const std::vector<format::BoxNode> tree = buildBoxTree(std::move(boxes));
  for (auto& entry : welded)
    forEachLeaf(
        tree, [&](const Bounds& box) { return box.contains(mesh.vertices[entry.first]); },
        [&](uint32_t other) { entry.second = std::min(entry.second, welded.at(other)); });
  for (format::Corners& triangle : triangles)
    for (uint32_t& corner : triangle)
      if (welded.contains(corner)) corner = welded.at(corner);
  std::erase_if(triangles, [](const format::Corners& t) {
    return t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
  });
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
    int excess;
  };
  std::vector<OpenEdge> open;
  std::vector<BvhItem> boxes;
  for (const auto& [edge, uses] : edgesOf(triangles)) {
    const int excess = excessOf(uses);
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

/// Triangles that are joined by their edges.
struct Part {
  bool holds(Vec3d point) const {
    double winding = 0;
    for (const Corners& triangle : triangles) winding += windingOf(seenFrom(triangle, point));
    return winding != 0;
  }

  /// Whether all of the other is inside, going by a sample of its corners. They are drawn in a
  /// little, since a hollow may touch the wall.
  bool holds(const Part& other) const {
    constexpr size_t kSamples = 16;
    if (!bounds.contains(other.bounds.min) || !bounds.contains(other.bounds.max)) return false;
    for (size_t sample = 0; sample < kSamples; ++sample) {
      const Vec3d corner = other.triangles[sample * other.triangles.size() / kSamples][sample % 3];
      if (!holds(pointAlong(corner, other.bounds.centre(), 1e-3))) return false;
    }
    return true;
  }

  std::vector<Corners> triangles;
  Boundsd bounds;
  double volume = 0;  // times six
};

/// Turns the parts that are inside out, as mirroring leaves them, or they would cancel those that
/// they overlap. One within another may be a hollow, and turns with that.
std::vector<format::Corners> turnedOutward(const Mesh& mesh,
                                           std::vector<format::Corners> triangles) {
  DisjointSets sets(triangles.size());
  for (const auto& [edge, uses] : edgesOf(triangles))
    for (const EdgeUse& use : uses) sets.join(uses[0].triangle, use.triangle);
  std::map<uint32_t, Part> parts;
  for (uint32_t index = 0; index < triangles.size(); ++index) {
    Part& part = parts[sets.find(index)];
    auto corner = [&](size_t which) { return Vec3d(mesh.vertices[triangles[index][which]]); };
    part.triangles.push_back({corner(0), corner(1), corner(2)});
    const Vec3d apex = part.triangles[0][0];
    part.volume += dot(corner(0) - apex, cross(corner(1) - apex, corner(2) - apex));
    for (const Vec3d point : part.triangles.back()) part.bounds.add(point);
  }
  std::map<uint32_t, bool> turns;
  for (const auto& [first, part] : parts) {
    const Part* outermost = &part;
    for (const auto& [otherFirst, other] : parts)
      if (std::abs(other.volume) > std::abs(outermost->volume) && other.holds(part))
        outermost = &other;
    turns[first] = outermost->volume < 0;
  }
  for (uint32_t index = 0; index < triangles.size(); ++index)
    if (turns[sets.find(index)]) std::swap(triangles[index][1], triangles[index][2]);
  return triangles;
}

}  // namespace

std::optional<Vec3d> closeShell(const Mesh& mesh, std::vector<format::Corners>& triangles,
                                double gap) {
  // Parts may meet in T-junctions alone, which neither turning can follow. So each is taken only
  // where it is needed, or does no harm.
  weldSeams(mesh, triangles, gap);
  if (findSlit(mesh, triangles, gap)) {
    orient(triangles);
    if (const auto slit = findSlit(mesh, triangles, gap)) return slit;
  }
  if (auto outward = turnedOutward(mesh, triangles); !findSlit(mesh, outward, gap))
    triangles = std::move(outward);
  return {};
}

}  // namespace warren
