// Which brushes bury the faces of which others.
#pragma once

#include "compiler/import/map/brush.hpp"
#include "compiler/import/map/contents.hpp"

namespace warren::map {

/// A brush in its place in the map.
struct PlacedBrush {
  Polyhedron solid;  ///< It is closed, whatever becomes of its faces.
  uint32_t node;     ///< The index of its entity's node in the model.
  EntityRole role;
  Contents contents;
  /// What fills the brush: Solid for a wall, Clip, Detail, or Decoration for a liquid. It is unset
  /// for a brush that can be seen into, which buries nothing.
  std::optional<SurfaceKind> filling{};
  bool isVolume = false;
  bool isMovable = false;  ///< Its entity may move, or a rule or a key has made it a part.
};

/// Sets a brush's filling and the ranks of its faces, from the kinds that those have in the end.
/// Faces are counted in `faceCount`, so that later brushes lie on top, as they do in Quake.
void classify(PlacedBrush& brush, std::span<const SurfaceKind> kinds, size_t& faceCount);

/// For each brush, the solids that touch it and may bury its faces.
std::vector<std::vector<const Polyhedron*>> findBuriers(std::span<const PlacedBrush> brushes);

}  // namespace warren::map
