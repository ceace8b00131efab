// The compiler's settings. Every default suits a level built for people, in metres.
#pragma once

#include <cstdint>
#include <vector>

#include "warren/geometry/vector.hpp"
#include "warren/surface.hpp"

namespace warren {

enum class VisibilityMode {
  Full,  ///< The tightest sets.
  Fast,  ///< Fewer cells and looser sets, in a fraction of the time.
  None,  ///< Every cell lists everything.
};

/// The values that a setting may take, both ends included.
template <class T>
struct Range {
  T least, most;

  constexpr bool contains(T value) const { return least <= value && value <= most; }
};

struct CompileSettings {
  static constexpr Range<double> kGapRange{1e-4, 1};
  static constexpr Range<uint32_t> kCellBudgetRange{0, 16384};
  static constexpr Range<double> kEffortRange{0.001, 1000};
  static constexpr Range<uint32_t> kThreadRange{0, 1024};

  /// Points in playable space, in the scene's coordinates. Optional.
  std::vector<Vec3d> seeds{};

  /// Cracks narrower than this many metres are closed, and those twice as wide stay open. Too
  /// small, and sloppy seams leak; too large, and real slits close and hide what is behind them.
  double gap = 0.002;

  /// About how many cells to make, or 0 to choose from the scene. More cells see less, and cost
  /// time and file size.
  uint32_t cellBudget = 0;

  VisibilityMode visibility = VisibilityMode::Full;

  /// Scales the precision of the visibility search and the work that it may do. Less is faster and
  /// looser, and never wrong.
  double visibilityEffort = 1;

  /// Lists every triangle from both sides, for a renderer that culls no back faces.
  bool twoSided = false;

  /// Subtracted from every coordinate before it is rounded to float, and kept in the level. Set it
  /// near the middle of a scene that lies far from its own origin.
  Vec3d origin{};

  /// 0 uses every core. The output does not depend on it.
  uint32_t threads = 0;

  /// Keeps furniture, foliage and the like out of the tree. Without it, every triangle of a kind
  /// that seals is taken for a wall, which is far slower on a furnished level.
  bool autoDetail = true;

  /// Leaves out of the level what the game has no use for. A game that draws its own meshes needs
  /// only `LevelContents::Visibility | LevelContents::Collision`.
  LevelContents contents = LevelContents::All;
};

}  // namespace warren
