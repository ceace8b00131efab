// The shortest ways from a listener to the waypoints.
#pragma once

#include "runtime/sound/sound_graph.hpp"

namespace warren {

/// Every vector has room for the worst case from the start, so that no search allocates.
class Search {
 public:
  /// How the shortest way reaches a waypoint.
  struct LastLeg {
    uint32_t previous = kNone;  // kNone if it comes straight from the listener
    uint32_t leg = kNone;
  };

  explicit Search(const SoundGraph& graph);

  /// Forgets all ways. None will be found that is longer than `range`.
  void reset(float range);
  /// Keeps a way to a waypoint if it is the shortest yet.
  void offer(uint32_t waypoint, float distance, LastLeg lastLeg);
  /// Follows the legs on from the waypoints that were offered.
  void spread();

  /// The length of the shortest way to a waypoint, or more than the range if there is none.
  float distanceTo(uint32_t waypoint) const { return distances_[waypoint]; }
  /// The least distance to any waypoint of a cell.
  float nearestIn(uint32_t cell) const { return nearestInCells_[cell]; }
  LastLeg lastLegTo(uint32_t waypoint) const { return lastLegs_[waypoint]; }

 private:
  std::span<const uint32_t> takeBand();
  void leave(uint32_t waypoint);

  const SoundGraph& graph_;
  std::vector<float> distances_;
  std::vector<LastLeg> lastLegs_;
  std::vector<float> nearestInCells_;
  // The waypoints whose legs have not been followed since their distances fell.
  std::vector<uint32_t> open_;
  size_t openCount_ = 0;
  std::vector<uint32_t> isOpen_;
  std::vector<uint32_t> band_;
};

}  // namespace warren
