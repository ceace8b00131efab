#include "samples/viewer/controls.hpp"

#include <imgui.h>

namespace viewer {
namespace {

constexpr float kRadiansPerPixel = 0.003F;

void toggle(bool& on) { on = !on; }

void press(SDL_Scancode key, Game& game) {
  if (key == SDL_SCANCODE_F) toggle(game.player.flies);
  if (key == SDL_SCANCODE_B) toggle(game.switches.followsFromBehind);
  if (key == SDL_SCANCODE_C) toggle(game.switches.coloursCells);
  if (key == SDL_SCANCODE_T) toggle(game.switches.coloursDetail);
  if (key == SDL_SCANCODE_P) toggle(game.switches.showsPortals);
  if (key == SDL_SCANCODE_V) toggle(game.switches.culls);
  if (key == SDL_SCANCODE_H) toggle(game.switches.hidesPanel);
  if (key == SDL_SCANCODE_X) game.toggleFreeze();
  if (key == SDL_SCANCODE_R) game.player = Player::spawn(game.level);
  if (key == SDL_SCANCODE_E && game.pointedAt) game.use(game.pointedAt->part);
}

}  // namespace

bool handleEvent(const SDL_Event& event, Game& game) {
  const bool isButton = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
  if (isButton && event.button.button == SDL_BUTTON_RIGHT)
    SDL_SetRelativeMouseMode(event.button.state == SDL_PRESSED ? SDL_TRUE : SDL_FALSE);
  if (event.type == SDL_MOUSEMOTION && SDL_GetRelativeMouseMode() == SDL_TRUE)
    game.player.camera.turn(-kRadiansPerPixel * float(event.motion.xrel),
                            -kRadiansPerPixel * float(event.motion.yrel));
  if (event.type != SDL_KEYDOWN) return event.type != SDL_QUIT;
  if (event.key.repeat == 0) press(event.key.keysym.scancode, game);
  return event.key.keysym.scancode != SDL_SCANCODE_ESCAPE;
}

Wish wishOfHeldKeys() {
  const Uint8* held = SDL_GetKeyboardState(nullptr);
  return {.ahead = float(held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S]),
          .right = float(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A]),
          .up = float(held[SDL_SCANCODE_SPACE] - held[SDL_SCANCODE_Q]),
          .hurry = (SDL_GetModState() & KMOD_SHIFT) != 0};
}

void followMouse(Game& game) {
  const ImGuiIO& io = ImGui::GetIO();
  if (SDL_GetRelativeMouseMode() == SDL_TRUE || !ImGui::IsMousePosValid() || io.WantCaptureMouse)
    return game.point(0, 0);
  game.point(2 * io.MousePos.x / io.DisplaySize.x - 1, 1 - 2 * io.MousePos.y / io.DisplaySize.y);
}

}  // namespace viewer
