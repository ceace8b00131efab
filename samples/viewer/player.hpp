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
  /// On a marker, looking along its -Z, if there is room to stand.
  static std::optional<Player> at(const warren::Level& level, uint32_t marker);

  void move(const warren::Parts& parts, const Wish& wish, float seconds);
  /// Rides, or is pushed by, a part that has moved from a placement to where it is now.
  /// A player who would be crushed stays put, and gives false.
  bool follow(const warren::Parts& parts, uint32_t part, const warren::Mat4& from);

  Vec3 centre() const;
  static warren::Shape shape(const warren::Level& level);
  warren::Bounds bounds(const warren::Level& level) const;

  Camera camera;
  bool flies = false;
  bool isOnGround = false;
  bool swims = false;
  float rise = 0;  ///< In metres a second.
};

}  // namespace viewer
