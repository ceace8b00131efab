// What a Parts holds.
//
// A part's triangles are in two trees: the level's, where they were built, and one of its own. A
// part at rest is met in the level's tree, so it costs nothing and gives the same bits as it does
// without any state. One that has moved is masked out there, and found by the broad phase.
#pragma once

#include "runtime/level/level_data.hpp"
#include "runtime/level/pose.hpp"
#include "runtime/parts/broad_phase.hpp"

namespace warren {

struct PartsData {
  enum class Standing : uint8_t { AtRest, Moved, Off };

  struct Entry {
    Pose pose{{}};
    Mat4 placement;
    Bounds bounds;  // where it was last placed, with room for rounding
    Standing standing = Standing::AtRest;
    uint32_t firstSurface = kNone;  // `nextSurfaces` leads on to its others
  };

  explicit PartsData(const LevelData& data);

  void setStanding(uint32_t part, Standing standing);

  const LevelData& level;
  std::vector<Entry> entries;
  std::vector<uint32_t> nextSurfaces;
  std::vector<uint8_t> closedDoors;
  std::vector<uint8_t> everyDoor;  // All are closed in this, so that a leaf which has moved is met.
  std::vector<format::Surface>
      restingSurfaces;  // Those of a part that is not at rest have no layer.
  BvhView restingBvh;   // This is the level's BVH with those surfaces.
  BroadPhase moved;
};

/// The state of a level's parts, or null if `doors` has none or has another level's.
inline const PartsData* partsOf(const LevelData& level, const Doors& doors) {
  return doors.parts && &doors.parts->level == &level ? doors.parts : nullptr;
}

}  // namespace warren
