// What a sound meets: the opaque structure, which stops it, and doors.
#pragma once

#include <vector>

#include "runtime/level/level_data.hpp"
#include "runtime/sound/blockers.hpp"

namespace warren {

class Walls {
 public:
  struct DoorCrossing {
    float t;
    uint32_t door;
    float share;  // of the passage through it: a half for just entering or leaving a thick one
    bool meetsFront;
  };

  /// What some crossings cost, given the cost of passing each door.
  static float costOf(std::span<const DoorCrossing> crossings, std::span<const float> doorCosts) {
    float cost = 0;
    for (const DoorCrossing& crossing : crossings)
      cost += doorCosts[crossing.door] * crossing.share;
    return cost;
  }

  explicit Walls(const LevelData& level);

  /// Calls `visit(corners)` for each triangle that stops sound, until it returns false.
  void forEach(Callback<bool(const std::array<Vec3, 3>&)> visit) const;

  std::optional<RayHit> firstHit(Vec3 from, Vec3 to) const;

  /// Whether no wall lies on the segment. If none does, doorsPassed() are those that do.
  bool isClear(Vec3 from, Vec3 to);
  /// Each once, from the segment's start on.
  std::span<const DoorCrossing> doorsPassed() const { return doorsPassed_; }

 private:
  bool isDetail(uint32_t triangle) const;
  void passDoor(const RayHit& hit);
  void passLooseDoors(Vec3 from, Vec3 to);

  const LevelData& level_;
  std::vector<format::Surface> surfaces_;  // Their layers say what each surface is to sound.
  BvhView bvh_;                            // This is the level's BVH with those surfaces.
  std::vector<uint32_t> doorOfObject_;
  std::vector<bool> isThick_;  // by door
  std::vector<DoorCrossing> doorsPassed_;
  Blockers blockers_;
};

}  // namespace warren
