#pragma once

#include "samples/viewer/camera.hpp"

namespace viewer {

/// What the keys ask for. Each amount runs from -1 to 1.
struct Wish {
  float ahead = 0, right = 0;
  float up = 0;  ///< On foot, it is a jump.
  bool hurry = false;
};

/// warren's mover keeps no state, so the position and the speed of falling are the game's.
struct Player {
  /// On the first spawn marker, looking along its -Z. Without one that has room to stand,
  /// on the floor of a large cell.
  static Player spawn(const warren::Level& level);

  void move(const warren::Level& level, warren::Doors doors, const Wish& wish, float seconds);
  warren::Bounds bounds() const;

  Camera camera;
  bool flies = false;
  bool isOnGround = false;
  float rise = 0;  ///< In metres a second.
};

}  // namespace viewer
