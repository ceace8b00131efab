#include "compiler/import/map/burial.hpp"

#include <algorithm>

#include "compiler/support/sweep_and_prune.hpp"

namespace warren::map {
namespace {

std::optional<SurfaceKind> fillingOf(const Block& block, std::span<const SurfaceKind> kinds) {
  const bool isLiquid = block.contents == Contents::Liquid;
  const SurfaceKind ofSkip = isLiquid ? SurfaceKind::Ignored : SurfaceKind::Clip;
  std::optional<SurfaceKind> shared;
  for (size_t i = 0; i < kinds.size(); ++i) {
    const Contents contents = block.solid.faces[i].side->contents;
    if (contents == Contents::Skip && kinds[i] == ofSkip) continue;
    const SurfaceKind kind = kinds[i] == SurfaceKind::Sky ? SurfaceKind::Solid : kinds[i];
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
bool buries(const Block& block, const Block& other) {
  const bool standTogether =
      block.node == other.node || (block.body == Body::World && other.body != Body::Movable);
  return standTogether && block.filling && !other.isVolume &&
         (block.filling == SurfaceKind::Solid || block.filling == other.filling);
}

}  // namespace

void settle(Block& block, std::span<const SurfaceKind> kinds, size_t& faceCount) {
  block.filling = fillingOf(block, kinds);
  block.isVolume = std::ranges::count(kinds, SurfaceKind::Volume) > 0;
  // A face must outrank only what it can bury in turn, or both would be kept.
  const int ofBlock =
      (block.filling == SurfaceKind::Solid ? 4 : 0) + (block.body == Body::World ? 2 : 0);
  for (Face& face : block.solid.faces)
    face.rank = {ofBlock + (face.side->contents == Contents::Skip ? 0 : 1), faceCount++};
}

std::vector<std::vector<const Solid*>> findBuriers(std::span<const Block> blocks) {
  std::vector<Boundsd> boxes;
  boxes.reserve(blocks.size());
  for (const Block& block : blocks) boxes.push_back(block.solid.bounds);

  std::vector<std::vector<const Solid*>> buriers(blocks.size());
  forEachOverlappingPair(boxes, kThickness, [&](uint32_t a, uint32_t b) {
    if (buries(blocks[b], blocks[a])) buriers[a].push_back(&blocks[b].solid);
    if (buries(blocks[a], blocks[b])) buriers[b].push_back(&blocks[a].solid);
  });
  for (auto& solids : buriers) std::ranges::sort(solids);  // Into the file's order.
  return buriers;
}

}  // namespace warren::map
