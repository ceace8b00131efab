#include "compiler/import/map/burial.hpp"

#include <algorithm>

#include "compiler/support/sweep_and_prune.hpp"

namespace warren::map {
namespace {

std::optional<SurfaceKind> fillingOf(const PlacedBrush& brush, std::span<const SurfaceKind> kinds) {
  const bool isLiquid = brush.contents == Contents::Liquid;
  const SurfaceKind ofSkip = isLiquid ? SurfaceKind::Ignored : SurfaceKind::Clip;
  std::optional<SurfaceKind> shared;
  for (size_t i = 0; i < kinds.size(); ++i) {
    const Contents contents = brush.solid.faces[i].side->contents;
    if (contents == Contents::Skip && kinds[i] == ofSkip) continue;
    SurfaceKind kind = kinds[i];
    if (kind == SurfaceKind::Sky) kind = SurfaceKind::Solid;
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
/// two brushes of water have no face between them. A volume stays whole.
bool buries(const PlacedBrush& brush, const PlacedBrush& other) {
  const bool standTogether = brush.node == other.node || (brush.role == EntityRole::World &&
                                                          !brush.isMovable && !other.isMovable);
  return standTogether && brush.filling && !other.isVolume &&
         (brush.filling == SurfaceKind::Solid || brush.filling == other.filling);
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
                 .isUnskipped = face.side->contents != Contents::Skip,
                 .order = faceCount++};
}

std::vector<std::vector<const Polyhedron*>> findBuriers(std::span<const PlacedBrush> brushes) {
  std::vector<Boundsd> boxes;
  boxes.reserve(brushes.size());
  for (const PlacedBrush& brush : brushes) boxes.push_back(brush.solid.bounds);

  std::vector<std::vector<const Polyhedron*>> buriers(brushes.size());
  forEachOverlappingPair(boxes, kThickness, [&](uint32_t a, uint32_t b) {
    if (buries(brushes[b], brushes[a])) buriers[a].push_back(&brushes[b].solid);
    if (buries(brushes[a], brushes[b])) buriers[b].push_back(&brushes[a].solid);
  });
  for (auto& solids : buriers) std::ranges::sort(solids);  // Addresses follow the file's order.
  return buriers;
}

}  // namespace warren::map
