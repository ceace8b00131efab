#include "samples/viewer/window.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>
#include <imgui.h>
#include <stb_image_write.h>

#include <stdexcept>
#include <vector>

// Dear ImGui 1.89.3 renamed this header.
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace viewer {
namespace {

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error(std::string("cannot open a window: ") + SDL_GetError());
}

}  // namespace

Window::Window(const std::string& title, int width, int height) {
  require(SDL_Init(SDL_INIT_VIDEO) == 0);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, 1);
  SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
  window_ = SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                             height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  require(window_ != nullptr);
  context_ = SDL_GL_CreateContext(window_);
  require(context_ != nullptr);
  SDL_GL_SetSwapInterval(1);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window_, context_);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

std::optional<SDL_Event> Window::poll() {
  SDL_Event event;
  if (SDL_PollEvent(&event) == 0) return {};
  ImGui_ImplSDL2_ProcessEvent(&event);
  return event;
}

float Window::beginFrame() {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGui::NewFrame();
  SDL_GL_GetDrawableSize(window_, &width_, &height_);
  glViewport(0, 0, width_, height_);
  return float(width_) / float(height_);
}

void Window::endFrame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::show() { SDL_GL_SwapWindow(window_); }

void Window::savePng(const std::string& path) const {
  std::vector<uint8_t> pixels(size_t(width_) * size_t(height_) * 3);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, width_, height_, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
  stbi_flip_vertically_on_write(1);
  if (stbi_write_png(path.c_str(), width_, height_, 3, pixels.data(), 0) == 0)
    throw std::runtime_error(path + ": cannot be written");
}

}  // namespace viewer
