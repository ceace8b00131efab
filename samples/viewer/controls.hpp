// What the keys and the mouse do.
#pragma once

#include <SDL.h>

#include "samples/viewer/game.hpp"

namespace viewer {

inline constexpr const char* kControls = R"(W A S D      move
Space, Q     jump, rise or swim; sink
Shift        hurry
right drag   look round
E            use a door or a lift
R            back to the start)";

/// False if the event asks to quit.
bool handleEvent(const SDL_Event& event, Game& game);

Wish wishOfHeldKeys();

/// Points at what is under the mouse or, while looking round, in the middle of the view.
void followMouse(Game& game);

}  // namespace viewer
