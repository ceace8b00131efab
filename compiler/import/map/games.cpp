// The sources are ericw-tools' manual of qbsp, q3map2's table of surface parameters, Quake 3's
// common.shader, the tool textures of Half-Life's compilers, and TrenchBroom's game configurations.
#include "compiler/import/map/games.hpp"

#include <array>

#include "compiler/support/text.hpp"

namespace warren::map {
namespace {

constexpr Traits kNothing = kUndrawn | kPassable;
constexpr Traits kClip = kUndrawn | kPlayerClip;

constexpr auto kSharedTextures = std::to_array<NameConvention>({
    {"hint hintskip", kHint},
    {"origin", kOrigin},
    {"areaportal", kAreaPortal},
    {"trigger aaatrigger", kTrigger},
    {"clip playerclip weapclip fullclip full_clip", kClip},
    {"clip_mon monsterclip botclip nodrop clusterportal donotenter lightgrid", kNothing},
    {"caulk", kUndrawn | kCaulk},
    {"skip nodraw* null", kUndrawn},
    {"{*", kCutOut},
});

constexpr auto kSharedClasses = std::to_array<ClassConvention>({
    {"func_illusionary_visblocker", EntityRole::VisBlocker},
    {"*_illusionary", EntityRole::Illusionary},
    {"func_detail_fence", EntityRole::Fence},
    {"worldspawn func_group func_detail*", EntityRole::World},
    {"trigger_*", EntityRole::Trigger},
    {"func_areaportal", EntityRole::AreaPortal},
    {"func_viscluster", EntityRole::Guide},
    {"func_water", EntityRole::Movable, kWater},
});

constexpr std::string_view kSolidClasses =
    "func_wall* func_door* func_button func_rot_button func_breakable func_plat func_train";

constexpr std::string_view kPlayClasses =
    "info_teleport_destination misc_teleporter_dest misc_teleporter info_intermission info_*_start "
    "team_ctf_* item_* weapon_* ammo_* holdable_* key_* monster_* hostage_entity";

constexpr auto kQuakeTextures = std::to_array<NameConvention>({{"sky*", kSky}});

constexpr auto kQuake2Contents = std::to_array<FlagConvention>({
    {"solid", 1U << 0, kSolid},
    {"window", 1U << 1, kSolid | kClear},
    {"aux", 1U << 2, kPassable},
    {"lava", 1U << 3, kLava},
    {"slime", 1U << 4, kSlime},
    {"water", 1U << 5, kWater},
    {"mist", 1U << 6, kPassable},
    {"areaportal", 1U << 15, kAreaPortal},
    {"playerclip", 1U << 16, kPlayerClip},
    {"monsterclip", 1U << 17, kMonsterClip},
    {"origin", 1U << 24, kOrigin},
});

constexpr auto kQuake2Surfaces = std::to_array<FlagConvention>({
    {"sky", 1U << 2, kSky},
    {"trans33", 1U << 4, kThirdOpaque},
    {"trans66", 1U << 5, kTwoThirdsOpaque},
    {"nodraw", 1U << 7, kUndrawn},
    {"hint", 1U << 8, kHint},
    {"skip", 1U << 9, kNothing},
    {"alphatest", 1U << 25, kCutOut},
});

/// These stand in for the flags of the game's own textures, where their .wal is missing.
constexpr auto kQuake2Textures = std::to_array<NameConvention>({
    {"sky sky?", kSky},
    {"water? bluwter", kWater},
    {"sewer1", kSlime},
    {"brlava tlava*", kLava},
});

/// Whatever else an editor writes after a side is stale, and q3map2 does not read it.
constexpr auto kQuake3Contents = std::to_array<FlagConvention>({{"detail", 1U << 27, kDetail}});

/// These stand in for the game's own shaders, where no script defines them.
constexpr auto kQuake3Textures = std::to_array<NameConvention>({
    {"common/hint* common/antiportal", kHint},
    {"common/*botclip common/*monsterclip common/clipmonster", kNothing},
    {"common/*clip common/clip* common/ladder", kClip},
    {"common/water*caulk common/caulk*water common/nodraw*water", kUndrawn | kWater},
    {"common/slime*caulk common/caulk*slime", kUndrawn | kSlime},
    {"common/lava*caulk common/caulk*lava", kUndrawn | kLava},
    {"common/nodraw common/*nonsolid common/skip", kNothing},
    {"common/*caulk common/caulk*", kUndrawn | kCaulk},
    {"common/cushion common/slick common/invisible", kUndrawn},
    {"skies/*", kSky},
    {"liquids/*lava*", kLava},
    {"liquids/*slime*", kSlime},
    {"liquids/*", kWater},
});

constexpr auto kSurfaceParms = std::to_array<NameConvention>({
    {"nodraw", kUndrawn},
    {"nonsolid nodrop clusterportal donotenter botclip monsterclip", kPassable},
    {"playerclip", kPlayerClip},
    {"skip lightgrid", kNothing},
    {"fog", kFog},
    {"trans alphashadow lightfilter nonopaque", kClear},
    {"water", kWater},
    {"slime", kSlime},
    {"lava", kLava},
    {"sky", kSky},
    {"detail", kDetail},
    {"trigger", kTrigger},
    {"hint antiportal", kHint},
    {"origin", kOrigin},
    {"areaportal", kAreaPortal},
});

constexpr auto kHalfLifeTextures = std::to_array<NameConvention>({
    {"sky*", kSky},
    {"null bevel solidhint", kUndrawn | kCaulk},
    {"cliphull2 skip splitface boundingbox contentempty", kNothing},
    {"cliphull? clipbevel*", kClip},
    {"contentwater", kUndrawn | kWater},
    {"*_hidden", kUndrawn},
});

constexpr auto kHalfLifeClasses = std::to_array<ClassConvention>({
    {"func_ladder func_friction func_mortar_field func_*controls env_bubbles game_zone_player",
     EntityRole::Trigger},
    {"func_buyzone func_bomb_target func_hostage_rescue func_*zone", EntityRole::Trigger},
    {"func_monsterclip", EntityRole::Guide},
});

constexpr auto kGenericTextures = std::to_array<NameConvention>({
    {"sky sky? sky_* skybox* skies/*", kSky},
    {"liquids/*lava*", kLava},
    {"liquids/*slime*", kSlime},
    {"liquids/*", kWater},
});

/// The games are in the order of MapGame, after Auto.
constexpr auto kGames = std::to_array<Game>({
    {.titles = "quake hexen2",
     .baseFolder = "id1",
     .textures = kQuakeTextures,
     .hasSolidEntities = true,
     .movesBrushesToOrigin = true},
    {.titles = "quake2* kingpin d-day* digitalpaintball*",
     .baseFolder = "baseq2",
     .textures = kQuake2Textures,
     .contentFlags = kQuake2Contents,
     .surfaceFlags = kQuake2Surfaces,
     .textureFiles = TextureFiles::Wals},
    {.titles = "quake3* quakelive",
     .baseFolder = "baseq3",
     .textures = kQuake3Textures,
     .contentFlags = kQuake3Contents,
     .textureFiles = TextureFiles::Scripts,
     .mixesSides = true},
    {.titles = "half-life* halflife* counter-strike*",
     .baseFolder = "valve",
     .textures = kHalfLifeTextures,
     .classes = kHalfLifeClasses,
     .hasSolidEntities = true,
     .hasRenderModes = true},
    {.titles = "generic warren daikatana",
     .textures = kGenericTextures,
     .contentFlags = kQuake2Contents,
     .surfaceFlags = kQuake2Surfaces},
});
static_assert(kGames.size() == size_t(MapGame::Generic));

/// A liquid's name starts with `*` or `!`. No pattern can say so, since a star is a wildcard.
Traits traitsOfLiquid(std::string_view name) {
  if (!name.starts_with('*') && !name.starts_with('!')) return 0;
  name.remove_prefix(1);
  const Traits liquid = name.starts_with("lava")    ? kLava
                        : name.starts_with("slime") ? kSlime
                                                    : kWater;
  return matchesAny("waterskip slimeskip lavaskip", name) ? liquid | kUndrawn : liquid;
}

Traits traitsOfBits(std::span<const FlagConvention> conventions, uint32_t flags) {
  Traits traits = 0;
  for (const FlagConvention& flag : conventions)
    if ((flags & flag.bit) != 0) traits |= flag.traits;
  return traits;
}

}  // namespace

const Game& conventionsOf(MapGame game) { return kGames[size_t(game) - 1]; }

bool matchesAny(std::string_view patterns, std::string_view name) {
  while (!patterns.empty())
    if (matchesPattern(takeWord(patterns), name)) return true;
  return false;
}

Traits traitsOfName(const Game& game, std::string_view texture) {
  const std::string_view lastPart = texture.substr(texture.rfind('/') + 1);
  if (const Traits liquid = traitsOfLiquid(lastPart)) return liquid;
  for (const auto list : {game.textures, std::span<const NameConvention>(kSharedTextures)}) {
    for (const NameConvention& convention : list) {
      for (std::string_view patterns = convention.names; !patterns.empty();) {
        const std::string_view pattern = takeWord(patterns);
        const bool hasFolder = pattern.find('/') != std::string_view::npos;
        if (matchesPattern(pattern, hasFolder ? texture : lastPart)) return convention.traits;
      }
    }
  }
  return 0;
}

Traits traitsOfFlags(const Game& game, uint32_t contentFlags, uint32_t surfaceFlags) {
  const Traits contents = traitsOfBits(game.contentFlags, contentFlags);
  const Traits traits = contents | traitsOfBits(game.surfaceFlags, surfaceFlags);
  if ((contents & kSolid) != 0) return traits & ~(kAnyLiquid | kPassable | kPlayerClip);
  // Clip is drawn only where it comes with contents that can be seen.
  const bool isClipAlone =
      (contents & (kPlayerClip | kMonsterClip)) != 0 && (contents & (kAnyLiquid | kPassable)) == 0;
  return isClipAlone ? traits | kNothing : traits;
}

Traits traitsOfSurfaceParm(std::string_view parm) {
  for (const NameConvention& convention : kSurfaceParms)
    if (matchesAny(convention.names, parm)) return convention.traits;
  return 0;
}

ClassConvention conventionOfClass(const Game& game, std::string_view classname) {
  for (const auto list : {game.classes, std::span<const ClassConvention>(kSharedClasses)})
    for (const ClassConvention& convention : list)
      if (matchesAny(convention.classnames, classname)) return convention;
  return {"*", EntityRole::Movable};
}

bool isSolidClass(std::string_view classname) { return matchesAny(kSolidClasses, classname); }

bool standsForPlay(std::string_view classname) { return matchesAny(kPlayClasses, classname); }

}  // namespace warren::map
