// What mappers mean by their classnames, textures and flags.
#pragma once

#include "compiler/import/map/entity.hpp"

namespace warren::map {

/// What an entity's brushes are, by its classname.
enum class EntityRole {
  World,        ///< The brushes never move.
  Illusionary,  ///< The brushes are only drawn.
  Trigger,
  Movable,  ///< The brushes may move or vanish in play.
};

EntityRole roleOf(const Entity& entity);

/// A side's contents, by its texture in lower case and by the flags that Quake 2 gives it.
Contents contentsOf(std::string_view texture, uint32_t contentFlags, uint32_t surfaceFlags);

/// Whether a side is that of an origin brush.
bool marksOrigin(std::string_view texture, uint32_t contentFlags);

/// A brush's contents. As in Quake, the first side that is not skipped decides, but one hint
/// anywhere makes the whole brush a guide.
Contents contentsOf(const Brush& brush, EntityRole role);

/// What a face is, unless the user says otherwise.
Attributes impliedAttributes(EntityRole role, Contents ofBrush, Contents ofSide);

}  // namespace warren::map
