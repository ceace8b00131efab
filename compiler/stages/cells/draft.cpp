#include "compiler/stages/cells/draft.hpp"

#include <map>
#include <utility>

#include "compiler/stages/cells/blocks.hpp"
#include "compiler/stages/cells/roles.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// The void gets this many times fewer blocks than the playable space.
constexpr uint32_t kVoidSaving = 6;

std::vector<bool> leavesWith(LeafRole role, const std::vector<LeafRole>& roles) {
  std::vector<bool> hasRole(roles.size());
  for (size_t leaf = 0; leaf < roles.size(); ++leaf) hasRole[leaf] = roles[leaf] == role;
  return hasRole;
}

/// Gives a cell to each connected group of playable leaves in a block, and kNone to other leaves.
std::vector<uint32_t> numberPlayableCells(const Bsp& bsp, const Air& air,
                                          const std::vector<LeafRole>& roles, DraftSize size,
                                          const RoomJudge& judge) {
  const std::vector<bool> isPlayable = leavesWith(LeafRole::Playable, roles);
  // A block holds more than one cell on average, so there are fewer blocks than cells.
  std::vector<Subtree> parts =
      findBlocks(bsp.tree, bsp.graph, isPlayable, size.cells - size.cells / 4);
  if (size.growsWithRooms) parts = divideIntoRooms(parts, bsp.tree, bsp.graph, isPlayable, judge);
  const std::vector<uint32_t> blocks = blocksOfLeaves(parts, bsp.graph);
  DisjointSets cells = joinOpenLeaves(bsp.graph, air, [&](const LeafPortal& portal) {
    return blocks[portal.front] == blocks[portal.back] && isPlayable[portal.front] &&
           isPlayable[portal.back];
  });
  return cells.numberSets([&](uint32_t leaf) { return isPlayable[leaf]; });
}

/// The void of a block is often in many scraps, such as the insides of walls, and those share a
/// cell. But no cell may join two playable spaces that shut doors or walls keep apart.
void numberVoidCells(const Bsp& bsp, const Air& air, const std::vector<LeafRole>& roles,
                     uint32_t size, Draft& draft) {
  const std::vector<bool> isVoid = leavesWith(LeafRole::Void, roles);
  const std::vector<uint32_t> blocks =
      blocksOfLeaves(findBlocks(bsp.tree, bsp.graph, isVoid, size / kVoidSaving), bsp.graph);
  DisjointSets zones = joinOpenLeaves(
      bsp.graph, air, [](const LeafPortal& portal) { return portal.barrier != Barrier::Door; });
  std::vector<bool> isPlayableZone(roles.size());
  for (uint32_t leaf = 0; leaf < roles.size(); ++leaf)
    if (roles[leaf] == LeafRole::Playable) isPlayableZone[zones.find(leaf)] = true;

  const uint32_t firstCell = countOfSets(draft.leafCells);
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> cells;
  for (uint32_t leaf = 0; leaf < roles.size(); ++leaf) {
    if (!isVoid[leaf]) continue;
    const uint32_t zone = isPlayableZone[zones.find(leaf)] ? zones.find(leaf) : kNone;
    const auto cell = firstCell + uint32_t(cells.size());
    draft.leafCells[leaf] = cells.try_emplace({blocks[leaf], zone}, cell).first->second;
  }
  std::map<uint32_t, uint32_t> latestOfZone;
  for (const auto& [key, cell] : cells) {
    const auto [latest, isFirst] = latestOfZone.try_emplace(key.second, cell);
    if (!isFirst) draft.voidNeighbours.push_back({std::exchange(latest->second, cell), cell});
  }
}

/// A pocket joins the cell that has the widest view into it. All that nothing sees share a cell.
void numberPockets(const LeafGraph& graph, const std::vector<LeafRole>& roles, DisjointSets& spaces,
                   std::vector<uint32_t>& leafCells) {
  std::vector<OneWayLeafPortal> entries;
  std::ranges::copy_if(
      graph.oneWayPortals, back_inserter(entries), [&](const OneWayLeafPortal& portal) {
        return roles[portal.to] == LeafRole::Pocket && roles[portal.from] != LeafRole::Closed;
      });
  std::ranges::stable_sort(entries, std::greater(), &OneWayLeafPortal::area);
  std::vector<uint32_t> pocketCells(roles.size(), kNone);
  auto cellOf = [&](uint32_t leaf) -> uint32_t& {
    return roles[leaf] == LeafRole::Pocket ? pocketCells[spaces.find(leaf)] : leafCells[leaf];
  };
  // A pocket that only another pocket sees must wait for a later round.
  auto settle = [&](const OneWayLeafPortal& entry) {
    if (cellOf(entry.to) == kNone) cellOf(entry.to) = cellOf(entry.from);
    return cellOf(entry.to) != kNone;
  };
  while (std::erase_if(entries, settle) > 0) continue;

  const uint32_t unseenCell = countOfSets(leafCells);
  for (uint32_t leaf = 0; leaf < roles.size(); ++leaf)
    if (roles[leaf] == LeafRole::Pocket) leafCells[leaf] = std::min(cellOf(leaf), unseenCell);
}

