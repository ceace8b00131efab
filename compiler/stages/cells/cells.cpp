// A draft has more cells than the level needs, along the upper splitters of the tree. Neighbours
// are then merged wherever that costs the views little, which undoes the cuts that a far wall's
// plane made through a room, and all those of a space in which nothing hides anything.
#include "compiler/stages/cells/cells.hpp"

#include "compiler/stages/air/skylight.hpp"
#include "compiler/stages/cells/draft.hpp"
#include "compiler/stages/cells/merging.hpp"
#include "compiler/stages/cells/one_way_portals.hpp"
#include "compiler/stages/cells/zones.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// A draft has one cell for this many triangles.
constexpr uint32_t kTrianglesInCell = 20;
/// That count stays within these limits, since more triangles mostly mean finer furniture. Beyond
/// them, a draft grows with the rooms.
constexpr Range<uint32_t> kDraftSizes{256, 1664};
/// Under a cell budget, the draft has this many cells for each one that is wanted.
constexpr uint32_t kDraftsForCell = 2;
/// Fast visibility makes the draft this many times smaller.
constexpr uint32_t kFastSaving = 3;
/// A level that is open to the sky gets a draft this many times smaller.
/// Where sight goes over the walls, fine cells hide little more than coarse ones. Those are better
/// drafted than merged, which would leave them many portals.
constexpr uint32_t kOpenSkySaving = 4;
/// Whole objects need few cells to tell them apart, and a level for those alone should be small. So
/// a tile of it gets no more than this.
constexpr uint32_t kMostCellsForObjects = 192;
/// A cell with more triangles than this is open, even under a roof.
constexpr double kTrianglesOfOpenCell = 65536;
/// Two polygons become one portal if their hull is at most this many times their area.
constexpr double kMostGrowthOfPortal = 1.5;

DraftSize draftSizeFor(const Mesh& mesh, const Skylight& skylight,
                       const CompileSettings& settings) {
  if (settings.cellBudget != 0) return {kDraftsForCell * settings.cellBudget, false};
  uint32_t size = std::min(mesh.geometrySize / kTrianglesInCell, kDraftSizes.most);
  if (skylight.isNearlyEverywhere()) size /= kOpenSkySaving;
  size = std::max(size, kDraftSizes.least);
  return {settings.visibility == VisibilityMode::Fast ? size / kFastSaving : size, true};
}

std::vector<CellGraph::Cell> joinCells(const CellGraph& draft, const Merging& merging,
                                       const RoomJudge& judge) {
  CellTotals totals;
  for (uint32_t index = 0; index < draft.size(); ++index)
    totals.add(merging.numbers[index], draft.cells[index]);
  std::vector<CellGraph::Cell> cells = totals.release();
  for (uint32_t index = 0; index < draft.size(); ++index)
    cells[merging.numbers[index]].triangles += merging.triangles[index];
  parallelFor(cells.size(), [&](uint32_t index) {
    CellGraph::Cell& cell = cells[index];
    cell.isOpen = cell.isPlayable &&
                  (cell.triangles > kTrianglesOfOpenCell || judge.isInTheOpen(cell.middle));
  });
  return cells;
}

/// Grows a portal to the hull of itself and another. Returns false, and changes nothing, if that
/// would take in much wall.
bool absorb(CellGraph::Portal& portal, const CellGraph::Portal& other) {
  std::vector<Vec3d> corners(portal.corners.begin(), portal.corners.end());
  corners.insert(corners.end(), other.corners.begin(), other.corners.end());
  Polygon hull = convexHull(corners, portal.plane.normal);
  if (areaOf(hull) > kMostGrowthOfPortal * (areaOf(portal.corners) + areaOf(other.corners)))
    return false;
  portal.corners = std::move(hull);
  return true;
}

/// Drops the portals within a merged cell, and joins those that two cells have in one plane.
std::vector<CellGraph::Portal> joinPortals(std::vector<CellGraph::Portal> parts,
                                           std::span<const uint32_t> numbers) {
  for (CellGraph::Portal& part : parts) {
    part.front = numbers[part.front];
    part.back = numbers[part.back];
  }
  std::erase_if(parts, [](const CellGraph::Portal& part) { return part.front == part.back; });
  // kNone sorts last, which puts the doors first.
  auto keyOf = [](const CellGraph::Portal& portal) {
    const auto [normal, offset] = portal.plane;
    return std::tuple(portal.door, portal.front, portal.back, offset, normal.x, normal.y, normal.z);
  };
  std::ranges::stable_sort(parts, {}, keyOf);
  size_t count = 0;
  for (CellGraph::Portal& part : parts) {
    const bool isAlike = count > 0 && keyOf(parts[count - 1]) == keyOf(part);
    if (isAlike && absorb(parts[count - 1], part)) continue;
    std::swap(parts[count++], part);
  }
  parts.resize(count);
  return parts;
}

}  // namespace

Cells makeCells(const Geometry& geometry, const Structure& structure, Bsp bsp, const Air& air,
                double nookSize, const CompileSettings& settings, ProgressShare progress) {
  if (!hasContents(settings.contents, LevelContents::Visibility)) return {};
  const Skylight skylight = measureSkylight(geometry, structure, bsp.tree, air);
  Draft draft = draftCells(geometry, bsp, air, nookSize,
                           draftSizeFor(geometry.mesh, skylight, settings), progress.part(0.5));
  // Cells are never merged across a door, so the draft already has the level's zones.
  checkZoneCount(draft.graph);
  std::vector<FaceBetweenCells> between = findFacesBetweenCells(bsp.graph, draft.leafCells);
  bsp.graph = {};  // The leaves are no longer needed, and they take much memory.
  const CellLimits limits{settings.cellBudget, settings.contents == LevelContents::All
                                                   ? UINT32_MAX
                                                   : kMostCellsForObjects};
  const RoomJudge judge(geometry, bsp.faces, nookSize);
  const Merging merging = mergeCells(geometry, bsp.tree, draft, judge, limits, progress.part(0.4));
  const std::vector<uint32_t>& numbers = merging.numbers;

  CellGraph graph{joinCells(draft.graph, merging, judge),
                  joinPortals(std::move(draft.graph.portals), numbers)};
  parallelFor(graph.portals.size(), [&](uint32_t index) {
    CellGraph::Portal& portal = graph.portals[index];
    portal.corners = enclosingPolygon({portal.corners.data(), portal.corners.size()}, portal.plane,
                                      geometry.tolerances.portalGrowth);
  });
  for (FaceBetweenCells& part : between) {
    part.from = numbers[part.from];
    part.to = numbers[part.to];
  }
  graph.oneWayPortals = makeOneWayPortals(bsp.faces, std::move(between), geometry.tolerances);
  for (uint32_t& cell : draft.leafCells)
    if (cell != kNone) cell = numbers[cell];
  return {std::move(graph),
          collapseTree(std::move(bsp.tree), air, draft.leafCells, geometry.tolerances)};
}

}  // namespace warren
