// Telling which game a map was made for.
#pragma once

#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/game_files.hpp"
#include "warren/compiler/import.hpp"

namespace warren::map {

/// Goes by TrenchBroom's `// Game:` line, or else by what only one game's maps have. Warns if that
/// leaves the flags of the sides in doubt.
MapGame findGame(const ParsedMap& map, GameFiles& files, std::vector<Diagnostic>& diagnostics);

}  // namespace warren::map
