#include "runtime/visibility/cell_finder.hpp"

#include "runtime/level/tree_walk.hpp"

namespace warren {

bool CellFinder::look(const ViewVolume& volume, RenderPass pass, Doors doors) {
  aim(volume);
  if (!entries_.allEntryLeaves(volume, [&](uint32_t leaf) { return beginAtLeaf(leaf); })) {
    reachWholeVolume();
    return false;
  }
  spread(pass, doors);
  return true;
}

void CellFinder::aim(const ViewVolume& volume) {
  screen_ = Screen(volume);
  culler_ = BoxCuller(volume, screen_);
  traversal_.clear();
  occlusion_.aim(volume);
  firstCellCount_ = 0;
}

/// Returns whether portals can say what is seen from the leaf.
bool CellFinder::beginAtLeaf(uint32_t leaf) {
  const uint32_t cell = cellOfLeaf(leaf);
  if (cell == kNone) return false;
  beginIn(cell);
  if (format::knowsSides(level_)) return true;
  // An older level has no portals that lead from the void through the backs of its walls.
  const bool isVoid = (level_.cells[cell].flags & format::Cell::kVoid) != 0;
  return isPlayableLeaf(leaf) && !isVoid;
}

bool CellFinder::beginAtEntries(const ViewVolume& volume) {
  bool portalsSuffice = true;
  entries_.allEntryLeaves(volume, [&](uint32_t leaf) {
    if (!beginAtLeaf(leaf)) portalsSuffice = false;
    return true;
  });
  return portalsSuffice;
}

void CellFinder::spread(RenderPass pass, Doors doors) {
  firstCellCount_ = cells().size();
  traversal_.spread(screen_, culler_, occlusion_, pass, doors);
}

void CellFinder::reachWholeVolume() {
  for (uint32_t cell = 0; cell < level_.cells.size(); ++cell)
    if (culler_.mayShow(toBounds(level_.cells[cell].bounds))) reach(cell);
}

}  // namespace warren
