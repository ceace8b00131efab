// A walk through any level. It uses only warren's public runtime, as a game would.
#include <CLI/CLI.hpp>
#include <chrono>
#include <iostream>
#include <utility>

#include "samples/viewer/controls.hpp"
#include "samples/viewer/panel.hpp"
#include "samples/viewer/renderer.hpp"
#include "samples/viewer/window.hpp"

namespace viewer {
namespace {

/// An eye and a point that it looks at, in the source's coordinates. Empty if none was given.
using Pose = std::vector<double>;

struct Options {
  std::string level, screenshot;
  Pose camera, frozen;
  std::array<int, 2> size{1280, 720};
  Switches switches;
  bool opensDoors = false;
};

void describe(CLI::App& app, Options& options) {
  auto addPose = [&](const char* flag, Pose& pose, const char* help) {
    app.add_option(flag, pose, help)
        ->delimiter(',')
        ->expected(6)
        ->check(CLI::Range(-1e9, 1e9))
        ->option_text("X,Y,Z,X,Y,Z");
  };
  app.add_option("LEVEL", options.level, "A .wrn file")->required()->type_name("");
  addPose("--camera", options.camera, "Start flying at the first point, looking at the second");
  addPose("--freeze", options.frozen, "Start with the culling frozen at this camera");
  app.add_flag("--cells", options.switches.coloursCells, "Colour by cell");
  app.add_flag("--detail", options.switches.coloursDetail, "Colour the detail");
  app.add_flag("--behind", options.switches.followsFromBehind, "Follow the player from behind");
  app.add_flag("--portals", options.switches.showsPortals, "Show portals");
  app.add_flag("!--no-culling", options.switches.culls, "Draw everything");
  app.add_flag("--no-panel", options.switches.hidesPanel, "Hide the panel");
  app.add_flag("--open-doors", options.opensDoors, "Start with every door open");
  app.add_option("--size", options.size, "Of the window, in pixels")
      ->delimiter('x')
      ->check(CLI::Range(16, 8192))
      ->option_text("WxH");
  app.add_option("--screenshot", options.screenshot, "Save the first view as a PNG, and stop")
      ->option_text("FILE");
  app.footer(R"(Examples:
  warren-viewer castle.wrn
  warren-viewer castle.wrn --camera=0,2,11,0,2,0 --cells --screenshot hall.png)");
}

Camera cameraAt(const Pose& pose, const warren::Level& level, float aspect) {
  auto point = [&](size_t first) {
    return Vec3(warren::Vec3d{pose[first], pose[first + 1], pose[first + 2]} - level.info().origin);
  };
  Camera camera = Camera::lookingAt(point(0), point(3));
  camera.aspect = aspect;
  return camera;
}

Game startGame(const warren::Level& level, const Options& options) {
  const float aspect = float(options.size[0]) / float(options.size[1]);
  Game game(level);
  game.switches = options.switches;
  for (Door& door : game.doors) {
    door.wantsOpen = options.opensDoors;
    door.openness = options.opensDoors ? 1 : 0;
    game.movePart(door.part, door.placement());
  }
  if (!options.camera.empty())
    game.player = {.camera = cameraAt(options.camera, level, aspect), .flies = true};
  if (!options.frozen.empty()) game.frozen = cameraAt(options.frozen, level, aspect);
  return game;
}

void run(const warren::Level& level, const Options& options) {
  Window window(options.level, options.size[0], options.size[1]);
  Renderer renderer(level);
  Game game = startGame(level, options);
  auto drawFrame = [&] {
    game.player.camera.aspect = window.beginFrame();
    followMouse(game);
    if (!game.switches.hidesPanel) showPanel(game);
    game.cull();
    renderer.draw(game);
    Window::endFrame();
  };

  if (!options.screenshot.empty()) {
    // The panel takes a frame to find its size.
    if (!game.switches.hidesPanel) drawFrame();
    drawFrame();
    return window.savePng(options.screenshot);
  }
  for (auto last = std::chrono::steady_clock::now();;) {
    while (const auto event = Window::poll())
      if (!handleEvent(*event, game)) return;
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<float> elapsed = now - std::exchange(last, now);
    game.move(wishOfHeldKeys(), std::min(elapsed.count(), 0.1F));
    drawFrame();
    window.show();
  }
}

}  // namespace
}  // namespace viewer

int main(int argc, char** argv) try {
  CLI::App app("Walks through a level, drawing only what portal traversal finds.", "warren-viewer");
  viewer::Options options;
  viewer::describe(app, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const auto level = warren::Level::open(options.level.c_str());
  if (!level) throw std::runtime_error(options.level + ": " + level.error().message);
  if (level->info().contents != warren::LevelContents::All)
    throw std::runtime_error(options.level + ": it was compiled with only some of its contents");
  viewer::run(*level, options);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "warren-viewer: " << error.what() << '\n';
  return 1;
}
