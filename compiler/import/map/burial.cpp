#include "compiler/import/map/burial.hpp"

#include <algorithm>
#include <numeric>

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

// Sweep and prune: each block is tried only with those that start before it ends along X.
std::vector<std::vector<const Solid*>> findBuriers(std::span<const Block> blocks) {
  std::vector<uint32_t> order(blocks.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](uint32_t block) { return blocks[block].solid.bounds.min.x; });

  std::vector<std::vector<const Solid*>> buriers(blocks.size());
  for (auto first = order.begin(); first != order.end(); ++first) {
    const Block& block = blocks[*first];
    const Boundsd reach = block.solid.bounds.grown(kThickness);
    for (auto next = first + 1; next != order.end(); ++next) {
      const Block& other = blocks[*next];
      if (other.solid.bounds.min.x > reach.max.x) break;
      if (!reach.overlaps(other.solid.bounds)) continue;
      if (buries(other, block)) buriers[*first].push_back(&other.solid);
      if (buries(block, other)) buriers[*next].push_back(&block.solid);
    }
  }
  for (auto& solids : buriers) std::ranges::sort(solids);  // Into the file's order.
  return buriers;
}

}  // namespace warren::map
