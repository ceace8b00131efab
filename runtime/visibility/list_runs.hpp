// Passing over the parts of a cell's long list that a view cannot show. The sky of a city is one
// cell, with a portal for every street and a group for every roof.
#pragma once

#include "common/stored_geometry.hpp"

namespace warren {

/// Calls `visit(entry)` for those of a slice of `list`, but for the runs whose boxes fail
/// `mayShow(box)`. An older level has no `runs`.
template <class Entry, class BoxTest, class Visitor>
void forEachInShownRuns(format::View<Entry> list, format::View<format::Box> runs,
                        format::Slice part, const BoxTest& mayShow, const Visitor& visit) {
  using format::ListRuns;
  const uint32_t end = part.first + part.count;
  // A box costs as much to test as a few entries, and in a short list it is seldom out of view.
  const bool usesRuns = !runs.empty() && part.count >= 3 * ListRuns::kShort;
  for (uint32_t first = part.first; first < end;) {
    auto skips = [&](uint32_t length, size_t firstBox) {
      return usesRuns && first % length == 0 && end - first >= length &&
             !mayShow(toBounds(runs[firstBox + first / length]));
    };
    if (skips(ListRuns::kLong, ListRuns::shortOnesIn(list.size()))) {
      first += ListRuns::kLong;
    } else if (skips(ListRuns::kShort, 0)) {
      first += ListRuns::kShort;
    } else {
      const uint32_t next = usesRuns ? std::min(end, (first | (ListRuns::kShort - 1)) + 1) : end;
      for (; first < next; ++first) visit(list[first]);
    }
  }
}

}  // namespace warren