std::vector<CellGraph::Cell> measureCells(const LeafGraph& graph,
                                          const std::vector<LeafRole>& roles,
                                          std::span<const uint32_t> leafCells) {
  CellTotals totals;
  for (uint32_t index = 0; index < leafCells.size(); ++index) {
    if (leafCells[index] == kNone) continue;
    const BspLeaf& leaf = graph.leaves[index];
    totals.add(leafCells[index], {.bounds = Boundsd(leaf.bounds),
                                  .volume = roles[index] == LeafRole::Pocket ? 0 : leaf.volume,
                                  .faceArea = leaf.drawnArea(),
                                  .backArea = leaf.backArea,
                                  .middle = Vec3d(leaf.middle),
                                  .isPlayable = roles[index] == LeafRole::Playable});
  }
  return totals.release();
}

/// Makes one portal of the hull of all the leaf portals that two cells have on one node.
std::vector<CellGraph::Portal> hullsOf(const Geometry& geometry, const Bsp& bsp,
                                       std::span<const uint32_t> leafCells,
                                       std::vector<LeafPortal> between) {
  std::map<std::array<uint32_t, 4>, size_t> indices;
  std::vector<CellGraph::Portal> portals;
  std::vector<std::vector<Vec3d>> points;
  for (const PortalPolygon& polygon : polygonsOf(geometry, bsp, std::move(between))) {
    const uint32_t front = leafCells[polygon.portal.front];
    const uint32_t back = leafCells[polygon.portal.back];
    const uint32_t door = bsp.faces.doorOf(polygon.face);
    const auto [entry, isNew] =
        indices.try_emplace({polygon.portal.node, front, back, door}, portals.size());
    if (isNew) portals.push_back({polygon.plane, {}, front, back, door});
    points.resize(portals.size());
    std::vector<Vec3d>& corners = points[entry->second];
    corners.insert(corners.end(), polygon.corners.begin(), polygon.corners.end());
  }
  parallelFor(portals.size(), [&](uint32_t index) {
    portals[index].corners = convexHull(points[index], portals[index].plane.normal);
  });
  return portals;
}

/// The polygons of leaf portals take much memory, so they are made for a few nodes at a time.
std::vector<CellGraph::Portal> makeCellPortals(const Geometry& geometry, const Bsp& bsp,
                                               std::span<const uint32_t> leafCells,
                                               ProgressShare progress) {
  constexpr size_t kPortalsAtOnce = 65536;
  std::vector<CellGraph::Portal> portals;
  auto isBetweenCells = [&](const LeafPortal& portal) {
    const uint32_t front = leafCells[portal.front];
    const uint32_t back = leafCells[portal.back];
    return front != kNone && back != kNone && front != back;
  };
  portals.reserve(size_t(std::ranges::count_if(bsp.graph.portals, isBetweenCells)));
  std::vector<LeafPortal> between;
  auto addHulls = [&] {
    std::ranges::move(hullsOf(geometry, bsp, leafCells, std::exchange(between, {})),
                      back_inserter(portals));
  };
  size_t index = 0;
  for (const LeafPortal& portal : bsp.graph.portals) {
    progress.step(index++, bsp.graph.portals.size());
    if (!isBetweenCells(portal)) continue;
    // The portals of one node follow each other.
    if (between.size() >= kPortalsAtOnce && portal.node != between.back().node) addHulls();
    between.push_back(portal);
  }
  addHulls();
  return portals;
}

}  // namespace

Draft draftCells(const Geometry& geometry, Bsp& bsp, const Air& air, double nookSize,
                 DraftSize size, ProgressShare progress) {
  auto [roles, spaces] = assignRoles(geometry, bsp, air, nookSize);
  progress.advance(0.3);
  Draft draft;
  draft.leafCells =
      numberPlayableCells(bsp, air, roles, size, RoomJudge(geometry, bsp.faces, nookSize));
  progress.advance(0.2);
  numberVoidCells(bsp, air, roles, std::max(size.cells, countOfSets(draft.leafCells) / 2), draft);
  numberPockets(bsp.graph, roles, spaces, draft.leafCells);
  progress.advance(0.1);
  draft.graph = {measureCells(bsp.graph, roles, draft.leafCells),
                 makeCellPortals(geometry, bsp, draft.leafCells, progress.part(0.4))};
  return draft;
}

}  // namespace warren
