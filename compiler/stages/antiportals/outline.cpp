// The outline is the boundary of a chain: the sum of the triangles' edges, in which two that run
// opposite ways cancel. That holds for any set of triangles, even if they overlap or form no sheet.
#include "compiler/stages/antiportals/outline.hpp"

namespace warren {
namespace {

struct DirectedEdge {
  auto operator<=>(const DirectedEdge&) const = default;

  uint32_t from, to;
};

/// Returns what is left of some edges once opposite ones have cancelled, in rising order.
std::vector<DirectedEdge> sumOfEdges(std::vector<DirectedEdge> edges) {
  auto undirected = [](DirectedEdge edge) {
    return uint64_t{std::min(edge.from, edge.to)} << 32 | std::max(edge.from, edge.to);
  };
  std::ranges::sort(edges, {}, undirected);
  std::vector<DirectedEdge> sum;
  for (const DirectedEdge edge : edges) {
    if (!sum.empty() && sum.back() == DirectedEdge{edge.to, edge.from})
      sum.pop_back();
    else if (edge.from != edge.to)
      sum.push_back(edge);
  }
  std::ranges::sort(sum);
  return sum;
}

/// Returns how far along an edge a point lies, from 0 to 1, or nothing unless it lies on it between
/// its ends.
std::optional<double> placeOnEdge(Vec3d point, Vec3d from, Vec3d to, double tolerance) {
  const Vec3d along = to - from;
  const double share = dot(point - from, along) / dot(along, along);
  if (!(share > 0 && share < 1)) return {};
  const Vec3d aside = point - from - along * share;
  if (dot(aside, aside) > tolerance * tolerance) return {};
  return share;
}

/// Cuts each edge at the ends of the others that lie on it.
std::vector<DirectedEdge> cutAtJunctions(std::span<const Vec3> vertices,
                                         std::span<const DirectedEdge> edges, double tolerance) {
  Bounds bounds;
  for (const DirectedEdge edge : edges) bounds.add(vertices[edge.from]);
  const int axis = longestAxis(bounds.size());
  std::vector<std::pair<double, uint32_t>> ends;
  for (const DirectedEdge edge : edges) ends.emplace_back(vertices[edge.from][axis], edge.from);
  std::ranges::sort(ends);
  ends.erase(std::unique(ends.begin(), ends.end()), ends.end());

  std::vector<DirectedEdge> parts;
  std::vector<std::pair<double, uint32_t>> junctions;
  for (const DirectedEdge edge : edges) {
    const Vec3d from(vertices[edge.from]);
    const Vec3d to(vertices[edge.to]);
    const auto [least, most] = std::minmax({from[axis], to[axis]});
    junctions.clear();
    for (auto end = std::ranges::lower_bound(ends, std::pair(least - tolerance, 0U));
         end != ends.end() && end->first <= most + tolerance; ++end)
      if (const auto share = placeOnEdge(Vec3d(vertices[end->second]), from, to, tolerance))
        junctions.emplace_back(*share, end->second);
    std::ranges::sort(junctions);
    uint32_t start = edge.from;
    for (const auto& [share, vertex] : junctions)
      parts.push_back({std::exchange(start, vertex), vertex});
    parts.push_back({start, edge.to});
  }
  return parts;
}

/// Appends a loop and its first corner again, less the corners at which it runs straight on.
void appendLoop(std::vector<Vec3> loop, double tolerance, std::vector<Vec3>& corners) {
  // The loop is sure to turn at the corner that comes first in any order of space.
  auto inOrder = [](Vec3 corner) { return std::tuple(corner.x, corner.y, corner.z); };
  // NOLINTNEXTLINE(modernize-use-ranges): Clang before 16 cannot compile its subrange.
  std::rotate(loop.begin(), std::ranges::min_element(loop, {}, inOrder), loop.end());
  loop.push_back(loop[0]);
  auto isStraight = [&](size_t first, size_t last) {
    return std::ranges::all_of(std::span(loop).subspan(first + 1, last - first - 1), [&](Vec3 on) {
      return placeOnEdge(Vec3d(on), Vec3d(loop[first]), Vec3d(loop[last]), tolerance).has_value();
    });
  };
  corners.push_back(loop[0]);
  for (size_t first = 0, last = 1; last < loop.size(); ++last) {
    if (last + 1 < loop.size() && isStraight(first, last + 1)) continue;
    corners.push_back(loop[last]);
    // A loop that passes its first corner on the way is stored as two.
    if (last + 1 < loop.size() && loop[last] == loop[0]) corners.push_back(loop[0]);
    first = last;
  }
}

}  // namespace

std::vector<Vec3> outlineOf(const Shell& shell, std::span<const uint32_t> triangles,
                            double tolerance) {
  std::vector<DirectedEdge> edges;
  edges.reserve(3 * triangles.size());
  for (const uint32_t triangle : triangles) {
    const auto [a, b, c] = shell.triangles[triangle].corners;
    edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
  }
  edges = sumOfEdges(cutAtJunctions(shell.vertices, sumOfEdges(std::move(edges)), tolerance));

  // As many edges leave a vertex as enter it, so a walk can stop only where it began.
  std::vector<Vec3> corners;
  std::vector<bool> isWalked(edges.size());
  auto edgeFrom = [&](uint32_t vertex) {
    auto index = size_t(std::ranges::lower_bound(edges, DirectedEdge{vertex, 0}) - edges.begin());
    while (isWalked[index]) ++index;
    return index;
  };
  for (size_t first = 0; first < edges.size(); ++first) {
    if (isWalked[first]) continue;
    std::vector<Vec3> loop;
    for (size_t index = first;; index = edgeFrom(edges[index].to)) {
      isWalked[index] = true;
      loop.push_back(shell.vertices[edges[index].from]);
      if (edges[index].to == edges[first].from) break;
    }
    appendLoop(std::move(loop), tolerance, corners);
  }
  return corners;
}

}  // namespace warren
