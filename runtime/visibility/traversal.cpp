#include "runtime/visibility/traversal.hpp"

#include <utility>

#include "common/bits.hpp"

namespace warren {

Traversal::Traversal(const LevelData& level)
    : level_(level),
      visits_(level.cells.size()),
      potentialCells_(format::wordsFor(level.cells.size())),
      queue_(level.cells.size() + 1) {
  cells_.reserve(level.cells.size());
  size_t most = 0;
  for (const format::Cell& cell : level.cells) most = std::max<size_t>(most, cell.portals.count);
  portals_.resize(most);
}

void Traversal::clear() {
  for (const uint32_t cell : cells_) visits_[cell] = {};
  cells_.clear();
  std::ranges::fill(potentialCells_, 0U);
  head_ = tail_ = 0;
}

void Traversal::begin(uint32_t cell, const Window& window) {
  if (hasReached(cell)) return;
  enter(cell, window, window);
  const size_t words = potentialCells_.size();
  const bool seesAll = seesEverything(level_, cell);
  for (size_t word = 0; word < words; ++word)
    potentialCells_[word] |= seesAll ? ~0U : level_.cellMatrix[cell * words + word];
}

/// True if the cell must be looked through again.
bool Traversal::widen(uint32_t cell, const Window& window, const Window& whole) {
  Visit& visit = visits_[cell];
  if (visit.growths == 0)
    cells_.push_back(cell);
  else if (visit.growths == kMaxGrowths || visit.window.covers(window))
    return false;
  visit.window = ++visit.growths == kMaxGrowths ? whole : visit.window.joinedWith(window);
  return true;
}

void Traversal::enter(uint32_t cell, const Window& window, const Window& whole) {
  if (!widen(cell, window, whole) || std::exchange(visits_[cell].isQueued, true)) return;
  queue_[tail_] = cell;
  tail_ = tail_ + 1 == queue_.size() ? 0 : tail_ + 1;
}

/// Those that face the eye and lead to a cell of the PVS. Which do is hard to foresee, so the list
/// is filled without a branch.
std::span<const uint32_t> Traversal::portalsOutOf(uint32_t cell, const Screen& screen) {
  size_t count = 0;
  for (const uint32_t index : format::slice(level_.cellPortals, level_.cells[cell].portals)) {
    const format::Portal& portal = level_.portals[index];
    const bool fromFront = portal.cells[0] == cell;
    const Vec3 normal = toVec3(portal.normal) * float(2 * int(fromFront) - 1);
    portals_[count] = index;
    count += size_t(hasBit(potentialCells_, portal.cells[size_t(fromFront)])) &
             size_t(screen.isBefore(toVec3(level_.portalCorners[portal.corners.first]), normal));
  }
  return std::span(portals_).first(count);
}

void Traversal::spread(const Screen& screen, const BoxCuller& whole, Doors doors) {
  for (; head_ != tail_; head_ = head_ + 1 == queue_.size() ? 0 : head_ + 1) {
    const uint32_t cell = queue_[head_];
    visits_[cell].isQueued = false;
    for (const uint32_t index : portalsOutOf(cell, screen)) {
      const format::Portal& portal = level_.portals[index];
      const bool fromFront = portal.cells[0] == cell;
      const uint32_t beyond = portal.cells[size_t(fromFront)];
      if (doors.isClosed(portal.door) || windowOf(beyond).covers(windowOf(cell))) continue;
      const Window window =
          screen.through(asPoints(format::slice(level_.portalCorners, portal.corners)),
                         toVec3(portal.normal) * (fromFront ? 1.0F : -1.0F), windowOf(cell));
      if (!window.empty() &&
          (hasReached(beyond) || whole.planesAcross(toBounds(level_.cells[beyond].bounds))))
        enter(beyond, window, screen.whole());
    }
  }
}

}  // namespace warren
