// What the faces of a brush or a patch are, from the traits of its sides and the role of its
// entity.
#pragma once

#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/textures.hpp"

namespace warren::map {

Contents contentsOf(Traits traits);

/// Sets the traits and the contents of each of the entity's sides and patches.
void finishShapes(Entity& entity, const Game& game, Textures& textures);

/// How much of what is behind the entity its keys let it cover, from 0 to 1.
double opacityOf(const Entity& entity, const Game& game);

/// All the traits that any side of the brush has.
Traits traitsOf(const Brush& brush);

/// A brush's contents. As in Quake, the first side that is not skipped decides, but one hint
/// anywhere makes the whole brush a guide.
Contents contentsOf(const Brush& brush, EntityRole role, const Game& game);

/// What a brush's face is, unless the user says otherwise.
Attributes impliedAttributes(EntityRole role, Contents ofBrush, Contents ofSide);

/// The same for a patch or a model. It encloses nothing, so it hides nothing.
Attributes impliedAttributesOfSheet(EntityRole role, Traits traits);

}  // namespace warren::map
