// The .map files of TrenchBroom and the other editors of the Quake family.
#pragma once

#include "compiler/import/map/game_files.hpp"
#include "compiler/import/model.hpp"
#include "warren/compiler/import.hpp"

namespace warren {

struct MapModel {
  Model model;
  std::string mesh;  ///< A .glb that matches the model, if ImportSettings::mapMesh asks for one.
};

/// Reads decoded text. Each brush entity becomes an object and each point entity a marker, in the
/// file's order. Throws an InputError that names the line at fault.
MapModel readMap(std::string_view text, const ImportSettings& settings, map::GameFiles& files);

}  // namespace warren
