// Which cells hold a point, a segment or a box.
#include <algorithm>
#include <cassert>

#include "common/slabs.hpp"
#include "runtime/level/props.hpp"
#include "runtime/level/tree_walk.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

uint32_t playableCell(uint32_t leaf) { return isPlayableLeaf(leaf) ? cellOfLeaf(leaf) : kNone; }

/// Returns false, and notes the truncation, if the buffer is full.
bool append(std::span<uint32_t> buffer, Written& written, uint32_t cell) {
  written.truncated = written.count == buffer.size();
  if (!written.truncated) buffer[written.count++] = cell;
  return !written.truncated;
}

/// The part of a segment from `start` to `end`, as fractions, that lies under one child.
struct Stretch {
  uint32_t child;
  double start, end;
};

}  // namespace

uint32_t leafAt(const LevelData& level, Vec3 point) {
  if (!toBounds(level.info[0].domain).contains(point)) return format::TreeNode::kSolid;
  const Vec3d local = inTreeSpace(level, point);
  uint32_t child = level.info[0].treeRoot;
  while (!isTreeLeaf(child)) {
    const format::TreeNode& node = level.nodes[child];
    child = node.children[planeOf(level, node).distanceTo(local) >= 0 ? 0 : 1];
  }
  return child;
}

uint32_t locateCell(const LevelData& level, Vec3 point) {
  return playableCell(leafAt(level, point));
}

uint32_t Level::locate(Vec3 point) const {
  const uint32_t cell = locateCell(*data_, point);
  return cell == kNone || isInProp(*this, point) ? kNone : cell;
}

Written Level::cellsAlong(Vec3 from, Vec3 to, std::span<uint32_t> cells) const {
  if (!isFinite(from) || !isFinite(to)) return {};
  const Vec3d localFrom = inTreeSpace(*data_, from);
  const Vec3d localTo = inTreeSpace(*data_, to);
  std::array<Stretch, format::kMaxTreeDepth + 1> pending;
  const Times inDomain = timesInBox(Boundsd(toBounds(data_->info[0].domain)), Vec3d(from),
                                    Vec3d(to) - Vec3d(from), {0, 1});
  pending[0] = {data_->info[0].treeRoot, inDomain.first, inDomain.last};
  size_t count = inDomain.empty() ? 0 : 1;

  Written written;
  while (count > 0) {
    const auto [child, start, end] = pending[--count];
    if (isTreeLeaf(child)) {
      const uint32_t cell = playableCell(child);
      const bool isNew = cell != kNone && (written.count == 0 || cells[written.count - 1] != cell);
      if (isNew && !append(cells, written, cell)) break;
      continue;
    }
    const format::TreeNode& node = data_->nodes[child];
    const Planed plane = planeOf(*data_, node);
    const double atFrom = plane.distanceTo(localFrom);
    const double rate = plane.distanceTo(localTo) - atFrom;
    const size_t startSide = atFrom + rate * start >= 0 ? 0 : 1;
    const size_t endSide = atFrom + rate * end >= 0 ? 0 : 1;
    assert(count + 2 <= pending.size());
    double cut = end;
    if (startSide != endSide) {
      cut = -atFrom / rate;
      pending[count++] = {node.children[endSide], cut, end};
    }
    pending[count++] = {node.children[startSide], start, cut};
  }
  return written;
}

Written Level::cellsTouching(const Bounds& box, std::span<uint32_t> cells) const {
  Written written;
  anyCellTouching(*data_, box, [&](uint32_t cell) {
    return std::ranges::count(cells.first(written.count), cell) == 0 &&
           !append(cells, written, cell);
  });
  return written;
}

bool Level::passesThrough(uint32_t portal, Vec3 from, Vec3 to) const {
  const Portal opening = this->portal(portal);
  return isFinite(from) && isFinite(to) && crossFace(opening.corners, opening.plane, from, to);
}

}  // namespace warren
