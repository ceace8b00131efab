#include "compiler/import/map/contents.hpp"

#include "common/surface_kinds.hpp"
#include "compiler/support/text.hpp"
#include "warren/compiler/import.hpp"

namespace warren::map {
namespace {

/// Quake 2's flags of contents, and of surfaces.
constexpr uint32_t kWindow = 0x2, kLava = 0x8, kSlime = 0x10, kWater = 0x20, kMist = 0x40,
                   kAreaPortal = 0x8000, kPlayerClip = 0x10000, kMonsterClip = 0x20000,
                   kOrigin = 0x1000000;
constexpr uint32_t kSky = 0x4, kTrans33 = 0x10, kTrans66 = 0x20, kNoDraw = 0x80, kHint = 0x100,
                   kSkip = 0x200;

struct Convention {
  Contents contents;
  std::string_view names;  ///< Patterns for a texture's name without its folders.
  uint32_t contentFlags = 0, surfaceFlags = 0;
};

/// The first convention that applies to a side decides.
constexpr auto kConventions = std::to_array<Convention>({
    {Contents::Guide, "hint hintskip origin areaportal clusterportal donotenter lightgrid",
     kAreaPortal | kOrigin, kHint},
    {Contents::Trigger, "trigger aaatrigger"},
    {Contents::Clip, "clip playerclip weapclip fullclip full_clip", kPlayerClip},
    {Contents::Guide, "clip_mon monsterclip botclip nodrop", kMonsterClip},  // Players pass these.
    {Contents::Sky, "sky*", 0, kSky},
    {Contents::Skip, "skip ?waterskip ?slimeskip ?lavaskip caulk nodraw* null", 0, kNoDraw | kSkip},
    {Contents::Liquid, "!*", kLava | kSlime | kWater | kMist},
    {Contents::Fence, "{*", kWindow, kTrans33 | kTrans66},
});

bool matchesAny(std::string_view patterns, std::string_view name) {
  while (!patterns.empty())
    if (matchesPattern(takeWord(patterns), name)) return true;
  return false;
}

std::string_view withoutFolders(std::string_view texture) {
  return texture.substr(texture.find_last_of("/\\") + 1);
}

SurfaceKind kindInWorld(Contents ofBrush, Contents ofSide) {
  if (ofBrush == Contents::Guide) return SurfaceKind::Ignored;
  if (ofBrush == Contents::Trigger) return SurfaceKind::Volume;
  const bool isDrawn =
      ofSide != Contents::Skip && ofSide != Contents::Clip && ofSide != Contents::Trigger;
  if (ofBrush == Contents::Liquid) return isDrawn ? SurfaceKind::Decoration : SurfaceKind::Ignored;
  if (!isDrawn) return SurfaceKind::Clip;
  if (ofSide == Contents::Fence) return SurfaceKind::SeeThrough;
  return ofSide == Contents::Sky ? SurfaceKind::Sky : SurfaceKind::Solid;
}

}  // namespace

EntityRole roleOf(const Entity& entity) {
  const std::string_view classname = entity.value("classname");
  if (matchesAny("*_illusionary", classname)) return EntityRole::Illusionary;
  if (matchesAny("worldspawn func_group func_detail*", classname)) return EntityRole::World;
  return matchesAny("trigger_* func_areaportal", classname) ? EntityRole::Trigger
                                                            : EntityRole::Movable;
}

Contents contentsOf(std::string_view texture, uint32_t contentFlags, uint32_t surfaceFlags) {
  const std::string_view name = withoutFolders(texture);
  for (const Convention& convention : kConventions)
    if ((contentFlags & convention.contentFlags) != 0 ||
        (surfaceFlags & convention.surfaceFlags) != 0 || matchesAny(convention.names, name))
      return convention.contents;
  // Quake 3 says what a texture is in a shader, which is not read, but its folders tell as much.
  if (name.starts_with('*') || texture.starts_with("liquids/")) return Contents::Liquid;
  return texture.starts_with("skies/") ? Contents::Sky : Contents::Solid;
}

bool marksOrigin(std::string_view texture, uint32_t contentFlags) {
  return (contentFlags & kOrigin) != 0 || withoutFolders(texture) == "origin";
}

Contents contentsOf(const Brush& brush, EntityRole role) {
  Contents first = Contents::Skip;
  for (const BrushSide& side : brush.sides) {
    if (side.contents == Contents::Guide) return side.contents;
    // The name *waterskip says what it hides.
    if (first == Contents::Skip)
      first = side.texture.starts_with('*') ? Contents::Liquid : side.contents;
  }
  return role == EntityRole::Trigger ? Contents::Trigger : first;
}

Attributes impliedAttributes(EntityRole role, Contents ofBrush, Contents ofSide) {
  const SurfaceKind kind = kindInWorld(ofBrush, ofSide);
  // The world's buried faces are gone, so without any one piece the inside of its walls lies open.
  if (role == EntityRole::World) return {.kind = kind, .isStructure = true};
  if (kind == SurfaceKind::Ignored || kind == SurfaceKind::Decoration ||
      kind == SurfaceKind::Volume)
    return {kind};
  if (role == EntityRole::Illusionary)
    return {kind == SurfaceKind::Clip ? SurfaceKind::Ignored : SurfaceKind::Decoration};
  return {blocksSight(kind) ? SurfaceKind::Detail : kind, kBrushEntityLayer};
}

}  // namespace warren::map
