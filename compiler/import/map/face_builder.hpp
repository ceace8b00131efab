// Making nodes of a map's entities, and faces of their brushes, patches and models.
#pragma once

#include "compiler/import/map/faces.hpp"
#include "compiler/import/map/textures.hpp"

namespace warren::map {

/// A map's patches and models may make this many triangles in all.
inline constexpr uint64_t kMaxSheetTriangles = 2'000'000;

/// The entities' shapes must be in their places, with their traits set. The rules are needed here,
/// since only what stays a wall may bury other faces. Throws an InputError.
MapFaces buildFaces(std::span<const Entity> entities, const Game& game, const Shaders& shaders,
                    GameFiles& files, const ImportSettings& settings);

}  // namespace warren::map
