// What a sound meets: the opaque structure, which stops it, and doors.
#pragma once

#include <vector>

#include "runtime/level/level_data.hpp"
#include "runtime/sound/blockers.hpp"
#include "runtime/sound/panels.hpp"

namespace warren {

/// The cost of a way that sound cannot take.
inline constexpr float kNoWay = std::numeric_limits<float>::infinity();

class Walls {
 public:
  explicit Walls(const LevelData& level);
  Walls(const Walls&) = delete;
  Walls& operator=(const Walls&) = delete;

  /// Lists the walls and the doors.
  std::vector<Panel> panels() const;
  /// The first wall on a segment. Doors do not count.
  std::optional<RayHit> firstHit(Vec3 from, Vec3 to) const;

 private:
  friend class LegTracer;

  bool isDetail(uint32_t triangle) const;

  const LevelData& level_;
  std::vector<format::Surface> surfaces_;  // Their layers say what each surface is to sound.
  BvhView bvh_;                            // This is the level's BVH with those surfaces.
  std::vector<uint32_t> doorOfObject_;
  std::vector<bool> isThick_;  // by door
};

struct DoorCrossing {
  float t;
  uint32_t door;
  float share;  // of the passage through it: a half for just entering or leaving a thick one
  bool meetsFront;
};

/// What some crossings cost, given the cost of passing each door.
inline float costOf(std::span<const DoorCrossing> crossings, std::span<const float> doorCosts) {
  float cost = 0;
  for (const DoorCrossing& crossing : crossings) cost += doorCosts[crossing.door] * crossing.share;
  return cost;
}

/// Tests straight legs against the walls. Each thread needs its own.
class LegTracer {
 public:
  explicit LegTracer(const Walls& walls);

  /// Whether no wall lies on the segment. If none does, doorsPassed() are those that do.
  bool isClear(Vec3 from, Vec3 to);
  /// Each once, from the segment's start on.
  std::span<const DoorCrossing> doorsPassed() const { return doorsPassed_; }

  /// What a leg adds to its length: nothing, the cost of shut doors, or kNoWay for a wall.
  float extraCostBetween(Vec3 from, Vec3 to) {
    return isClear(from, to) ? costOf(doorsPassed_, doorCosts) : kNoWay;
  }

  /// What it costs to pass each door, in metres.
  std::vector<float> doorCosts;

 private:
  void passDoor(const RayHit& hit);
  void passLooseDoors(Vec3 from, Vec3 to);

  const Walls& walls_;
  std::vector<DoorCrossing> doorsPassed_;
  Blockers blockers_;
};

}  // namespace warren
