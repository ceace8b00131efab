#pragma once

#include <SDL.h>

#include <optional>
#include <string>

namespace viewer {

/// A window with OpenGL 3.3 and Dear ImGui. Failures throw a std::runtime_error.
class Window {
 public:
  Window(const std::string& title, int width, int height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// The next event, which Dear ImGui has seen too.
  static std::optional<SDL_Event> poll();

  /// Returns the width over the height.
  float beginFrame();
  /// Draws the panel over the frame.
  static void endFrame();
  void show();
  /// Call it in place of show().
  void savePng(const std::string& path) const;

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
  int width_ = 0, height_ = 0;  // in pixels
};

}  // namespace viewer
