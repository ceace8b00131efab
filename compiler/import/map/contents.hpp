// What mappers mean by their classnames, textures and flags.
#pragma once

#include "compiler/import/map/entity.hpp"

namespace warren::map {

/// What an entity's brushes are, by its classname.
enum class Body {
  World,        ///< They never move.
  Illusionary,  ///< They are only drawn.
  Trigger,
  Movable,  ///< They may move or vanish in play.
};

Body bodyOf(const Entity& entity);

/// Of a side, by its texture in lower case and by the flags that Quake 2 gives it.
Contents contentsOf(std::string_view texture, uint32_t contentFlags, uint32_t surfaceFlags);

/// As in Quake, the first side that is not skipped decides. But one hint is enough.
Contents contentsOf(const Brush& brush, Body body);

/// What a face is, unless the user says otherwise.
Attributes impliedAttributes(Body body, Contents ofBrush, Contents ofSide);

}  // namespace warren::map
