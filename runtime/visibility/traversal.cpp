#include "runtime/visibility/traversal.hpp"

#include <cassert>
#include <numeric>
#include <utility>

#include "runtime/visibility/list_runs.hpp"

namespace warren {
namespace {

/// Antiportals pay once this share of the screen shows open space. A narrower window culls enough.
constexpr float kShareForAntiportals = 1.0F / 16;

/// A portal as one of its two cells has it.
struct PortalExit {
  uint32_t beyond;
  Vec3 normal;  // points back into the cell
};

/// Picks the side by arithmetic, since a branch would be mispredicted half the time.
PortalExit exitFrom(uint32_t cell, const format::Portal& portal) {
  const bool isFront = portal.cells[0] == cell;
  return {portal.cells[size_t(isFront)], toVec3(portal.normal) * float(2 * int(isFront) - 1)};
}

}  // namespace

Traversal::Traversal(const LevelData& level)
    : level_(level),
      firstOneWayPortals_(level.cells.size() + 1),
      states_(level.cells.size()),
      potentialCells_(PvsUnion::ofCells(level)),
      queue_(level.cells.size() + 1) {
  cells_.reserve(level.cells.size());
  hubs_.reserve(level.cellPortals.size() / kManyPortals);
  size_t most = 0;
  for (const format::Cell& cell : level.cells) most = std::max<size_t>(most, cell.portals.count);
  portals_.resize(most);
  for (const format::Portal& portal : level.oneWayPortals)
    ++firstOneWayPortals_[portal.cells[1] + 1];
  std::partial_sum(firstOneWayPortals_.begin(), firstOneWayPortals_.end(),
                   firstOneWayPortals_.begin());
}

void Traversal::clear() {
  for (const uint32_t cell : cells_) states_[cell] = {};
  cells_.clear();
  potentialCells_.clear();
  head_ = tail_ = 0;
  hubs_.clear();
}

void Traversal::begin(uint32_t cell, const Window& window) {
  if (hasReached(cell)) return;
  enter(cell, window, window);
  potentialCells_.add(cell);
}

/// Joins `window` to the cell's own. Returns whether that grew, so that more may be seen beyond.
bool Traversal::widen(uint32_t cell, const Window& window, const Window& whole) {
  CellState& state = states_[cell];
  if (state.growths == 0)
    cells_.push_back(cell);
  else if (state.growths == kMaxGrowths || state.window.covers(window))
    return false;
  ++state.growths;
  state.window = state.growths == kMaxGrowths ? whole : state.window.joinedWith(window);
  return true;
}

void Traversal::enter(uint32_t cell, const Window& window, const Window& whole) {
  if (!widen(cell, window, whole) || states_[cell].isQueued) return;
  states_[cell].isQueued = true;
  if (level_.cells[cell].portals.count > kManyPortals) return hubs_.push_back(cell);
  queue_[tail_] = cell;
  tail_ = nextInQueue(tail_);
  assert(tail_ != head_);
}

/// Returns the next cell to look through, or kNone. A hub waits until no other cell does, since it
/// costs much to look through, and its window may yet grow.
uint32_t Traversal::takeNext() {
  if (head_ != tail_) return queue_[std::exchange(head_, nextInQueue(head_))];
  if (hubs_.empty()) return kNone;
  const uint32_t hub = hubs_.back();
  hubs_.pop_back();
  return hub;
}

/// The portals of a cell that face the eye and lead to a cell of the PVS. The processor cannot
/// predict which do, so each is written to the list, and the count moves on only if it passes.
std::span<const uint32_t> Traversal::portalsOutOf(uint32_t cell, const Screen& screen,
                                                  const BoxCuller& window) {
  auto mayShow = [&](const Bounds& box) { return window.mayShow(box); };
  size_t count = 0;
  forEachInShownRuns(level_.cellPortals, level_.cellPortalRuns, level_.cells[cell].portals, mayShow,
                     [&](uint32_t index) {
                       const format::Portal& portal = level_.portals[index];
                       const auto [beyond, normal] = exitFrom(cell, portal);
                       const bool isInPvs = potentialCells_.has(beyond);
                       const bool facesEye = screen.isBefore(
                           toVec3(level_.portalCorners[portal.corners.first]), normal);
                       portals_[count] = index;
                       count += size_t(isInPvs) & size_t(facesEye);
                     });
  return std::span(portals_).first(count);
}

void Traversal::lookThrough(const format::Portal& portal, uint32_t cell, const Screen& screen,
                            const BoxCuller& whole, const Occlusion* occlusion) {
  const auto [beyond, normal] = exitFrom(cell, portal);
  if (windowOf(beyond).covers(windowOf(cell))) return;
  const auto corners = asPoints(format::slice(level_.portalCorners, portal.corners));
  const Window window = screen.through(corners, normal, windowOf(cell));
  if (window.empty()) return;
  if (occlusion != nullptr && occlusion->hides(boundsOf<float>(corners), window)) return;
  if (hasReached(beyond) || whole.mayShow(toBounds(level_.cells[beyond].bounds)))
    enter(beyond, window, screen.whole());
}

void Traversal::spread(const Screen& screen, const BoxCuller& whole, Occlusion& occlusion,
                       RenderPass pass, Doors doors) {
  BoxCuller window = whole;
  for (uint32_t cell = takeNext(); cell != kNone; cell = takeNext()) {
    states_[cell].isQueued = false;
    if ((level_.cells[cell].flags & format::Cell::kOpen) != 0 &&
        windowOf(cell).area() >= kShareForAntiportals * screen.whole().area())
      occlusion.draw(screen, pass);
    window.narrowTo(windowOf(cell), screen, occlusion);
    for (const uint32_t index : portalsOutOf(cell, screen, window))
      if (const format::Portal& portal = level_.portals[index];
          !doors.isClosed(portal.door) || !format::doorHides(level_, portal.door))
        lookThrough(portal, cell, screen, whole, occlusion.ifDrawn());
    if (pass == RenderPass::Shadow) continue;
    // A one-way portal may stand in for faces that lie well before it, so its depth says nothing.
    const format::Slice oneWay{firstOneWayPortals_[cell],
                               firstOneWayPortals_[cell + 1] - firstOneWayPortals_[cell]};
    forEachInShownRuns(
        level_.oneWayPortals, level_.oneWayPortalRuns, oneWay,
        [&](const Bounds& box) { return window.isInLineWith(box); },
        [&](const format::Portal& portal) {
          const Vec3 corner = toVec3(level_.portalCorners[portal.corners.first]);
          if (potentialCells_.has(portal.cells[0]) &&
              screen.isBefore(corner, -toVec3(portal.normal)))
            lookThrough(portal, cell, screen, whole, nullptr);
        });
  }
}

}  // namespace warren
