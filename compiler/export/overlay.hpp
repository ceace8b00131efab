// Named objects to lay over a level's source in a modelling tool.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/export/colour.hpp"
#include "compiler/support/polygon.hpp"
#include "warren/compiler/import.hpp"
#include "warren/compiler/report.hpp"
#include "warren/level.hpp"

namespace warren {

struct Overlay {
  struct Object {
    std::string name;
    Colour colour = 0;
    std::vector<Polygon> faces;
    std::map<std::string, double> properties{};
  };

  struct Collection {
    std::string name;
    double opacity = 1;
    std::vector<Object> objects{};
  };

  Vec3d origin;  ///< The level's origin, to which all corners are relative.
  std::vector<Collection> collections;
};

/// The cells that are selected, the portals and doors between them, and the volumes in them.
Overlay overlayOfCells(const Level& level, const std::vector<bool>& isSelected);

/// The holes, the paths to them, and the ways round doors.
Overlay overlayOfLeaks(const Report& report, Vec3d origin);

/// The overlay as a .glb. This undoes the scale that the source was imported with. Y stays up, as
/// glTF demands, and a modelling tool turns that to its own. The collections are children of one
/// node, which warren ignores if it is ever exported with a level.
std::string glbBytes(const Overlay& overlay, const ImportSettings& source);

/// The overlay as an .obj. This undoes the scale and the up axis, since OBJ states neither. It has
/// no colours or properties.
std::string objText(const Overlay& overlay, const ImportSettings& source);

}  // namespace warren
