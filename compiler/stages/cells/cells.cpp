#include "compiler/stages/cells/cells.hpp"

#include <map>

#include "compiler/stages/cells/cell_tree.hpp"
#include "compiler/stages/cells/coarse_cut.hpp"
#include "compiler/stages/regions/regions.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// Cells with more portals than this, on average, are in open space, where fewer do as well.
constexpr double kPortalsPerCell = 4;
constexpr uint32_t kLeavesInPatch = 256;

/// Open space that is not worth cells of its own shares one, which lists everything.
enum class Use : uint8_t {
  Closed,
  Playable,
  Void,    // behind a hole or a window, amid the backs of walls; sight can leave and come back
  Pocket,  // shut in between props
};

std::vector<Use> classifyLeaves(const Space& space, const LeafGraph& graph, const Air& air,
                                const std::vector<bool>& beyondHoles) {
  auto isOut = [&](uint32_t leaf) { return beyondHoles[leaf] || air.fills[leaf] == Fill::Seen; };
  const Regions sight(graph, [](const Link&) { return true; });
  auto isOutdoors = [&](const Link& link) {
    return link.letsAirThrough() && isOut(link.front) && isOut(link.back);
  };
  const Regions outdoors(graph, isOutdoors);
  // Judged leaf by leaf, the void would have a ragged edge, with a portal on every facet.
  const std::vector<uint32_t> groups = space.tree.groupLeaves(kLeavesInPatch);
  const Regions patches(graph, [&](const Link& link) {
    return isOutdoors(link) && std::max(link.front, link.back) < graph.outside() &&
           groups[link.front] == groups[link.back];
  });
  std::vector<bool> isSeeded(sight.size());
  for (uint32_t leaf : air.seededLeaves) isSeeded[sight.indexOf(leaf)] = true;
  const Regions::Region& outer = outdoors.of(graph.outside());
  const bool isVoidOutside = outer.backArea > 4 * outer.frontArea;
  const double room = space.tolerances.roomSize;
  const double leastVolume = std::min(room * room * room, sight.of(graph.outside()).volume / 1e4);

  std::vector<Use> uses(graph.leaves.size(), Use::Closed);
  for (uint32_t index = 0; index < graph.outside(); ++index) {
    if (!air.isOpen(index)) continue;
    const bool isVoid = isVoidOutside &&
                        patches.of(index).frontArea <= patches.of(index).backArea &&
                        outdoors.indexOf(index) == outdoors.indexOf(graph.outside());
    const bool isPocket = sight.of(index).volume < leastVolume && !isSeeded[sight.indexOf(index)];
    uses[index] = isVoid ? Use::Void : isPocket ? Use::Pocket : Use::Playable;
  }
  return uses;
}

/// Under each node of the coarse cut, every connected group of playable leaves is one cell.
/// Returns each leaf's cell, or kNone, and the count.
std::pair<std::vector<uint32_t>, uint32_t> numberCells(const Tree& tree, const LeafGraph& graph,
                                                       const std::vector<Use>& uses,
                                                       uint32_t pieces) {
  std::vector<bool> isPlayable(uses.size());
  for (size_t leaf = 0; leaf < uses.size(); ++leaf) isPlayable[leaf] = uses[leaf] == Use::Playable;
  const std::vector<uint32_t> groups = cutTree(tree, graph, isPlayable, pieces);
  DisjointSets sets(uses.size());
  for (const Link& link : graph.links)
    if (groups[link.front] == groups[link.back] && isPlayable[link.front] && isPlayable[link.back])
      sets.join(link.front, link.back);

  std::vector<uint32_t> leafCells(uses.size(), kNone);
  uint32_t count = 0;
  for (uint32_t leaf = 0; leaf < uses.size(); ++leaf)
    if (isPlayable[leaf])
      leafCells[leaf] = sets.find(leaf) == leaf ? count++ : leafCells[sets.find(leaf)];
  for (Use shared : {Use::Pocket, Use::Void}) {
    if (std::ranges::find(uses, shared) == uses.end()) continue;
    for (uint32_t leaf = 0; leaf < uses.size(); ++leaf)
      if (uses[leaf] == shared) leafCells[leaf] = count;
    ++count;
  }
  return {std::move(leafCells), count};
}

