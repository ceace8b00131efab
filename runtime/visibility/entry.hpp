// Where sight begins: the cells in which a view's rays enter it.
#pragma once

#include <vector>

#include "common/callback.hpp"
#include "runtime/level/level_data.hpp"
#include "runtime/visibility/view_volume.hpp"

namespace warren {

class EntryFinder {
 public:
  explicit EntryFinder(const LevelData& level)
      : level_(level), pending_(format::kMaxTreeDepth + 1) {}

  /// Whether `accept` holds for each leaf of the tree where rays enter the part of a volume that is
  /// in the level's domain. It stops at the first that fails. Rays enter at the near plane, at the
  /// sides of the domain or, if through no plane, at the eye. So one rule serves mirrors, portal
  /// cameras, parallel rays and a camera that dips into a wall.
  bool allEntryLeaves(const ViewVolume& volume, Callback<bool(uint32_t leaf)> accept);
  /// The box round the places where rays entered, as far as the last call got.
  const Bounds& entrance() const { return entrance_; }

 private:
  /// The part of an entrance that lies under one child of the tree, in the tree's coordinates.
  struct EntrancePart {
    static constexpr size_t kMostCorners = 24;

    std::span<const Vec3d> polygon() const { return std::span(corners).first(count); }
    /// Keeps what is in front of the plane, or all of it if that would take too many corners.
    void clip(const Planed& plane);

    uint32_t child;
    size_t count;
    std::array<Vec3d, kMostCorners> corners;
  };

  bool allLeavesUnder(double thickness, Callback<bool(uint32_t leaf)> accept);

  const LevelData& level_;
  Bounds entrance_;
  std::vector<EntrancePart> pending_;  // a stack
};

}  // namespace warren
