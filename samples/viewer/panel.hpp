#pragma once

#include "samples/viewer/game.hpp"

namespace viewer {

/// Shows the game's figures, and lets the user change its switches and doors.
void showPanel(Game& game);

}  // namespace viewer
