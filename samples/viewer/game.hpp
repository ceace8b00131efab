// The state of the walk-through, and the queries that it makes each frame.
#pragma once

#include <vector>

#include "samples/viewer/machinery.hpp"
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

  /// Goes on where a game in an earlier compile of the level left off.
  void resume(const Game& earlier);

  void move(const Wish& wish, float seconds);
  /// Moves a part, and the player if it is on that or in its way. A part that would crush the
  /// player stays where it was, and gives false.
  bool movePart(uint32_t part, const warren::Mat4& placement);
  /// Puts every part where its state says, at once and whatever is in the way.
  void placeParts();
  void openDoors();
  /// Opens or shuts a door, or sets off a machine.
  void use(uint32_t part);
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
  Machinery machinery;
  float clock = 0;  ///< In seconds.
  Player player;
  uint32_t lastEntered = warren::kNone;  ///< A volume.
  Switches switches;
  std::optional<Camera> frozen;  ///< Culls in place of the camera.

  warren::VisibleSet visible;
  std::optional<warren::RayHit> pointedAt;
  QueryTimes times;

 private:
  void runMachinery(float seconds);
  void enter(uint32_t volume);
};

}  // namespace viewer
