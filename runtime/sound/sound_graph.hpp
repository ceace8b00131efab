// The waypoints, and the straight legs between those that see each other.
#pragma once

#include "runtime/sound/waypoints.hpp"
#include "runtime/visibility/pvs.hpp"

namespace warren {

class SoundGraph {
 public:
  struct Leg {
    uint32_t end;
    float cost;  // its length, and the cost of its doors
  };

  /// The waypoints of one cell.
  struct CellWaypoints {
    /// The distance from a point to the box round the waypoints.
    float distanceTo(Vec3 point) const {
      const Float4 at{point.x, point.y, point.z, 0};
      const Float4 out = max(max(least - at, at - most), 0);
      const Float4 squares = out * out;
      return sqrt(squares + squares.pick<1>() + squares.pick<2>()).first();
    }

    Float4 least = Bounds::kFar, most = -Bounds::kFar;
    uint32_t first = 0, end = 0;
  };

  SoundGraph(const LevelData& level, Walls& walls);

  uint32_t size() const { return uint32_t(waypoints_.size()); }
  size_t cellCount() const { return byCell_.size(); }
  const Waypoint& operator[](uint32_t index) const { return waypoints_[index]; }
  const CellWaypoints& waypointsOf(uint32_t cell) const { return byCell_[cell]; }

  std::span<const Leg> legs() const { return legs_; }
  format::Slice legsFrom(uint32_t index) const { return legSlices_[index]; }
  /// The doors that a leg passes, from its start on.
  std::span<const Walls::DoorCrossing> doorsOn(uint32_t leg) const;

  /// Adds the cost of its doors to the length of each leg. Until this is called, doors cost
  /// nothing.
  void chargeForDoors(std::span<const float> doorCosts);

  /// Calls `visit(index, distance)` for each waypoint from `first` on that a taut way from a point
  /// in a cell may lead straight to.
  template <class Visitor>
  void forEachAround(Vec3 point, uint32_t cell, uint32_t first, Visitor visit) const {
    forEachInPvs(level_, cell, [&](uint32_t other) {
      for (uint32_t index = std::max(first, byCell_[other].first); index < byCell_[other].end;
           ++index) {
        const Vec3 way = waypoints_[index].position - point;
        if (const float away = length(way); waypoints_[index].isSkirtedBy(way, away))
          visit(index, away);
      }
    });
  }

 private:
  struct FoundLeg {
    uint32_t end;
    float length;
    format::Slice doors;
  };

  std::vector<std::vector<FoundLeg>> findLegs(Walls& walls, float pitch);

  const LevelData& level_;
  std::vector<Waypoint> waypoints_;
  std::vector<CellWaypoints> byCell_;
  std::vector<Leg> legs_;
  std::vector<format::Slice> legSlices_;  // by waypoint
  // Few legs pass a door, so what only those need is kept apart, in the order of the legs.
  std::vector<std::pair<uint32_t, FoundLeg>> legsWithDoors_;
  std::vector<Walls::DoorCrossing> doors_;
};

}  // namespace warren
