// The conventions of each game, as tables. Names are patterns, as in a rule, with spaces between.
#pragma once

#include <span>
#include <string_view>

#include "compiler/import/map/traits.hpp"
#include "warren/compiler/import.hpp"

namespace warren::map {

/// What an entity's brushes are.
enum class EntityRole {
  World,        ///< The brushes never move.
  Fence,        ///< The brushes never move, and are seen through whatever their textures.
  Illusionary,  ///< The brushes are only drawn.
  VisBlocker,   ///< The brushes are drawn and hide, but do not collide.
  Trigger,
  AreaPortal,  ///< The brushes are an undrawn door.
  Guide,       ///< The brushes are meant for other tools, or for monsters.
  Movable,     ///< The brushes may move or vanish in play.
};

/// A pattern with a slash is for the whole name of a texture, and any other for its last part.
struct NameConvention {
  std::string_view names;
  Traits traits;
};

struct FlagConvention {
  std::string_view name;  ///< This is how a .wal_json spells the flag.
  uint32_t bit;
  Traits traits;
};

struct ClassConvention {
  std::string_view classnames;
  EntityRole role;
  Traits traits = 0;  ///< Every side of the entity gets these.
};

/// Where a game says what its textures are, beyond their names.
enum class TextureFiles { None, Wals, Scripts };

struct Game {
  std::string_view titles{};  ///< What follows TrenchBroom's `// Game:`, without spaces.
  /// The folder of the game's own files, which lies beside a mod's.
  std::string_view baseFolder{};
  /// In `textures` and `classes` the first match decides. What all games share is tried last.
  std::span<const NameConvention> textures{};
  std::span<const ClassConvention> classes{};
  std::span<const FlagConvention> contentFlags{}, surfaceFlags{};
  TextureFiles textureFiles = TextureFiles::None;
  /// Every side has a say in what fills a brush, and not just the first.
  bool mixesSides = false;
  /// A liquid's or a trigger's texture does not let the player through a door or a wall entity.
  bool hasSolidEntities = false;
  /// An entity's `origin` moves its brushes. In the other games it is only their pivot.
  bool movesBrushesToOrigin = false;
  /// An entity's `rendermode` and `renderamt` say how it is drawn, and its `skin` what fills it.
  bool hasRenderModes = false;
};

/// `game` must not be MapGame::Auto.
const Game& conventionsOf(MapGame game);

/// Whether any of the patterns, which have spaces between them, matches the name.
bool matchesAny(std::string_view patterns, std::string_view name);

Traits traitsOfName(const Game& game, std::string_view texture);
Traits traitsOfFlags(const Game& game, uint32_t contentFlags, uint32_t surfaceFlags);
Traits traitsOfSurfaceParm(std::string_view parm);
ClassConvention conventionOfClass(const Game& game, std::string_view classname);

/// Whether a brush entity of this class is known to stop the player. A mod's may be a trigger.
bool isSolidClass(std::string_view classname);

/// Whether a point entity of this class stands where play goes on.
bool standsForPlay(std::string_view classname);

}  // namespace warren::map
