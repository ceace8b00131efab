// The state of the walk-through, and the queries that it makes each frame.
#pragma once

#include <vector>

#include "samples/viewer/moving_parts.hpp"
#include "samples/viewer/player.hpp"

namespace viewer {

struct Switches {
  bool culls = true;
  bool coloursCells = false;
  bool coloursDetail = false;
  bool showsPortals = false;
  bool hidesPanel = false;
  bool followsFromBehind = false;
  int drawCost = 0;
};

/// In microseconds, averaged over recent frames.
struct QueryTimes {
  double move = 0, cull = 0, ray = 0;
};

struct Game {
  explicit Game(const warren::Level& opened);

  void move(const Wish& wish, float seconds);
  /// Moves a part, and the player if it is on that or in its way.
  void movePart(uint32_t part, const warren::Mat4& placement);
  /// Fills `visible`.
  void cull();
  /// Fills `pointedAt`, for a place in the view.
  void point(float x, float y);

  /// The player's own, or one behind the player, which passes through walls.
  Camera camera() const;
  void toggleFreeze();
  uint32_t trianglesListed() const;
  /// A distance from the player that takes in the whole level, in metres.
  float reach() const;

  const warren::Level& level;
  warren::Parts parts;
  std::vector<Lift> lifts;
  std::vector<Door> doors;
  float clock = 0;  ///< In seconds.
  Player player;
  uint32_t lastEntered = warren::kNone;  ///< A volume.
  Switches switches;
  std::optional<Camera> frozen;  ///< Culls in place of the camera.

  warren::VisibleSet visible;
  std::optional<warren::RayHit> pointedAt;
  QueryTimes times;
};

}  // namespace viewer
