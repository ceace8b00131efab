// Which brushes bury the faces of which others.
#pragma once

#include "compiler/import/map/brush.hpp"
#include "compiler/import/map/contents.hpp"

namespace warren::map {

/// A brush in its place in the map.
struct Block {
  Solid solid;    ///< Closed, whatever becomes of its faces.
  uint32_t node;  ///< Its entity's, in the model.
  Body body;
  Contents contents;
  /// Solid for a wall, Clip, Detail, or Decoration for a liquid. Unset for a brush that can be seen
  /// into, which buries nothing.
  std::optional<SurfaceKind> filling{};
  bool isVolume = false;
};

/// Sets a block's filling and the ranks of its faces, from the kinds that those have in the end.
/// Faces are counted in `faceCount`, so that later brushes lie on top, as they do in Quake.
void settle(Block& block, std::span<const SurfaceKind> kinds, size_t& faceCount);

/// For each block, the solids that touch it and may bury its faces.
std::vector<std::vector<const Solid*>> findBuriers(std::span<const Block> blocks);

}  // namespace warren::map
