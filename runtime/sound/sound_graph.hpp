// The waypoints and hubs, and the legs between them. It is what a SoundSurvey holds.
#pragma once

#include "common/bits.hpp"
#include "runtime/sound/waypoints.hpp"

namespace warren {

class SoundGraph {
 public:
  struct Leg {
    uint32_t end;
    float length;
    uint32_t course;  // This is kNone if it is straight and passes no door.
  };

  struct District {
    uint32_t hub = 0, end = 0;  // Its other waypoints follow its hub.
    Bounds bounds;              // This holds them all.
    /// The districts whose waypoints are tried from this one, which is itself the first.
    std::vector<uint32_t> neighbourhood;
  };

  explicit SoundGraph(const LevelData& level) : SoundGraph(level, Walls(level).panels()) {}

  uint32_t size() const { return uint32_t(waypoints_.size()); }
  const Waypoint& operator[](uint32_t index) const { return waypoints_[index]; }
  const District& district(uint32_t index) const { return byDistrict_[index]; }
  bool isHub(uint32_t index) const { return byDistrict_[waypoints_[index].district].hub == index; }

  std::span<const Leg> legsFrom(uint32_t index) const { return legs_[index]; }
  std::span<const DoorCrossing> doorsOn(uint32_t course) const {
    return format::slice(std::span(doors_), courses_[course].doors);
  }
  /// The points at which a leg bends, from its start on.
  std::span<const Vec3> bendsOn(uint32_t course) const {
    return format::slice(std::span(bends_), courses_[course].bends);
  }
  /// No way through the graph has more bends than this, unless it goes in a circle.
  size_t mostBends() const { return size() + bends_.size() / 2; }

  /// Calls `visit(index)` for each waypoint from `first` on that a taut way from another
  /// may lead straight to, within `reach` metres.
  template <class Visitor>
  void forEachAround(const Waypoint& from, uint32_t first, float reach, Visitor visit) const {
    for (const uint32_t other : byDistrict_[from.district].neighbourhood) {
      const District& near = byDistrict_[other];
      if (distanceToBox(from.position, near.bounds) > reach) continue;
      auto isSkirted = [&](uint32_t index) {
        const Vec3 way = waypoints_[index].position - from.position;
        const float away = length(way);
        const bool leaves = from.isSkirtedBy(way, away);
        const bool arrives = waypoints_[index].isSkirtedBy(way, away);
        return leaves & arrives & (away <= reach);
      };
      forEachPassing(std::max(first, near.hub), near.end, isSkirted, visit);
    }
  }

  /// A leg is left out if others join its ends by a way of at most this many metres.
  static float longestStandInFor(float leg) {
    constexpr float kMostDetour = 0.4F, kDetourOfLeg = 0.06F;
    return leg + std::min(kMostDetour, kDetourOfLeg * leg);
  }

  static float distanceToBox(Vec3 point, const Bounds& box) {
    const Vec3 out = absolute(point - box.centre()) - box.size() / 2;
    return length(out + absolute(out)) / 2;
  }

  const Walls walls;
  const Districts districts;

 private:
  struct Course {
    format::Slice doors, bends;
  };

  SoundGraph(const LevelData& level, const std::vector<Panel>& panels);
  void findNeighbourhoods(LegTracer& tracer);
  bool seemsInSight(const District& from, const District& to, LegTracer& tracer) const;
  void joinWaypoints(LegTracer& tracer);
  void joinHubs(LegTracer& tracer);
  void join(uint32_t start, uint32_t end, float length, std::span<const DoorCrossing> doors,
            std::span<const Vec3> bends);

  std::vector<Waypoint> waypoints_;
  std::vector<District> byDistrict_;
  std::vector<std::vector<Leg>> legs_;  // by waypoint
  std::vector<Course> courses_;
  std::vector<DoorCrossing> doors_;
  std::vector<Vec3> bends_;
};

}  // namespace warren
