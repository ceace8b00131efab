#include "compiler/import/map/game_choice.hpp"

#include <algorithm>
#include <set>

#include "compiler/import/map/games.hpp"
#include "compiler/import/map/shaders.hpp"

namespace warren::map {
namespace {

struct Evidence {
  std::set<std::string_view> textures, classnames;
  std::string_view wads;
  bool hasPatches = false, hasBrushPrimitives = false, hasRenderModes = false;
  std::string placeOfFlags;  ///< Where the first side is whose flags would change its kind.

  bool hasTexture(std::string_view patterns) const {
    return std::ranges::any_of(textures, [&](auto name) { return matchesAny(patterns, name); });
  }
  bool hasClass(std::string_view patterns) const {
    return std::ranges::any_of(classnames, [&](auto name) { return matchesAny(patterns, name); });
  }
};

Evidence gatherEvidence(const ParsedMap& map) {
  const Game& quake2 = conventionsOf(MapGame::Quake2);
  Evidence evidence;
  for (const Entity& entity : map.entities) {
    evidence.classnames.insert(entity.value("classname"));
    if (evidence.wads.empty()) evidence.wads = entity.value("wad");
    if (!entity.patches.empty()) evidence.hasPatches = true;
    if (entity.keys.contains("rendermode")) evidence.hasRenderModes = true;
    for (const Brush& brush : entity.brushes) {
      for (const BrushSide& side : brush.sides) {
        evidence.textures.insert(side.texture);
        if (!side.isInTexels) evidence.hasBrushPrimitives = true;
        if (side.hasFlags() && evidence.placeOfFlags.empty() &&
            (traitsOfFlags(quake2, side.contentFlags, side.surfaceFlags) & ~kSolid) != 0)
          evidence.placeOfFlags = entity.placeOf(brush.line);
      }
    }
  }
  return evidence;
}

MapGame gameOfTitle(std::string title) {
  std::erase(title, ' ');
  for (auto game = size_t(MapGame::Quake); game <= size_t(MapGame::Generic); ++game)
    if (matchesAny(conventionsOf(MapGame(game)).titles, title)) return MapGame(game);
  return MapGame::Auto;
}

/// The surest signs come first. Radiant can save any game's map with brush primitives, and a game
/// of any kind may have a folder named `common`.
MapGame gameOfEvidence(const Evidence& evidence, bool hasTitle, GameFiles& files) {
  if (evidence.hasPatches) return MapGame::Quake3;
  const bool hasFolders = evidence.hasTexture("*/*");
  auto hasWal = [&](std::string_view texture) {
    return files.read(fmt::format("textures/{}.wal", texture)).has_value();
  };
  if (hasFolders &&
      (evidence.hasTexture("e?u?/*") || std::ranges::any_of(evidence.textures, hasWal)))
    return MapGame::Quake2;
  const bool usesWads = !hasFolders && !evidence.wads.empty();
  if ((evidence.hasBrushPrimitives && !usesWads) ||
      evidence.hasTexture("common/caulk common/*clip common/nodraw* common/hint common/trigger"))
    return MapGame::Quake3;
  if (evidence.hasTexture("aaatrigger !*") || evidence.hasClass("light_environment") ||
      (usesWads && evidence.hasRenderModes) ||
      matchesAny("*halflife.wad* *zhlt.wad*", evidence.wads))
    return MapGame::HalfLife;
  if (hasFolders)
    return anyScriptNames(files, evidence.textures) ? MapGame::Quake3 : MapGame::Generic;
  const bool isQuake = evidence.placeOfFlags.empty() && (!hasTitle || usesWads);
  return isQuake ? MapGame::Quake : MapGame::Generic;
}

}  // namespace

MapGame findGame(const ParsedMap& map, GameFiles& files, std::vector<Diagnostic>& diagnostics) {
  MapGame game = gameOfTitle(map.gameTitle);
  if (game != MapGame::Auto && game != MapGame::Generic) return game;
  const Evidence evidence = gatherEvidence(map);
  if (game == MapGame::Auto) game = gameOfEvidence(evidence, !map.gameTitle.empty(), files);
  if (game == MapGame::Generic && !evidence.placeOfFlags.empty())
    diagnostics.push_back(
        {DiagnosticCode::GameInDoubt,
         fmt::format(
             "{}: a side has flags, and the map does not show which game's they are, so they "
             "are read as Quake 2's; choose with the setting game, as in --game quake3",
             evidence.placeOfFlags)});
  return game;
}

}  // namespace warren::map
