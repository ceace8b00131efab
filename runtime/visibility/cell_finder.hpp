// The first half of a view: which cells it reaches, and the window through which it sees each.
#pragma once

#include "runtime/visibility/entry.hpp"
#include "runtime/visibility/traversal.hpp"

namespace warren {

class CellFinder {
 public:
  explicit CellFinder(const LevelData& level)
      : level_(level), entries_(level), traversal_(level), occlusion_(level) {}

  /// Finds the cells of a view through the portals. It returns false if portals cannot say what the
  /// view sees, since it begins in space that has no cell, and so looks in through the backs of
  /// walls. Every cell in its volume is then reached.
  bool look(const ViewVolume& volume, RenderPass pass, Doors doors);

  // Lights and the PVS put their cells together from these steps.

  /// Forgets every cell, and takes a new volume.
  void aim(const ViewVolume& volume);
  /// Begins in every cell where rays enter the volume. It returns false if some enter where portals
  /// cannot say what they see.
  bool beginAtEntries(const ViewVolume& volume);
  /// Begins in a cell, with the whole screen for its window.
  void beginIn(uint32_t cell) { traversal_.begin(cell, screen_.whole()); }
  /// Follows sight through the portals, from the cells where it begins.
  void spread(RenderPass pass, Doors doors);
  /// Reaches a cell with the whole screen for its window, and does not look on from it.
  void reach(uint32_t cell) { traversal_.mark(cell, screen_.whole()); }
  /// Reaches every cell whose box is in the volume.
  void reachWholeVolume();

  /// Draws the antiportals, unless sight has done so on its way through the cells.
  void drawAntiportals(RenderPass pass) { occlusion_.draw(screen_, pass); }

  std::span<const uint32_t> cells() const { return traversal_.cells(); }
  /// The cells from which sight last spread.
  std::span<const uint32_t> firstCells() const { return cells().first(firstCellCount_); }
  bool hasReached(uint32_t cell) const { return traversal_.hasReached(cell); }

  /// The box round the places where the last view's rays entered it.
  const Bounds& entrance() const { return entries_.entrance(); }

  /// Culls by the whole volume.
  const BoxCuller& culler() const { return culler_; }
  /// Narrows a copy of culler() to the window of a cell that was reached.
  void narrowTo(uint32_t cell, BoxCuller& copy) const {
    assert(hasReached(cell));
    copy.narrowTo(traversal_.windowOf(cell), screen_, occlusion_);
  }
  /// Narrows a copy of culler() to the whole screen, where only the antiportals hide anything.
  void narrowToScreen(BoxCuller& copy) const {
    copy.narrowTo(screen_.whole(), screen_, occlusion_);
  }

 private:
  bool beginAtLeaf(uint32_t leaf);

  const LevelData& level_;
  EntryFinder entries_;
  Traversal traversal_;
  Occlusion occlusion_;
  Screen screen_{ViewVolume::everywhere()};
  BoxCuller culler_{ViewVolume::everywhere(), screen_};
  size_t firstCellCount_ = 0;
};

}  // namespace warren
