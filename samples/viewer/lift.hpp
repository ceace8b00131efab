// A moving part: a small level of its own, placed anew each frame.
#pragma once

#include <filesystem>
#include <vector>

#include "warren/warren.hpp"

namespace viewer {

class Lift {
 public:
  /// One for each marker whose property `level` names a level in `folder`. It goes up and down by
  /// the marker's `rise`, in metres.
  static std::vector<Lift> findAll(const warren::Level& level, const std::filesystem::path& folder);

  warren::Mat4 placementAt(float seconds) const;
  warren::Bounds boundsAt(float seconds) const;
  const warren::Level& deck() const { return deck_; }

 private:
  Lift(warren::Level deck, warren::Vec3 bottom, float rise)
      : deck_(std::move(deck)), bottom_(bottom), rise_(rise) {}

  warren::Level deck_;
  warren::Vec3 bottom_;
  float rise_;
};

}  // namespace viewer
