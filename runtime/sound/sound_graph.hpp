// The waypoints, and the straight legs between those that see each other.
#pragma once

#include "runtime/sound/waypoints.hpp"
#include "runtime/visibility/pvs.hpp"

namespace warren {

class SoundGraph {
 public:
  struct Leg {
    uint32_t end;
    float length;
    format::Slice doors;
  };

  SoundGraph(const LevelData& level, Walls& walls);

  uint32_t size() const { return uint32_t(waypoints_.size()); }
  size_t legCount() const { return legs_.size(); }
  const Waypoint& operator[](uint32_t index) const { return waypoints_[index]; }

  std::span<const Leg> legsFrom(uint32_t index) const {
    return {legs_.data() + firstLegs_[index], legs_.data() + firstLegs_[index + 1]};
  }
  /// From its start on.
  std::span<const uint32_t> doorsOn(const Leg& leg) const {
    return format::slice(std::span(doors_), leg.doors);
  }

  /// Calls `visit(index, distance)` for each waypoint from `first` on that a taut way from a point
  /// in a cell may lead straight to. From kNone, no cell is ruled out.
  template <class Visitor>
  void forEachAround(Vec3 point, uint32_t cell, uint32_t first, Visitor visit) const {
    for (const uint32_t other : peopledCells_) {
      if (!isInPvs(level_, cell, other)) continue;
      for (uint32_t index = std::max(first, firstInCells_[other]); index < firstInCells_[other + 1];
           ++index) {
        const Vec3 way = waypoints_[index].position - point;
        if (const float away = length(way); waypoints_[index].isSkirtedBy(way, away))
          visit(index, away);
      }
    }
  }

 private:
  const LevelData& level_;
  std::vector<Waypoint> waypoints_;
  std::vector<uint32_t> firstInCells_;  // and one more
  std::vector<uint32_t> peopledCells_;  // those that have a waypoint
  std::vector<Leg> legs_;
  std::vector<uint32_t> firstLegs_;  // by waypoint, and one more
  std::vector<uint32_t> doors_;
};

}  // namespace warren
