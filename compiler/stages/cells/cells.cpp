// A draft has more cells than the level needs, along the upper splitters of the tree. Neighbours
// are then merged wherever that costs the views little, which undoes the cuts that a far wall's
// plane made through a room, and all those of a space in which nothing hides anything.
#include "compiler/stages/cells/cells.hpp"

#include "compiler/stages/cells/draft.hpp"
#include "compiler/stages/cells/merging.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// A draft has a cell for this many triangles...
constexpr uint32_t kTrianglesInCell = 20;
/// ...within these limits. Above them, the work of judging a draft outgrows what it saves.
constexpr Range<uint32_t> kDraftSizes{256, 1664};
/// Under a budget, merging chooses among this many times as many.
constexpr uint32_t kDraftsForCell = 2;
/// Fast visibility drafts this many times fewer.
constexpr uint32_t kFastSaving = 3;
/// Where sight goes over the walls, fine cells hide little more than coarse ones. Those are better
/// drafted than merged, which would leave them many portals.
constexpr uint32_t kOpenSkySaving = 4;
/// Whole objects need few cells to tell them apart, and a level for those alone should be small.
constexpr uint32_t kMostCellsForObjects = 192;
/// Two polygons become one portal if their hull is at most this many times their area.
constexpr double kMostGrowthOfPortal = 1.5;

uint32_t draftSizeFor(const Mesh& mesh, const Sealing& sealing, const CompileSettings& settings) {
  if (settings.cellBudget != 0) return kDraftsForCell * settings.cellBudget;
  uint32_t size = std::min(mesh.geometrySize / kTrianglesInCell, kDraftSizes.most);
  if (sealing.isOpenToSky) size /= kOpenSkySaving;
  size = std::max(size, kDraftSizes.least);
  return settings.visibility == VisibilityMode::Fast ? size / kFastSaving : size;
}

std::vector<CellGraph::Cell> joinCells(const CellGraph& draft, std::span<const uint32_t> numbers) {
  std::vector<CellGraph::Cell> cells;
  std::vector<double> largestParts;
  for (uint32_t index = 0; index < draft.size(); ++index) {
    const CellGraph::Cell& part = draft.cells[index];
    if (numbers[index] == cells.size()) {
      cells.push_back(part);
      largestParts.push_back(part.volume);
      continue;
    }
    CellGraph::Cell& cell = cells[numbers[index]];
    cell.bounds.add(part.bounds);
    cell.volume += part.volume;
    cell.faceArea += part.faceArea;
    cell.backArea += part.backArea;
    if (part.volume <= largestParts[numbers[index]]) continue;
    largestParts[numbers[index]] = part.volume;
    cell.middle = part.middle;
  }
  return cells;
}

/// False, with no change, if that would take in much wall.
bool absorb(CellGraph::Portal& portal, const CellGraph::Portal& other) {
  std::vector<Vec3d> corners(portal.corners.begin(), portal.corners.end());
  corners.insert(corners.end(), other.corners.begin(), other.corners.end());
  Polygon hull = convexHull(corners, portal.plane.normal);
  if (areaOf(hull) > kMostGrowthOfPortal * (areaOf(portal.corners) + areaOf(other.corners)))
    return false;
  portal.corners = std::move(hull);
  return true;
}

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
  std::vector<CellGraph::Portal> portals;
  for (CellGraph::Portal& part : parts)
    if (portals.empty() || keyOf(portals.back()) != keyOf(part) || !absorb(portals.back(), part))
      portals.push_back(std::move(part));
  return portals;
}

}  // namespace

Cells makeCells(const Geometry& geometry, Bsp bsp, const Sealing& sealing,
                const CompileSettings& settings) {
  if (settings.contents == LevelContents::Collision) return {};
  Draft draft = draftCells(geometry, bsp, sealing, draftSizeFor(geometry.mesh, sealing, settings));
  bsp.graph = {};
  const bool isForObjects = settings.contents == LevelContents::Visibility;
  const std::vector<uint32_t> numbers =
      settings.cellBudget != 0
          ? mergeCells(geometry, bsp, draft, {settings.cellBudget, settings.cellBudget})
          : mergeCells(geometry, bsp, draft, {0, isForObjects ? kMostCellsForObjects : kNone});

  CellGraph graph{joinCells(draft.graph, numbers),
                  joinPortals(std::move(draft.graph.portals), numbers)};
  parallelFor(graph.portals.size(), [&, growth = geometry.tolerances.portalGrowth](uint32_t index) {
    auto& [plane, corners, front, back, door] = graph.portals[index];
    corners = enclosingPolygon({corners.data(), corners.size()}, plane, growth);
  });
  for (uint32_t& cell : draft.leafCells)
    if (cell != kNone) cell = numbers[cell];
  return {std::move(graph), collapseTree(std::move(bsp.tree), sealing.air, draft.leafCells)};
}

}  // namespace warren
