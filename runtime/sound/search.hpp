// The shortest ways from a listener to the waypoints.
#pragma once

#include "runtime/sound/path_end.hpp"

namespace warren {

/// Every vector has room for the worst case from the start, so that no search allocates. A search
/// touches only what it reaches.
class Search {
 public:
  /// How the shortest way reaches a waypoint.
  struct LastLeg {
    uint32_t previous = kNone;  // a waypoint, or kFromMouth with one of the listener's mouths
    uint32_t course = kNone;    // as in a leg, or kByTrail
  };
  static constexpr uint32_t kFromMouth = 1U << 31;
  static constexpr uint32_t kByTrail = kNone - 1;

  Search(const SoundGraph& graph, LegTracer& tracer);

  /// Finds the ways from an end that may be within `range` once they are taut, in place of the last
  /// ones.
  void run(const PathEnd& listener, float range);

  std::span<const Mouth> mouths() const { return listener_.mouths(); }
  /// The length of the shortest way to a waypoint, or kNoWay.
  float distanceTo(uint32_t waypoint) const { return distances_[waypoint]; }
  /// The least distance to any waypoint of a district.
  float nearestIn(uint32_t district) const { return nearestInDistricts_[district]; }
  LastLeg lastLegTo(uint32_t waypoint) const { return lastLegs_[waypoint]; }

  /// The points between a mouth and its hub, which last until the next call.
  std::span<const Vec3> trailOf(const Mouth& mouth);
  /// The cost of going from a mouth to its hub by those points.
  float costOfTrail(const Mouth& mouth);

 private:
  void start(uint32_t mouth);
  void offer(uint32_t waypoint, float distance, LastLeg lastLeg);
  std::span<const uint32_t> takeBand();
  void leave(uint32_t waypoint);
  void bypass(uint32_t hub, uint32_t end);

  const SoundGraph& graph_;
  LegTracer& tracer_;
  PathEnd listener_;
  float range_ = 0, rangeOfHubs_ = 0;
  std::vector<float> distances_;
  std::vector<LastLeg> lastLegs_;
  std::vector<float> nearestInDistricts_;
  std::vector<uint32_t> reached_;
  // The waypoints whose legs have not been followed since their distances fell.
  std::vector<uint32_t> open_;
  size_t openCount_ = 0;
  std::vector<uint32_t> isOpen_;
  std::vector<uint32_t> band_;
  std::vector<Vec3> trail_;
};

}  // namespace warren
