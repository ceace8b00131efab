// Where sight begins: the cells in which a view's rays enter it.
#pragma once

#include <vector>

#include "common/callback.hpp"
#include "runtime/level/level_data.hpp"
#include "runtime/visibility/view_volume.hpp"

namespace warren {

/// Holds scratch memory.
class EntryFinder {
 public:
  explicit EntryFinder(const LevelData& level)
      : level_(level), pending_(format::kMaxTreeDepth + 1) {}

  /// Passes on each leaf of the tree where rays enter the part of a volume that is in the level's
  /// domain, until `take` returns false. That is at the near plane, at the sides of the domain or,
  /// if they enter through no plane, at the eye. So one rule serves mirrors, portal cameras,
  /// parallel rays and a camera that dips into a wall.
  void find(const ViewVolume& volume, Callback<bool(uint32_t leaf)> take);

 private:
  /// A polygon, as the tree's planes measure it, that lies under one child.
  struct Part {
    static constexpr size_t kMostCorners = 24;

    std::span<const Vec3d> polygon() const { return std::span(corners).first(count); }
    /// Keeps what is in front of the plane, or all of it if that would take too many corners.
    void clip(const Planed& plane);

    uint32_t child;
    size_t count;
    std::array<Vec3d, kMostCorners> corners;
  };

  bool pushDown(double thickness, Callback<bool(uint32_t leaf)> take);

  const LevelData& level_;
  std::vector<Part> pending_;
};

}  // namespace warren
