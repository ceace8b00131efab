// What a plan shows of one storey. The cut follows the floor up stairs and ramps.
#pragma once

#include "compiler/export/storeys.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

struct CrossSection {
  struct Area {
    uint32_t cell = 0;
    std::vector<Polygon> pieces;
  };

  struct Segment {
    Vec3d from, to;
    uint32_t source = 0;  ///< The number of the triangle, portal or volume that was cut.
  };

  std::vector<Area> air;        ///< All open space at the storey's usual height, floored or not.
  std::vector<Area> floors;     ///< The lowest floor comes first.
  std::vector<Segment> ledges;  ///< Steps and furniture, which stay under the cut.
  std::vector<Segment> walls;
  std::vector<Segment> portals;
  std::vector<Segment> volumes;  ///< The volumes' outlines, in the order of their numbers.
};

/// `pixelSize` is in metres. Smaller detail is left out, since the picture could not show it.
CrossSection cutCrossSection(const Level& level, const Storey& storey, double pixelSize);

}  // namespace warren
