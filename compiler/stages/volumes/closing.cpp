// The runtime counts how often a volume's facets wind round a point. That needs them to be closed,
// and to agree with their neighbours on which side is out. Volumes are never drawn, so an artist
// has no cause to notice a flipped face, and those are turned here.
#include "compiler/stages/volumes/closing.hpp"

#include <map>

#include "common/box_tree.hpp"
#include "common/winding.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/stages/mesh/edges.hpp"
#include "compiler/support/disjoint_sets.hpp"

namespace warren {
namespace {

/// A triangle's use of an edge, as forEachEdge() tells it.
struct EdgeUse {
  uint32_t triangle;
  bool rises;
};
using UsesByEdge = std::map<MeshEdge, std::vector<EdgeUse>>;

UsesByEdge edgesOf(std::span<const format::Corners> triangles) {
  UsesByEdge edges;
  for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle)
    forEachEdge(triangles[triangle], [&](MeshEdge edge, bool rises) {
      edges[edge].push_back({triangle, rises});
    });
  return edges;
}

/// Returns how many more triangles run along an edge than run back. An edge is open unless that is
/// 0.
int excessOf(const std::vector<EdgeUse>& uses) {
  int excess = 0;
  for (const EdgeUse& use : uses) excess += use.rises ? 1 : -1;
  return excess;
}

void turnOver(format::Corners& triangle) { std::swap(triangle[1], triangle[2]); }

/// Joins the corners of open edges that lie within the gap of each other, since a ray could
/// otherwise pass through the seam.
void weldSeams(const Mesh& mesh, std::vector<format::Corners>& triangles, double gap) {
  // Each of those corners maps to the one that takes its place, which at first is itself.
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
  std::erase_if(triangles, repeatsVertex);
}

/// Turns triangles over until neighbours agree on which side is out. Each triangle is two members
/// of a union-find: itself as it is, and itself turned over. Across an edge of just two triangles,
/// the members that agree are joined. Each sheet thus makes two sets, and takes the one that turns
/// fewer.
void orient(std::span<format::Corners> triangles) {
  auto memberOf = [](uint32_t triangle, bool isTurned) {
    return 2 * triangle + (isTurned ? 1 : 0);
  };
  DisjointSets sides(2 * triangles.size());
  for (const auto& [edge, uses] : edgesOf(triangles)) {
    if (uses.size() != 2) continue;
    const bool disagree = uses[0].rises == uses[1].rises;
    sides.join(memberOf(uses[0].triangle, false), memberOf(uses[1].triangle, disagree));
    sides.join(memberOf(uses[0].triangle, true), memberOf(uses[1].triangle, !disagree));
  }
  std::vector<uint32_t> votes(2 * triangles.size());
  for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle)
    ++votes[sides.find(memberOf(triangle, false))];
  for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
    const uint32_t kept = sides.find(memberOf(triangle, false));
    const uint32_t turned = sides.find(memberOf(triangle, true));
    const bool isTie = votes[turned] == votes[kept];
    if (isTie ? turned < kept : votes[turned] > votes[kept]) turnOver(triangles[triangle]);
  }
}

/// Returns a point on the rim of a hole, if there is one. An open edge need not be on a rim: others
/// may run back along it, as at a T-junction or a seam that was never welded.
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
  // An edge is closed at a point if as many triangles run one way there as the other.
  auto isClosedAt = [&](const OpenEdge& edge, double share) {
    constexpr double kLeastCosine = 0.999;
    const Vec3d point = edge.start + edge.way * share;
    int excess = 0;
    forEachLeaf(
        tree, [&](const Bounds& box) { return box.contains(Vec3(point)); },
        [&](uint32_t index) {
          const OpenEdge& other = open[index];
          const double along = dot(point - other.start, other.way) / dot(other.way, other.way);
          const double cosine = dot(normalise(edge.way), normalise(other.way));
          const bool passesPoint =
              along >= 0 && along <= 1 && distance(point, other.start + other.way * along) <= gap;
          if (passesPoint && std::abs(cosine) > kLeastCosine)
            excess += cosine > 0 ? other.excess : -other.excess;
        });
    return excess == 0;
  };
  // Each edge is tried at two odd places, since another edge's end may lie at one of them.
  for (const OpenEdge& edge : open)
    if (length(edge.way) > 4 * gap && !isClosedAt(edge, 0.382) && !isClosedAt(edge, 0.577))
      return edge.start + edge.way / 2;
  return {};
}

/// A set of triangles that are joined by their edges.
struct ShellPart {
  bool holds(Vec3d point) const {
    double winding = 0;
    for (const Corners& triangle : triangles) winding += windingOf(seenFrom(triangle, point));
    return winding != 0;
  }

  /// Whether all of the other is inside, going by a sample of its corners. They are drawn in a
  /// little, since a hollow may touch the wall.
  bool holds(const ShellPart& other) const {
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
  double volume = 0;  ///< This is six times the volume, and is negative if the part is inside out.
};

/// Turns the parts that are inside out, as mirroring leaves them, or they would cancel those that
/// they overlap. One within another may be a hollow, and turns with that.
std::vector<format::Corners> turnedOutward(const Mesh& mesh,
                                           std::vector<format::Corners> triangles) {
  DisjointSets sets(triangles.size());
  for (const auto& [edge, uses] : edgesOf(triangles))
    for (const EdgeUse& use : uses) sets.join(uses[0].triangle, use.triangle);
  std::map<uint32_t, ShellPart> parts;
  for (uint32_t index = 0; index < triangles.size(); ++index) {
    ShellPart& part = parts[sets.find(index)];
    auto corner = [&](size_t which) { return Vec3d(mesh.vertices[triangles[index][which]]); };
    part.triangles.push_back({corner(0), corner(1), corner(2)});
    const Vec3d apex = part.triangles[0][0];
    part.volume += dot(corner(0) - apex, cross(corner(1) - apex, corner(2) - apex));
    for (const Vec3d point : part.triangles.back()) part.bounds.add(point);
  }
  std::map<uint32_t, bool> turns;
  for (const auto& [first, part] : parts) {
    const ShellPart* outermost = &part;
    for (const auto& [otherFirst, other] : parts)
      if (std::abs(other.volume) > std::abs(outermost->volume) && other.holds(part))
        outermost = &other;
    turns[first] = outermost->volume < 0;
  }
  for (uint32_t index = 0; index < triangles.size(); ++index)
    if (turns[sets.find(index)]) turnOver(triangles[index]);
  return triangles;
}

}  // namespace

std::optional<Vec3d> closeShell(const Mesh& mesh, std::vector<format::Corners>& triangles,
                                double gap) {
  // Parts may meet in T-junctions alone, which neither orient() nor turnedOutward() can follow. So
  // the first runs only if there is a slit, and the second counts only if it opens none.
  weldSeams(mesh, triangles, gap);
  if (findSlit(mesh, triangles, gap)) {
    orient(triangles);
    if (const auto slit = findSlit(mesh, triangles, gap)) return slit;
  }
  std::vector<format::Corners> outward = turnedOutward(mesh, triangles);
  if (!findSlit(mesh, outward, gap)) triangles = std::move(outward);
  return {};
}

}  // namespace warren