std::vector<Cells::Cell> measureCells(const LeafGraph& graph, const std::vector<Use>& uses,
                                      std::span<const uint32_t> leafCells, uint32_t count) {
  std::vector<Cells::Cell> cells(count);
  std::vector<double> largestLeaves(count, -1);
  for (uint32_t index = 0; index < leafCells.size(); ++index) {
    if (leafCells[index] == kNone) continue;
    const Leaf& leaf = graph.leaves[index];
    Cells::Cell& cell = cells[leafCells[index]];
    cell.bounds.add(Boundsd(leaf.bounds));
    cell.volume += leaf.volume;
    cell.seesEverything = uses[index] != Use::Playable;
    if (leaf.volume <= largestLeaves[leafCells[index]]) continue;
    largestLeaves[leafCells[index]] = leaf.volume;
    cell.middle = Vec3d(leaf.middle);
  }
  return cells;
}

bool joinsCells(const Link& link, std::span<const uint32_t> leafCells) {
  const uint32_t front = leafCells[link.front];
  const uint32_t back = leafCells[link.back];
  return front != back && front != kNone && back != kNone;
}

/// One portal encloses all the openings that two cells have on one plane, so furniture and curved
/// walls narrow it without being marked.
std::vector<Cells::Portal> makePortals(const Space& space, const LeafGraph& graph,
                                       std::span<const uint32_t> leafCells) {
  std::vector<Link> between;
  std::ranges::copy_if(graph.links, std::back_inserter(between),
                       [&](const Link& link) { return joinsCells(link, leafCells); });
  // kNone sorts last, which puts the doors first.
  std::map<std::array<uint32_t, 4>, size_t> indices;
  std::vector<Cells::Portal> unsorted;
  for (const Opening& opening : findOpenings(space, std::move(between))) {
    const uint32_t front = leafCells[opening.link.front];
    const uint32_t back = leafCells[opening.link.back];
    const auto [entry, isNew] =
        indices.try_emplace({opening.door, front, back, opening.link.node}, unsorted.size());
    if (isNew) unsorted.push_back({opening.plane, {}, front, back, opening.door});
    Polygon& points = unsorted[entry->second].polygon;
    points.insert(points.end(), opening.polygon.begin(), opening.polygon.end());
  }
  std::vector<Cells::Portal> portals;
  portals.reserve(indices.size());
  for (const auto& [key, index] : indices) portals.push_back(std::move(unsorted[index]));
  parallelFor(portals.size(), [&](uint32_t index) {
    Cells::Portal& portal = portals[index];
    portal.polygon = enclosingPolygon({portal.polygon.data(), portal.polygon.size()}, portal.plane,
                                      space.tolerances.portalGrowth);
  });
  return portals;
}

size_t countPortals(const LeafGraph& graph, std::span<const uint32_t> leafCells) {
  std::vector<std::array<uint32_t, 3>> keys;
  for (const Link& link : graph.links)
    if (joinsCells(link, leafCells))
      keys.push_back({leafCells[link.front], leafCells[link.back], link.node});
  std::ranges::sort(keys);
  return size_t(std::unique(keys.begin(), keys.end()) - keys.begin());
}

uint32_t budgetFor(const Mesh& mesh, const CompileSettings& settings) {
  if (settings.cellBudget != 0) return settings.cellBudget;
  // More cells than this would outweigh the triangles in the file, or be slow to see from.
  const uint32_t suitable = std::clamp(mesh.size() / 20, 64U, 3072U);
  return settings.visibility == VisibilityMode::Fast ? std::max(suitable / 3, 64U) : suitable;
}

}  // namespace

Cells makeCells(const Space& space, const LeafGraph& graph, const Air& air,
                const std::vector<bool>& beyondHoles, const CompileSettings& settings) {
  const uint32_t budget = budgetFor(space.mesh, settings);
  const std::vector<Use> uses = classifyLeaves(space, graph, air, beyondHoles);
  // A piece of the cut holds more than one cell on average; how many shows only afterwards.
  uint32_t pieces = budget - budget / 4;
  auto [leafCells, count] = numberCells(space.tree, graph, uses, pieces);
  for (;;) {
    double excess = double(count) / budget;
    if (settings.cellBudget == 0 && pieces > budget / 4)
      excess =
          std::max(excess, double(countPortals(graph, leafCells)) / (kPortalsPerCell * budget));
    if (excess <= 1.125 || pieces <= 1) break;
    pieces = uint32_t(pieces / std::min(excess, 2.0));
    std::tie(leafCells, count) = numberCells(space.tree, graph, uses, pieces);
  }
  return {measureCells(graph, uses, leafCells, count), makePortals(space, graph, leafCells),
          collapseTree(space.tree, air, leafCells)};
}

}  // namespace warren
