// The grid by which a point finds its volumes in one step.
#pragma once

#include <span>
#include <vector>

#include "formats/records.hpp"
#include "warren/geometry/vector.hpp"

namespace warren {

struct VolumeLookup {
  std::vector<format::VolumeGrid> layout;  ///< This has one entry, or none if there are no volumes.
  std::vector<format::Slice> cubes;        ///< Each cube has a run of `volumes`.
  std::vector<uint32_t> volumes;
};

/// Makes the finest grid over the volumes' boxes that is still small.
VolumeLookup makeVolumeGrid(std::span<const Bounds> volumes);

}  // namespace warren
