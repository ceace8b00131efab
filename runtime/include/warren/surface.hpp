// What a triangle is for, and the state that a game keeps for doors.
#pragma once

#include <cstdint>
#include <span>

namespace warren {

/// Stands for "no cell", "no door" and so on.
inline constexpr uint32_t kNone = 0xffffffff;

enum class SurfaceKind : uint32_t {
  Solid,       ///< Drawn, collides, seals and blocks sight.
  Sky,         ///< As solid, but on a collision layer of its own.
  SeeThrough,  ///< Drawn from both sides, collides and seals, but hides nothing.
  Clip,        ///< Collides and seals, but is not drawn and hides nothing.
  Decoration,  ///< Drawn from both sides, and nothing else.
  Door,        ///< A part that shuts a doorway. It begins open, and is then not there.
  Ignored,     ///< Keeps its number, and nothing else.
  Detail,      ///< Drawn and collides, but neither seals nor hides.
  Volume,      ///< An object's triangles of this kind enclose a named region, and do nothing else.
  Part,        ///< As detail, but the game may move it or switch it off.
  Occluder,    ///< As solid, but not drawn.
};

/// What a level holds, as a set that `|` joins. A query for something that it lacks gets a safe
/// answer. Markers, volumes and properties are always there.
enum class LevelContents : uint32_t {
  /// Cells, portals and what culls objects. Without it no point has a cell, and every object may be
  /// visible.
  Visibility = 1,
  /// What rays, sweeps and the mover need. Without it nothing collides, and a point inside a prop
  /// has a cell.
  Collision = 2,
  /// Both of those, and the draw mesh. Without that, triangles have no corners and are in no
  /// DrawRange, and no sound is heard.
  All = 7,
};

constexpr LevelContents operator|(LevelContents a, LevelContents b) {
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): a set need not have a name.
  return LevelContents(uint32_t(a) | uint32_t(b));
}

/// Whether `contents` has all of `wanted`.
constexpr bool hasContents(LevelContents contents, LevelContents wanted) {
  return (contents | wanted) == contents;
}

/// Collision layers are the bits of a mask. These two are the defaults; the rest are the game's.
inline constexpr uint32_t kDefaultLayer = 1U << 0;
inline constexpr uint32_t kSkyLayer = 1U << 31;
inline constexpr uint32_t kAllLayers = 0xffffffff;

struct PartsData;

/// Which doors are closed: a view of the game's own array, with a nonzero byte at the index of each
/// closed door. Doors past its end are open, so by default all are.
///
/// A Parts converts to one, which also says where each part stands.
struct Doors {
  std::span<const uint8_t> closed;
  const PartsData* parts = nullptr;  ///< Only a Parts sets this.

  constexpr bool isClosed(uint32_t door) const { return door < closed.size() && closed[door] != 0; }
};

}  // namespace warren
