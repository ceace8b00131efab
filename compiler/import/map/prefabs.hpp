// ericw-tools' prefabs: point entities that stand for the brushes of another map.
#pragma once

#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/game_files.hpp"

namespace warren::map {

/// Prefabs may nest this deep, and may place this many sides and control points in all.
inline constexpr size_t kMaxPrefabDepth = 32;
inline constexpr size_t kMaxPrefabParts = 600'000;

/// Gives each entity that has an `_external_map` all the shapes of that map, and its new classname.
/// Warns of a map that is missing. Throws an InputError for one that is damaged or includes itself.
void placePrefabs(ParsedMap& map, GameFiles& files, std::vector<Diagnostic>& diagnostics);

}  // namespace warren::map
