// Putting a prefab, a model or an entity's own shapes in their place, in the map's units and axes.
#pragma once

#include "compiler/import/map/entity.hpp"

namespace warren::map {

/// The keys that turn and stretch something, each of which gives way to the one before it.
struct PlacementKeys {
  const char* angles;  ///< It holds the pitch downwards, the yaw and the roll, in degrees.
  const char* yaw;
  const char* scales;  ///< It holds one for each axis.
  const char* scale;
};

/// Stretches, turns and then moves to the entity's `origin`. Warns of a key that it cannot read.
Mat4d placementOf(const Entity& entity, const PlacementKeys& keys,
                  std::vector<Diagnostic>& diagnostics);

/// Moves an entity's brushes and patches, whose textures go with them. The placement's axes must be
/// at right angles.
void transformShapes(Entity& entity, const Mat4d& placement);

}  // namespace warren::map
