// What a plan shows of one storey. The cut follows the floor up stairs and ramps.
#pragma once

#include "compiler/export/storeys.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {

struct Section {
  struct Area {
    uint32_t cell = 0;
    std::vector<Polygon> pieces;
  };

  struct Line {
    Vec3d from, to;
    uint32_t source = 0;  ///< The triangle, the portal or the volume.
  };

  std::vector<Area> air;     ///< All open space at the storey's usual height, floored or not.
  std::vector<Area> floors;  ///< Lowest first.
  std::vector<Line> ledges;  ///< Steps and furniture, which stay under the cut.
  std::vector<Line> walls;
  std::vector<Line> portals;
  std::vector<Line> volumes;  ///< Their outlines, in the order of their numbers.
};

/// `grain` is the size, in metres, of the least detail that the picture can show.
Section cutSection(const Level& level, const Storey& storey, double grain);

}  // namespace warren
