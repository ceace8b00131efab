// The state of the walk-through, and the queries that it makes each frame.
#pragma once

#include <vector>

#include "samples/viewer/lift.hpp"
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
  Game(const warren::Level& opened, std::vector<Lift> itsLifts);

  void move(const Wish& wish, float seconds);
  /// Fills `visible`.
  void cull();
  /// Fills `pointedAt` and `doorPointedAt`, for a place in the view.
  void point(float x, float y);

  /// The player's own, or one behind the player, which passes through walls.
  Camera camera() const;
  void toggleFreeze();
  uint32_t trianglesListed() const;
  /// A distance from the player that takes in the whole level, in metres.
  float reach() const;

  const warren::Level& level;
  std::vector<Lift> lifts;
  float clock = 0;  ///< In seconds.
  Player player;
  uint32_t lastEntered = warren::kNone;  ///< A volume.
  Switches switches;
  std::vector<uint8_t> closedDoors;
  std::optional<Camera> frozen;  ///< Culls in place of the camera.

  warren::VisibleSet visible;
  std::optional<warren::RayHit> pointedAt;
  uint32_t doorPointedAt = warren::kNone;  ///< Open or closed.
  QueryTimes times;
};

}  // namespace viewer
