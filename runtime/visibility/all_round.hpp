// Portal traversal in every direction, from every point of a box of eyes.
//
// A line of sight has one direction all along. If it leaves an eye in the box E and passes a portal
// P, that direction is p - e for some points p of P and e of E. So the box can shrink to a point if
// each portal and each target grows by it. That point looks through the six faces of a cube, and on
// each face a cell has a window of the directions that reach it, as in a camera's traversal.
#pragma once

#include <vector>

#include "runtime/visibility/pvs.hpp"
#include "runtime/visibility/screen.hpp"

namespace warren {

class AllRoundView {
 public:
  explicit AllRoundView(const LevelData& level);

  /// Finds the cells that the eyes may see. It returns false if portals cannot say, since the box
  /// touches no cell or reaches beyond them all.
  bool look(const Bounds& eyes, Doors doors);

  const Bounds& eyes() const { return eyes_; }
  std::span<const uint32_t> cells() const { return cells_; }
  /// The cells that the eyes are in.
  std::span<const uint32_t> firstCells() const { return cells().first(firstCellCount_); }

  /// Whether a box may show in the windows of a cell that was reached.
  bool mayShowIn(uint32_t cell, const Bounds& box) const;
  /// Whether a box may show in the windows of any cell that it touches.
  bool mayShow(const Bounds& box) const;

 private:
  static constexpr size_t kFaces = 6;
  /// A cell whose windows have grown this often takes every direction, which bounds the traversal.
  static constexpr uint8_t kMaxGrowths = 32;

  using Windows = std::array<Window, kFaces>;
  struct CellState {
    Windows windows;
    uint8_t growths = 0;
    bool isQueued = false;
  };

  bool beginIn(uint32_t cell);
  void enter(uint32_t cell, const Windows& windows);
  void lookOutOf(uint32_t cell, Doors doors);
  void lookThrough(const format::Portal& portal, uint32_t cell);
  Bounds waysTo(const Bounds& box) const { return {box.min - eyes_.max, box.max - eyes_.min}; }

  const LevelData& level_;
  Bounds eyes_;  // with room for rounding
  std::vector<CellState> states_;
  std::vector<uint32_t> cells_;
  size_t firstCellCount_ = 0;
  PvsUnion potentialCells_;      // those that the first cells may see
  std::vector<uint32_t> queue_;  // a ring of the cells to look out of
  size_t head_ = 0, tail_ = 0;
};

}  // namespace warren
