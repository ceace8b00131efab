#include "compiler/stages/mesh/edges.hpp"

#include "compiler/support/disjoint_sets.hpp"

namespace warren {

std::vector<EdgeUse> edgeUsesOf(std::span<const format::Corners> triangles) {
  std::vector<EdgeUse> uses;
  uses.reserve(3 * triangles.size());
  for (uint32_t triangle = 0; triangle < triangles.size(); ++triangle)
    if (!repeatsVertex(triangles[triangle]))
      forEachEdge(triangles[triangle], [&](MeshEdge edge, bool rises) {
        uses.push_back({edge, triangle, rises});
      });
  std::ranges::sort(uses, {}, [](const EdgeUse& use) {
    return std::pair(uint64_t{use.edge.first} << 32 | use.edge.second, use.triangle);
  });
  return uses;
}

// Each triangle is two members of a union-find: as it is, and turned. Two triangles that alone
// share an edge agree if they run along it in opposite ways, and the members that agree are joined.
std::vector<bool> findFlipped(std::span<const EdgeUse> uses, size_t count) {
  auto asItIs = [](uint32_t triangle) { return 2 * triangle; };
  auto turned = [](uint32_t triangle) { return 2 * triangle + 1; };
  auto isOfEdge = [&](size_t index, MeshEdge edge) {
    return index < uses.size() && uses[index].edge == edge;
  };
  DisjointSets sides(2 * count);
  for (size_t index = 1; index < uses.size(); ++index) {
    const EdgeUse& a = uses[index - 1];
    const EdgeUse& b = uses[index];
    if (a.edge != b.edge || isOfEdge(index + 1, a.edge) ||
        (index > 1 && isOfEdge(index - 2, a.edge)))
      continue;
    const bool agree = a.rises != b.rises;
    sides.join(asItIs(a.triangle), agree ? asItIs(b.triangle) : turned(b.triangle));
    sides.join(turned(a.triangle), agree ? turned(b.triangle) : asItIs(b.triangle));
  }
  std::vector<uint32_t> votes(2 * count);
  for (uint32_t triangle = 0; triangle < count; ++triangle) ++votes[sides.find(asItIs(triangle))];
  // A tie goes to the side that has the sheet's first triangle.
  auto rank = [&](uint32_t member) {
    return std::pair(votes[sides.find(member)], -int64_t{sides.find(member)});
  };
  std::vector<bool> isFlipped(count);
  for (uint32_t triangle = 0; triangle < count; ++triangle)
    isFlipped[triangle] = rank(turned(triangle)) > rank(asItIs(triangle));
  return isFlipped;
}

}  // namespace warren
