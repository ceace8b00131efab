#include "compiler/import/map/contents.hpp"

#include <algorithm>

#include "common/surface_kinds.hpp"

namespace warren::map {
namespace {

/// Half-Life draws an entity plainly in mode 0, and with its textures' holes in this one.
constexpr double kCutOutMode = 4;

/// The traits that an entity gives to all its sides.
Traits traitsFromKeys(const Entity& entity, const Game& game, Traits ofClass) {
  Traits traits = ofClass;
  if (game.hasRenderModes) {
    const double skin = numberOf(entity.keys, "skin", 0);
    const Traits liquid = skin == -3 ? kWater : skin == -4 ? kSlime : skin == -5 ? kLava : 0;
    if (liquid != 0) traits = liquid;
  }
  const double opacity = opacityOf(entity, game);
  return traits | (opacity == 0 ? kUndrawn : opacity < 1 ? kClear : 0);
}

/// Half-Life's compilers read these two keys. They are passed over on what may be a wall that seals
/// the map, where they only save the game's memory.
Traits traitsFromZhltKeys(const Entity& entity) {
  if (matchesAny("worldspawn func_group", entity.value("classname"))) return 0;
  return (numberOf(entity.keys, "zhlt_noclip", 0) != 0 ? kPassable : 0) |
         (numberOf(entity.keys, "zhlt_invisible", 0) != 0 ? kUndrawn : 0);
}

SurfaceKind kindInWorld(Contents ofBrush, Contents ofSide) {
  if (ofBrush == Contents::Guide) return SurfaceKind::Ignored;
  if (ofBrush == Contents::Trigger) return SurfaceKind::Volume;
  const bool isShown =
      !isSkipped(ofSide) && ofSide != Contents::Clip && ofSide != Contents::Trigger;
  if (ofBrush == Contents::Liquid || ofBrush == Contents::Mist)
    return isShown ? SurfaceKind::Decoration : SurfaceKind::Ignored;
  const bool isWall =
      ofBrush == Contents::Solid || ofBrush == Contents::Sky || ofBrush == Contents::Caulk;
  if (!isShown)
    return isWall && ofSide == Contents::Caulk ? SurfaceKind::Occluder : SurfaceKind::Clip;
  if (ofSide == Contents::Fence || ofSide == Contents::Mist) return SurfaceKind::SeeThrough;
  return ofSide == Contents::Sky ? SurfaceKind::Sky : SurfaceKind::Solid;
}

/// The contents of a brush that has only skipped sides.
Contents contentsOfUndrawn(const Brush& brush) {
  const Traits traits = traitsOf(brush);
  // Detail hides nothing in Quake 3, so its mappers wrap models in such caulk to make them solid.
  if ((traits & kCaulk) != 0) return (traits & kDetail) != 0 ? Contents::Skip : Contents::Caulk;
  auto isPassable = [](const BrushSide& side) { return (side.traits & kPassable) != 0; };
  const bool isNothing = !brush.sides.empty() && std::ranges::all_of(brush.sides, isPassable);
  return isNothing ? Contents::Guide : Contents::Skip;
}

}  // namespace

Contents contentsOf(Traits traits) {
  auto has = [&](Traits any) { return (traits & any) != 0; };
  if (has(kAnyGuide)) return Contents::Guide;
  if (has(kTrigger)) return Contents::Trigger;
  if (has(kSky)) return Contents::Sky;
  if (has(kUndrawn))
    return has(kPlayerClip) ? Contents::Clip : has(kCaulk) ? Contents::Caulk : Contents::Skip;
  if (has(kAnyLiquid)) return Contents::Liquid;
  if (has(kPassable)) return has(kPlayerClip) ? Contents::Fence : Contents::Mist;
  return has(kAnyClear) ? Contents::Fence : Contents::Solid;
}

double opacityOf(const Entity& entity, const Game& game) {
  if (!game.hasRenderModes) {
    const double alpha = numberOf(entity.keys, "alpha", 0);
    return alpha > 0 ? std::min(alpha, 1.0) : 1;
  }
  const double mode = numberOf(entity.keys, "rendermode", 0);
  if (mode == 0) return 1;
  const double amount = std::clamp(numberOf(entity.keys, "renderamt", 0) / 255, 0.0, 1.0);
  return mode == kCutOutMode && amount > 0 ? 1 : amount;
}

void finishShapes(Entity& entity, const Game& game, Textures& textures) {
  const ClassConvention convention = conventionOfClass(game, entity.value("classname"));
  const bool isMovable = convention.role == EntityRole::Movable;
  // The world is drawn as it is, and its keys mean other things.
  const bool isApartFromWorld = isMovable || convention.role == EntityRole::Illusionary;
  const Traits added =
      traitsFromZhltKeys(entity) |
      (isApartFromWorld ? traitsFromKeys(entity, game, convention.traits) : convention.traits);
  const bool keepsLiquids = !isMovable || !game.hasSolidEntities || (added & kAnyLiquid) != 0;
  const bool keepsTriggers = !game.hasSolidEntities || !isSolidClass(entity.value("classname"));
  auto finish = [&](Finish& side) {
    side.traits = textures.traitsOf(side) | added;
    if (!keepsLiquids) side.traits &= ~kAnyLiquid;
    if (!keepsTriggers && (side.traits & kTrigger) != 0)
      side.traits = (side.traits & ~kTrigger) | kUndrawn;
    side.contents = contentsOf(side.traits);
  };
  for (Brush& brush : entity.brushes) std::ranges::for_each(brush.sides, finish);
  std::ranges::for_each(entity.patches, finish);
}

Traits traitsOf(const Brush& brush) {
  Traits traits = 0;
  for (const BrushSide& side : brush.sides) traits |= side.traits;
  return traits;
}

Contents contentsOf(const Brush& brush, EntityRole role, const Game& game) {
  const Traits traits = traitsOf(brush);
  if (role == EntityRole::AreaPortal) return Contents::Solid;
  if (role == EntityRole::Guide || (traits & kAnyGuide) != 0) return Contents::Guide;
  if (role == EntityRole::Trigger) return Contents::Trigger;
  if (game.mixesSides && (traits & kAnyLiquid) != 0) return Contents::Liquid;

  // The name *waterskip says what it hides.
  const auto first = std::ranges::find_if(brush.sides, [](const BrushSide& side) {
    return !isSkipped(side.contents) || (side.traits & kAnyLiquid) != 0;
  });
  if (first == brush.sides.end()) return contentsOfUndrawn(brush);
  if ((first->traits & kAnyLiquid) != 0) return Contents::Liquid;
  auto has = [&](Contents contents) {
    return std::ranges::count(brush.sides, contents, &Finish::contents) > 0;
  };
  if (first->contents == Contents::Mist) {
    const bool collides = has(Contents::Solid) || has(Contents::Caulk) || has(Contents::Fence);
    return game.mixesSides && collides ? Contents::Fence : Contents::Mist;
  }
  const bool isSeenInto = has(Contents::Fence) || has(Contents::Mist);
  return first->contents == Contents::Solid && isSeenInto ? Contents::Fence : first->contents;
}

Attributes impliedAttributes(EntityRole role, Contents ofBrush, Contents ofSide) {
  // The door that stands in an area portal is what stops bodies.
  if (role == EntityRole::AreaPortal) return {.kind = SurfaceKind::Door, .layers = 0};
  const SurfaceKind kind = kindInWorld(ofBrush, ofSide);
  // The world's buried faces are gone, so without any one piece the inside of its walls lies open.
  if (role == EntityRole::World) return {.kind = kind, .isStructure = true};
  if (!collides(kind)) return {kind};
  if (role == EntityRole::Fence)
    return {isDrawn(kind) ? SurfaceKind::SeeThrough : SurfaceKind::Clip};
  if (role == EntityRole::VisBlocker && blocksSight(kind))
    return {.kind = kind, .layers = 0, .twoSided = true, .isStructure = true};
  if (role != EntityRole::Movable)
    return {isDrawn(kind) ? SurfaceKind::Decoration : SurfaceKind::Ignored};
  return {blocksSight(kind) && isDrawn(kind) ? SurfaceKind::Detail : kind, kBrushEntityLayer};
}

Attributes impliedAttributesOfSheet(EntityRole role, Traits traits) {
  const Contents contents = contentsOf(traits);
  const bool isNothing = contents == Contents::Skip && (traits & (kPassable | kAnyLiquid)) != 0;
  if (isNothing || contents == Contents::Trigger || role == EntityRole::Trigger ||
      role == EntityRole::AreaPortal || role == EntityRole::Guide)
    return {SurfaceKind::Ignored};
  Attributes attributes = impliedAttributes(role, contents, contents);
  attributes.isStructure = std::nullopt;
  if (attributes.kind == SurfaceKind::Solid) attributes.kind = SurfaceKind::Detail;
  if (attributes.kind == SurfaceKind::Occluder) attributes.kind = SurfaceKind::Clip;
  return attributes;
}

}  // namespace warren::map
