// Which brushes bury the faces of which others.
#pragma once

#include "compiler/import/map/brush.hpp"
#include "compiler/import/map/contents.hpp"
#include "formats/records.hpp"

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
  Traits liquid = 0;     ///< Which liquid fills it, if one does.
  double chopOrder = 0;  ///< A higher one outranks a later place in the file.
  bool isVolume = false;
  bool isMovable = false;  ///< Its entity may move, or a rule or a key has made it a part.
};

/// Sets a brush's filling and the ranks of its faces, from the kinds that those have in the end.
/// Faces are counted in `faceCount`, so that later brushes lie on top, as they do in Quake.
void classify(PlacedBrush& brush, std::span<const SurfaceKind> kinds, size_t& faceCount);

/// Finds what the brushes leave of each other's faces. The brushes must outlive it.
class Burial {
 public:
  explicit Burial(std::span<const PlacedBrush> brushes);

  /// The convex pieces of one of a brush's faces that no other brush buries.
  std::vector<Polygon> exposedPiecesOf(const PlacedBrush& brush, const BrushFace& face) const;

 private:
  std::span<const PlacedBrush> brushes_;
  std::vector<format::BoxNode> boxes_;  ///< This is a tree over the brushes that have a filling.
};

}  // namespace warren::map
