// How the listener or a source is joined to the air.
#pragma once

#include "runtime/sound/sound_graph.hpp"

namespace warren {

/// Where a sound leaves or enters the air. It may lie on a surface, or as deep in it as rounding
/// puts a hit.
struct Mouth {
  /// The point where a leg to `other` is clear of the surface that the mouth may lie in.
  Vec3 towards(Vec3 other) const {
    return pointAlong(position, other, tolerance / std::max(distance(position, other), tolerance));
  }

  Vec3 position;
  float tolerance;
  float depth;  // how many metres it is from the end that it stands for
  Vec3 anchor;  // a point that it sees, in a chamber
  uint32_t chamber;
};

/// An end in the air is its own mouth. One in something solid has a mouth on each side that is
/// about the nearest, so a machine hums all round, and a wall only on the side that the end is in.
class PathEnd {
 public:
  static constexpr uint32_t kMostMouths = 14;

  PathEnd() = default;
  PathEnd(const SoundGraph& graph, Vec3 point);

  std::span<const Mouth> mouths() const { return std::span(mouths_).first(count_); }

 private:
  std::array<Mouth, kMostMouths> mouths_;
  size_t count_ = 0;
};

}  // namespace warren
