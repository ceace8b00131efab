#include "compiler/import/map/burial.hpp"

#include <algorithm>

#include "common/box_tree.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/support/parallel.hpp"

namespace warren::map {
namespace {

std::optional<SurfaceKind> fillingOf(const PlacedBrush& brush, std::span<const SurfaceKind> kinds) {
  if (brush.role == EntityRole::VisBlocker) return {};
  const bool isLiquid = brush.contents == Contents::Liquid;
  const SurfaceKind ofSkip = isLiquid ? SurfaceKind::Ignored : SurfaceKind::Clip;
  std::optional<SurfaceKind> shared;
  for (size_t i = 0; i < kinds.size(); ++i) {
    const Contents contents = brush.solid.faces[i].side->contents;
    if (isSkipped(contents) && kinds[i] == ofSkip) continue;
    SurfaceKind kind = kinds[i];
    if (kind == SurfaceKind::Occluder && brush.role == EntityRole::Movable) continue;
    if (kind == SurfaceKind::Sky || kind == SurfaceKind::Occluder) kind = SurfaceKind::Solid;
    if (kind == SurfaceKind::Part) kind = SurfaceKind::Detail;
    if (contents == Contents::Fence || kind != shared.value_or(kind)) return {};
    shared = kind;
  }
  const SurfaceKind kind = shared.value_or(ofSkip);
  // Where a rule has made a liquid solid, its skipped faces are holes in it.
  if (isLiquid && std::ranges::count(kinds, SurfaceKind::Ignored) > 0 &&
      kind != SurfaceKind::Decoration)
    return {};
  const bool fills = kind == SurfaceKind::Solid || kind == SurfaceKind::Clip ||
                     kind == (isLiquid ? SurfaceKind::Decoration : SurfaceKind::Detail);
  return fills ? std::optional(kind) : std::nullopt;
}

/// A wall buries whatever stands as still as it does. Anything else buries only its like, so that
/// two brushes of water have no face between them. Where lava meets water, only the lava's face is
/// left. A volume stays whole.
bool buries(const PlacedBrush& brush, const PlacedBrush& other) {
  const bool standTogether = brush.node == other.node || (brush.role == EntityRole::World &&
                                                          !brush.isMovable && !other.isMovable);
  return standTogether && brush.filling && !other.isVolume &&
         (brush.filling == SurfaceKind::Solid ||
          (brush.filling == other.filling && brush.liquid >= other.liquid));
}

}  // namespace

void classify(PlacedBrush& brush, std::span<const SurfaceKind> kinds, size_t& faceCount) {
  brush.filling = fillingOf(brush, kinds);
  brush.isVolume = std::ranges::count(kinds, SurfaceKind::Volume) > 0;
  brush.isMovable =
      brush.role == EntityRole::Movable || std::ranges::count(kinds, SurfaceKind::Part) > 0;
  // A face must outrank only what it can bury in turn, or both would be kept.
  for (BrushFace& face : brush.solid.faces)
    face.rank = {.isOfWall = brush.filling == SurfaceKind::Solid,
                 .isOfWorld = brush.role == EntityRole::World,
                 .liquid = brush.filling == SurfaceKind::Decoration ? brush.liquid : 0,
                 .isUnskipped = !isSkipped(face.side->contents),
                 .chopOrder = brush.chopOrder,
                 .order = faceCount++};
}

Burial::Burial(std::span<const PlacedBrush> brushes) : brushes_(brushes) {
  // Later brushes go first. They lie on top, so among copies a search soon meets one that buries.
  std::vector<BvhItem> items;
  for (auto index = uint32_t(brushes.size()); index-- > 0;)
    if (brushes[index].filling) items.push_back({Bounds(brushes[index].solid.bounds), index});
  // An import has no setting for threads, so it takes no more than the caller's.
  runOnThreads(1, [&] { boxes_ = buildBoxTree(std::move(items)); });
}

std::vector<Polygon> Burial::exposedPiecesOf(const PlacedBrush& brush,
                                             const BrushFace& face) const {
  const Boundsd bounds = boundsOf(face.polygon);
  const Bounds reach(bounds.grown(kThickness));
  std::vector<const Polyhedron*> solids;
  const bool isWhollyBuried = anyLeaf(
      boxes_, [&](const Bounds& box) { return box.overlaps(reach); },
      [&](const format::BoxNode& leaf) {
        const PlacedBrush& other = brushes_[leaf.item];
        if (&other == &brush || !buries(other, brush)) return false;
        solids.push_back(&other.solid);
        const Boundsd around = other.solid.bounds.grown(kThickness);
        return around.contains(bounds.min) && around.contains(bounds.max) &&
               exposedPieces(face, std::span(solids).last(1)).empty();
      });
  if (isWhollyBuried) return {};
  std::ranges::sort(solids);  // Addresses follow the file's order.
  return exposedPieces(face, solids);
}

}  // namespace warren::map
