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

  /// The waypoints of one cell.
  struct Group {
    Bounds bounds;
    uint32_t first = 0, end = 0;
  };

  SoundGraph(const LevelData& level, Walls& walls);

  uint32_t size() const { return uint32_t(waypoints_.size()); }
  size_t legCount() const { return legs_.size(); }
  const Waypoint& operator[](uint32_t index) const { return waypoints_[index]; }
  const Group& groupOf(uint32_t cell) const { return groups_[cell]; }

  std::span<const Leg> legsFrom(uint32_t index) const {
    return format::slice(std::span(legs_), legSlices_[index]);
  }
  /// From its start on.
  std::span<const Walls::DoorCrossing> doorsOn(const Leg& leg) const {
    return format::slice(std::span(doors_), leg.doors);
  }

  /// Calls `visit(index, distance)` for each waypoint from `first` on that a taut way from a point
  /// in a cell may lead straight to.
  template <class Visitor>
  void forEachAround(Vec3 point, uint32_t cell, uint32_t first, Visitor visit) const {
    forEachInPvs(level_, cell, [&](uint32_t other) {
      for (uint32_t index = std::max(first, groups_[other].first); index < groups_[other].end;
           ++index) {
        const Vec3 way = waypoints_[index].position - point;
        if (const float away = length(way); waypoints_[index].isSkirtedBy(way, away))
          visit(index, away);
      }
    });
  }

 private:
  std::vector<std::vector<Leg>> findLegs(Walls& walls, float pitch);

  const LevelData& level_;
  std::vector<Waypoint> waypoints_;
  std::vector<Group> groups_;  // by cell
  std::vector<Leg> legs_;
  std::vector<format::Slice> legSlices_;  // by waypoint
  std::vector<Walls::DoorCrossing> doors_;
};

}  // namespace warren
