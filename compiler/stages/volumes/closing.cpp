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
#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// Calls `visit(edge, uses)` for each edge of the triangles, in rising order.
template <class Visitor>
void forEachSharedEdge(std::span<const format::Corners> triangles, const Visitor& visit) {
  const std::vector<EdgeUse> uses = edgeUsesOf(triangles);
  for (size_t first = 0, end = 0; first < uses.size(); first = end) {
    while (end < uses.size() && uses[end].edge == uses[first].edge) ++end;
    visit(uses[first].edge, std::span(uses).subspan(first, end - first));
  }
}

/// Calls `visit(edge, excess)` for each open edge: one along which `excess` more triangles run than
/// run back.
template <class Visitor>
void forEachOpenEdge(std::span<const format::Corners> triangles, const Visitor& visit) {
  forEachSharedEdge(triangles, [&](MeshEdge edge, std::span<const EdgeUse> uses) {
    int excess = 0;
    for (const EdgeUse& use : uses) excess += use.rises ? 1 : -1;
    if (excess != 0) visit(edge, excess);
  });
}

void turnOver(format::Corners& triangle) { std::swap(triangle[1], triangle[2]); }

/// Joins the corners of open edges that lie within the gap of each other, since a ray could
/// otherwise pass through the seam.
void weldSeams(const Mesh& mesh, std::vector<format::Corners>& triangles, double gap) {
  // Each of those corners maps to the one that takes its place, which at first is itself.
  std::map<uint32_t, uint32_t> welded;
  forEachOpenEdge(triangles, [&](MeshEdge edge, int /*excess*/) {
    welded.insert({{edge.first, edge.first}, {edge.second, edge.second}});
  });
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

/// Turns triangles over until neighbours agree on which side is out.
void orient(std::span<format::Corners> triangles) {
  const std::vector<bool> isFlipped = findFlipped(edgeUsesOf(triangles), triangles.size());
  for (size_t triangle = 0; triangle < triangles.size(); ++triangle)
    if (isFlipped[triangle]) turnOver(triangles[triangle]);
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
  forEachOpenEdge(triangles, [&](MeshEdge edge, int excess) {
    const Vec3 start = mesh.vertices[edge.first];
    const Vec3 end = mesh.vertices[edge.second];
    Bounds box{start, start};
    box.add(end);
    boxes.push_back({box.grown(float(gap)), uint32_t(open.size())});
    open.push_back({Vec3d(start), Vec3d(end) - Vec3d(start), excess});
  });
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
    Bounds ray{Vec3(point), Vec3(point)};
    ray.max.y = Bounds::kFar;
    double winding = 0;
    forEachLeaf(
        boxes, [&](const Bounds& box) { return box.overlaps(ray); },
        [&](uint32_t index) { winding += windingOf(seenFrom(triangles[index], point)); });
    return winding != 0;
  }

  /// Whether all of the other is inside, going by a sample of its corners. They are drawn in a
  /// little, since a hollow may touch the wall.
  bool holds(const ShellPart& other) const {
    constexpr size_t kSamples = 16;
    for (size_t sample = 0; sample < kSamples; ++sample) {
      const Vec3d corner = other.triangles[sample * other.triangles.size() / kSamples][sample % 3];
      if (!holds(pointAlong(corner, other.bounds.centre(), 1e-3))) return false;
    }
    return true;
  }

  std::vector<Corners> triangles;
  std::vector<format::BoxNode> boxes;  ///< This is a tree over the triangles.
  Boundsd bounds;
  double volume = 0;  ///< This is six times the volume, and is negative if the part is inside out.
};

/// Returns, for each part, whether the largest part that holds it is inside out. A part that no
/// larger one holds goes by itself.
std::vector<uint8_t> findInsideOut(std::span<ShellPart> parts) {
  parallelFor(parts.size(), [&](uint32_t index) {
    parts[index].boxes = buildBoxTree(
        parts[index].triangles, [](const Corners& triangle) { return Bounds(boundsOf(triangle)); });
  });
  const std::vector<format::BoxNode> tree =
      buildBoxTree(parts, [](const ShellPart& part) { return Bounds(part.bounds); });
  std::vector<uint8_t> isInsideOut(parts.size());
  parallelFor(parts.size(), [&](uint32_t index) {
    const ShellPart& part = parts[index];
    const Bounds own(part.bounds);
    const ShellPart* outermost = &part;
    forEachLeaf(
        tree, [&](const Bounds& box) { return box.contains(own.min) && box.contains(own.max); },
        [&](uint32_t number) {
          const ShellPart& other = parts[number];
          if (std::abs(other.volume) > std::abs(outermost->volume) && other.holds(part))
            outermost = &other;
        });
    isInsideOut[index] = outermost->volume < 0 ? 1 : 0;
  });
  return isInsideOut;
}

/// Turns the parts that are inside out, as mirroring leaves them, or they would cancel those that
/// they overlap. One within another may be a hollow, and turns with that.
std::vector<format::Corners> turnedOutward(const Mesh& mesh,
                                           std::vector<format::Corners> triangles) {
  DisjointSets sets(triangles.size());
  forEachSharedEdge(triangles, [&](MeshEdge /*edge*/, std::span<const EdgeUse> uses) {
    for (const EdgeUse& use : uses) sets.join(uses[0].triangle, use.triangle);
  });
  const std::vector<uint32_t> partOf = sets.numberSets([](uint32_t /*triangle*/) { return true; });
  std::vector<ShellPart> parts(countOfSets(partOf));
  for (uint32_t index = 0; index < triangles.size(); ++index) {
    ShellPart& part = parts[partOf[index]];
    auto corner = [&](size_t which) { return Vec3d(mesh.vertices[triangles[index][which]]); };
    part.triangles.push_back({corner(0), corner(1), corner(2)});
    const Vec3d apex = part.triangles[0][0];
    part.volume += dot(corner(0) - apex, cross(corner(1) - apex, corner(2) - apex));
    for (const Vec3d point : part.triangles.back()) part.bounds.add(point);
  }
  const std::vector<uint8_t> turns = findInsideOut(parts);
  for (uint32_t index = 0; index < triangles.size(); ++index)
    if (turns[partOf[index]] != 0) turnOver(triangles[index]);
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
