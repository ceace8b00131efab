// The boxes by which a view passes over much of a cell's long lists.
#pragma once

#include <vector>

#include "formats/sections.hpp"

namespace warren {

template <class Record>
using Records = std::vector<Record>;

/// Orders each cell's portals and groups by place, and adds the boxes of their runs.
void addListRuns(format::SectionsOf<Records>& level);

}  // namespace warren
