#include "compiler/stages/file/list_runs.hpp"

#include "common/stored_geometry.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

using format::ListRuns;

struct BoxedEntry {
  Bounds box;
  uint32_t index;  ///< This was its place in the list.
};

/// Halves the entries across their longest extent, and so on down. They begin at `first` in their
/// list, and are parted only where a run of that ends.
void orderByPlace(std::span<BoxedEntry> entries, size_t first) {
  const size_t length = entries.size() >= 2 * ListRuns::kLong ? ListRuns::kLong : ListRuns::kShort;
  if (entries.size() < 2 * length) {
    std::ranges::sort(entries, {}, &BoxedEntry::index);
    return;
  }
  Bounds centres;
  for (const BoxedEntry& entry : entries) centres.add(entry.box.centre());
  const int axis = longestAxis(centres.size());
  const size_t half = (first + entries.size() / 2) / length * length - first;
  std::ranges::nth_element(
      entries, entries.begin() + ptrdiff_t(half), {},
      [&](const BoxedEntry& entry) { return std::pair(entry.box.centre()[axis], entry.index); });
  orderByPlace(entries.first(half), first);
  orderByPlace(entries.subspan(half), first + half);
}

/// Each cell has one of the `slices` of the list.
template <class Entry, class BoxOf>
Records<format::Box> orderAndBox(Records<Entry>& list, std::span<const format::Slice> slices,
                                 const BoxOf& boxOf) {
  std::vector<BoxedEntry> entries(list.size());
  parallelFor(list.size(), [&](uint32_t index) { entries[index] = {boxOf(list[index]), index}; });
  parallelFor(slices.size(), [&](uint32_t cell) {
    const auto [first, count] = slices[cell];
    orderByPlace(std::span(entries).subspan(first, count), first);
  });

  const Records<Entry> unordered = list;
  std::vector<Boundsd> boxes(ListRuns::allIn(list.size()));
  for (size_t index = 0; index < list.size(); ++index) {
    list[index] = unordered[entries[index].index];
    const size_t longRun = ListRuns::shortOnesIn(list.size()) + index / ListRuns::kLong;
    boxes[index / ListRuns::kShort].add(Boundsd(entries[index].box));
    if (longRun < boxes.size()) boxes[longRun].add(Boundsd(entries[index].box));
  }
  Records<format::Box> runs;
  std::ranges::transform(boxes, back_inserter(runs), toBox);
  return runs;
}

}  // namespace

void addListRuns(format::SectionsOf<Records>& level) {
  std::vector<format::Slice> portals, groups, oneWayPortals(level.cells.size());
  for (const format::Cell& cell : level.cells) {
    portals.push_back(cell.portals);
    groups.push_back(cell.groups);
  }
  for (uint32_t index = 0; index < level.oneWayPortals.size(); ++index) {
    format::Slice& slice = oneWayPortals[level.oneWayPortals[index].cells[1]];
    slice = {index - slice.count, slice.count + 1};
  }
  auto boxOf = [&](const format::Portal& portal) {
    return Bounds(
        boundsOf(asPoints(format::slice<format::Float3>(level.portalCorners, portal.corners))));
  };
  level.oneWayPortalRuns = orderAndBox(level.oneWayPortals, oneWayPortals, boxOf);
  level.cellPortalRuns = orderAndBox(level.cellPortals, portals,
                                     [&](uint32_t portal) { return boxOf(level.portals[portal]); });
  level.cellGroupRuns = orderAndBox(level.cellGroups, groups, [&](format::CellGroup entry) {
    return toBounds(level.groups[entry.group()].bounds);
  });
}

}  // namespace warren
