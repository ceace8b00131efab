// One way from a source to the listener, as a string that can be pulled taut.
#pragma once

#include "runtime/sound/path_end.hpp"

namespace warren {

class Way {
 public:
  /// It has room for `mostBends` from the start, so that no query allocates.
  Way(const SoundGraph& graph, LegTracer& tracer, size_t mostBends);

  /// Starts anew from the source. Each bend that is added must see the point before it.
  void start(const Mouth& source);
  void addBend(Vec3 position, uint32_t waypoint = kNone);
  /// Ends at the listener, and pulls the way taut.
  void finish(const Mouth& listener);

  /// The length in metres, with the cost of the doors.
  float cost() const;
  /// The points next to each end. Where there is no bend, each is the other end.
  Vec3 firstBend() const { return bends_[isTurned_ ? bends_.size() - 2 : 1].position; }
  Vec3 lastBend() const { return bends_[isTurned_ ? 1 : bends_.size() - 2].position; }
  /// The doors on the way, each once and from the listener on.
  std::span<const uint32_t> doors();

 private:
  struct Bend {
    Vec3 position;
    Vec3 goal;          // where it would lie if nothing but its rail held it
    uint32_t waypoint;  // whose rail it is on, or kNone
    float doorCost;     // of the leg that leads to it
  };

  float extraCostOf(size_t first, Vec3 from, size_t last, Vec3 to);
  void dropBends();
  void slideBends();
  bool easeBend(size_t index);
  Vec3 bestPlace(const Bend& bend, Vec3 before, Vec3 after) const;

  const SoundGraph& graph_;
  LegTracer& tracer_;
  Mouth first_{}, last_{};
  bool isTurned_ = false;    // The first end is the listener, and not the source.
  std::vector<Bend> bends_;  // The two ends are the first and the last.
  std::vector<uint32_t> doors_;
};

}  // namespace warren
