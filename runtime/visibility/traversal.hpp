// Portal traversal: from the cells where sight begins, to the window through which each is seen.
//
// The plain form follows every chain of portals by itself. Here all the ways into a cell share one
// window, and the cell is looked through again only when that grows, so the work is bounded.
#pragma once

#include <vector>

#include "runtime/visibility/box_culler.hpp"
#include "runtime/visibility/pvs.hpp"

namespace warren {

class Traversal {
 public:
  explicit Traversal(const LevelData& level);

  /// Forgets every cell.
  void clear();
  /// Makes a cell one where sight begins, through a window.
  void begin(uint32_t cell, const Window& window);
  /// Follows sight from where it begins. It enters no cell that `whole` finds outside the view.
  /// It has the antiportals drawn when it first gets a wide view of open space.
  void spread(const Screen& screen, const BoxCuller& whole, Occlusion& occlusion, RenderPass pass,
              Doors doors);

  /// Notes a cell as seen, without looking on through its portals.
  void mark(uint32_t cell, const Window& window) { widen(cell, window, window); }

  std::span<const uint32_t> cells() const { return cells_; }
  bool hasReached(uint32_t cell) const { return states_[cell].growths > 0; }
  const Window& windowOf(uint32_t cell) const { return states_[cell].window; }

 private:
  /// A cell whose window has grown this often takes the whole view, which bounds the traversal.
  static constexpr uint8_t kMaxGrowths = 16;
  /// A cell with more portals than this is a hub, as the sky of a town is.
  static constexpr uint32_t kManyPortals = 256;

  struct CellState {
    Window window;  // all the ways into the cell, joined
    uint8_t growths = 0;
    bool isQueued = false;
  };

  bool widen(uint32_t cell, const Window& window, const Window& whole);
  void enter(uint32_t cell, const Window& window, const Window& whole);
  uint32_t takeNext();
  size_t nextInQueue(size_t place) const { return place + 1 == queue_.size() ? 0 : place + 1; }
  std::span<const uint32_t> portalsOutOf(uint32_t cell, const Screen& screen,
                                         const BoxCuller& window);

  void lookThrough(const format::Portal& portal, uint32_t cell, const Screen& screen,
                   const BoxCuller& whole, const Occlusion* occlusion);

  const LevelData& level_;
  std::vector<uint32_t> firstOneWayPortals_;  // by cell, and one more
  std::vector<CellState> states_;
  std::vector<uint32_t> cells_;
  PvsUnion potentialCells_;      // those that the first cells may see
  std::vector<uint32_t> queue_;  // a ring of the cells to look through
  size_t head_ = 0, tail_ = 0;
  std::vector<uint32_t> hubs_;     // These are to be looked through too.
  std::vector<uint32_t> portals_;  // the buffer of portalsOutOf()
};

}  // namespace warren
