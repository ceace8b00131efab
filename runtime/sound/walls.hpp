// What a sound meets: the opaque structure, which stops it, and doors.
#pragma once

#include <vector>

#include "runtime/shared/kernels.hpp"

namespace warren {

class Walls {
 public:
  struct DoorCrossing {
    float t;
    uint32_t door;
    float share;  // of the passage through it: a half for just entering or leaving a thick one
    bool meetsFront;
  };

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

  std::vector<format::Surface> surfaces_;  // the level's, on layers that say what they are to sound
  LevelData level_;                        // with those
  std::vector<uint32_t> doorOfObject_;
  std::vector<bool> isThick_;  // by door
  std::vector<DoorCrossing> doorsPassed_;
  // The walls that stopped the latest rays. Rays come in fans, so those are likely to stop the
  // next.
  std::array<std::array<Vec3, 3>, 4> blockers_{};
  size_t blockerCount_ = 0;
};

}  // namespace warren
