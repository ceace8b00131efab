#include "runtime/visibility/all_round.hpp"

#include <bit>

#include "runtime/level/tree_walk.hpp"

namespace warren {
namespace {

/// The window, on one face of the cube, round the directions of a box of vectors. Face 0 looks
/// along X, face 1 against it, and so on.
Window windowOnFace(size_t face, const Bounds& ways) {
  const int ahead = int(face / 2);
  const float nearest = face % 2 == 0 ? ways.min[ahead] : -ways.max[ahead];
  const float furthest = face % 2 == 0 ? ways.max[ahead] : -ways.min[ahead];
  if (furthest <= 0) return {};
  auto leastSlope = [&](float aside) {
    if (aside > 0) return aside / furthest;
    return nearest > 0 ? aside / nearest : -Bounds::kFar;
  };
  const int across = (ahead + 1) % 3;
  const int up = (ahead + 2) % 3;
  return {
      std::bit_cast<Float4>(std::array{leastSlope(ways.min[across]), leastSlope(-ways.max[across]),
                                       leastSlope(ways.min[up]), leastSlope(-ways.max[up])})};
}

bool isWhollyAhead(size_t face, const Bounds& ways) {
  return face % 2 == 0 ? ways.min[int(face / 2)] > 0 : ways.max[int(face / 2)] < 0;
}

}  // namespace

AllRoundView::AllRoundView(const LevelData& level)
    : level_(level),
      states_(level.cells.size()),
      potentialCells_(PvsUnion::ofCells(level)),
      queue_(level.cells.size() + 1) {
  cells_.reserve(level.cells.size());
}

bool AllRoundView::look(const Bounds& eyes, Doors doors) {
  for (const uint32_t cell : cells_) states_[cell] = {};
  cells_.clear();
  potentialCells_.clear();
  head_ = tail_ = 0;

  const Bounds domain = toBounds(level_.info[0].domain);
  eyes_ = eyes.grown(8 * std::max(contactTolerance(domain.min), contactTolerance(domain.max)));
  if (leavesDomain(level_, eyes)) return false;
  if (anyCellTouching(level_, eyes_, [&](uint32_t cell) { return !beginIn(cell); })) return false;
  firstCellCount_ = cells_.size();

  for (; head_ != tail_; head_ = (head_ + 1) % queue_.size()) {
    states_[queue_[head_]].isQueued = false;
    lookOutOf(queue_[head_], doors);
  }
  return !cells_.empty();
}

/// Returns whether portals can say what is seen from the cell.
bool AllRoundView::beginIn(uint32_t cell) {
  if (states_[cell].growths > 0) return true;
  Windows whole;
  whole.fill({-1});
  enter(cell, whole);
  potentialCells_.add(cell);
  // An older level has no portals that lead from the void through the backs of its walls.
  return format::knowsSides(level_) || (level_.cells[cell].flags & format::Cell::kVoid) == 0;
}

void AllRoundView::enter(uint32_t cell, const Windows& windows) {
  CellState& state = states_[cell];
  bool grows = false;
  for (size_t face = 0; face < kFaces; ++face) {
    if (windows[face].empty() || state.windows[face].covers(windows[face])) continue;
    state.windows[face] = state.windows[face].joinedWith(windows[face]);
    grows = true;
  }
  if (!grows || state.isQueued) return;
  if (state.growths++ == 0) cells_.push_back(cell);
  if (state.growths == kMaxGrowths) state.windows.fill({-1});
  state.isQueued = true;
  queue_[tail_] = cell;
  tail_ = (tail_ + 1) % queue_.size();
}

void AllRoundView::lookOutOf(uint32_t cell, Doors doors) {
  for (const uint32_t index : format::slice(level_.cellPortals, level_.cells[cell].portals))
    if (const format::Portal& portal = level_.portals[index];
        !doors.isClosed(portal.door) || !format::doorHides(level_, portal.door))
      lookThrough(portal, cell);
  auto backCellOf = [](const format::Portal& portal) { return portal.cells[1]; };
  auto oneWay = std::ranges::lower_bound(level_.oneWayPortals, cell, {}, backCellOf);
  for (; oneWay != level_.oneWayPortals.end() && backCellOf(*oneWay) == cell; ++oneWay)
    lookThrough(*oneWay, cell);
}

void AllRoundView::lookThrough(const format::Portal& portal, uint32_t cell) {
  const bool isFront = portal.cells[0] == cell;
  const uint32_t beyond = portal.cells[isFront ? 1 : 0];
  if (!potentialCells_.has(beyond)) return;
  const auto corners = asPoints(format::slice(level_.portalCorners, portal.corners));
  const Vec3 inward = toVec3(portal.normal) * (isFront ? 1.0F : -1.0F);
  const float highestEye =
      dot(inward, eyes_.centre() - corners[0]) + dot(absolute(inward), eyes_.size() / 2);
  if (highestEye < 0) return;

  const Bounds ways = waysTo(boundsOf<float>(corners));
  Windows windows;
  for (size_t face = 0; face < kFaces; ++face) {
    const Window& open = states_[cell].windows[face];
    if (open.empty()) continue;
    windows[face] = open.overlapWith(windowOnFace(face, ways));
    if (windows[face].empty() || !isWhollyAhead(face, ways)) continue;
    // The corners of a slanted portal bound it better than its box does.
    Window ofCorners;
    for (const Vec3 corner : corners)
      ofCorners = ofCorners.joinedWith(windowOnFace(face, waysTo({corner, corner})));
    windows[face] = open.overlapWith(ofCorners);
  }
  enter(beyond, windows);
}

bool AllRoundView::mayShowIn(uint32_t cell, const Bounds& box) const {
  for (size_t face = 0; face < kFaces; ++face)
    if (const Window& open = states_[cell].windows[face];
        !open.empty() && !open.overlapWith(windowOnFace(face, waysTo(box))).empty())
      return true;
  return false;
}

bool AllRoundView::mayShow(const Bounds& box) const {
  return leavesDomain(level_, box) || anyCellTouching(level_, box, [&](uint32_t cell) {
           return states_[cell].growths > 0 && mayShowIn(cell, box);
         });
}

}  // namespace warren
