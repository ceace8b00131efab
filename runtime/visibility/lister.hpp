// The second half of a view: listing the clusters that show in the cells that it reaches.
#pragma once

#include "runtime/visibility/all_round.hpp"
#include "runtime/visibility/cell_finder.hpp"
#include "runtime/visibility/draw_lists.hpp"
#include "runtime/visibility/pvs.hpp"

namespace warren {

/// Where the things that were listed may lie. Each takes in those before it.
enum class ListedSpace {
  Windows,          // in the cells that were reached, within their windows
  WindowsAndLoose,  // there, or in the loose groups, which belong to no cell
  WholeVolume,      // anywhere in the view's volume
};

inline bool isSky(const format::Surface& surface) {
  return SurfaceKind(surface.kind) == SurfaceKind::Sky;
}

/// Between start() and finish(), any number of views may add to the lists.
class Lister {
 public:
  explicit Lister(const LevelData& level);

  /// It leaves the parts to a PartLister if the game has their state.
  void start(RenderPass pass, bool leavesOutParts);
  /// Adds what shows in the window of each cell that was reached.
  void addThroughWindows(const CellFinder& finder);
  /// Adds the groups that show in the cells that a view all round has reached, whichever way they
  /// face.
  void addAllRound(const AllRoundView& view);
  /// Adds all that is in the finder's volume, but for what the antiportals hide.
  void addWholeVolume(CellFinder& finder);
  /// Adds all that may be seen from anywhere in a cell, which may be kNone.
  void addPvs(uint32_t cell);
  void finish() { lists.makeRanges(); }

  ListedSpace space() const { return space_; }

  DrawLists lists;

 private:
  bool isLeftOut(const format::Surface& surface) const {
    return (pass_ == RenderPass::Shadow && isSky(surface)) ||
           (leavesOutParts_ && format::partOf(surface) != kNone);
  }
  void widenSpace(ListedSpace space) { space_ = std::max(space_, space); }
  bool addGroup(format::CellGroup entry, const BoxCuller& culler);
  Bounds propsAround(const Bounds& entrance) const;

  const LevelData& level_;
  bool hasTwoSidedProps_;
  Bounds enteredProps_;  // the box round the props that the view may begin inside
  PvsUnion potential_;
  RenderPass pass_ = RenderPass::Camera;
  bool leavesOutParts_ = false;
  ListedSpace space_ = ListedSpace::WholeVolume;  // until the first view, nothing is ruled out
};

}  // namespace warren
