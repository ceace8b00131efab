// The grid by which a point finds its volumes in one step.
#pragma once

#include <span>
#include <vector>

#include "formats/records.hpp"
#include "warren/geometry/vector.hpp"

namespace warren {

struct VolumeGrid {
  std::vector<format::VolumeGrid> layout;  // one, unless there are no volumes
  std::vector<format::Slice> cubes;
  std::vector<uint32_t> volumes;
};

VolumeGrid makeVolumeGrid(std::span<const Bounds> volumes);

}  // namespace warren
