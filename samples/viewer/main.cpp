// A walk through any level. It uses only warren's public runtime, as a game would.
#include <CLI/CLI.hpp>
#include <chrono>
#include <filesystem>
#include <iostream>
#include <memory>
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
  std::string level, mesh, screenshot;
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
  app.add_option("LEVEL", options.level, "A .wrn file, which is reloaded when it changes")
      ->required()
      ->type_name("");
  app.add_option("--mesh", options.mesh, "A map's .glb, if that is not named as the level is")
      ->check(CLI::ExistingFile)
      ->option_text("FILE");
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
  if (options.opensDoors) game.openDoors();
  if (!options.camera.empty())
    game.player = {.camera = cameraAt(options.camera, level, aspect), .flies = true};
  if (!options.frozen.empty()) game.frozen = cameraAt(options.frozen, level, aspect);
  return game;
}

warren::Level openLevel(const std::string& path) {
  warren::Result<warren::Level> level = warren::Level::open(path.c_str());
  if (!level) throw std::runtime_error(path + ": " + level.error().message);
  if (level->info().contents != warren::LevelContents::All)
    throw std::runtime_error(path + ": it was compiled with only some of its contents");
  return *std::move(level);
}

/// A file that is missing has a time of its own.
std::filesystem::file_time_type timeOf(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::last_write_time(path, ignored);
}

/// All that is made anew when the level changes.
struct Visit {
  Visit(warren::Level opened, const Options& options)
      : level(std::move(opened)),
        game(startGame(level, options)),
        renderer(level, Looks(level, options.mesh)) {}

  warren::Level level;
  Game game;
  Renderer renderer;
};

/// A level that cannot be opened leaves the visit as it is.
void reload(std::unique_ptr<Visit>& visit, const Options& options) try {
  auto next = std::make_unique<Visit>(openLevel(options.level), options);
  next->game.resume(visit->game);
  visit = std::move(next);
} catch (const std::runtime_error& error) {
  std::cerr << "warren-viewer: " << error.what() << '\n';
}

void drawFrame(Window& window, Visit& visit) {
  Game& game = visit.game;
  game.player.camera.aspect = window.beginFrame();
  followMouse(game);
  if (!game.switches.hidesPanel) showPanel(game);
  game.cull();
  visit.renderer.draw(game);
  Window::endFrame();
}

void run(const Options& options) {
  auto written = timeOf(options.level);
  warren::Level level = openLevel(options.level);
  Window window(options.level, options.size[0], options.size[1]);
  auto visit = std::make_unique<Visit>(std::move(level), options);

  if (!options.screenshot.empty()) {
    // The panel takes a frame to find its size.
    if (!options.switches.hidesPanel) drawFrame(window, *visit);
    drawFrame(window, *visit);
    return window.savePng(options.screenshot);
  }
  for (auto last = std::chrono::steady_clock::now();;) {
    // The compiler puts the level in place after its mesh, so the two then match.
    if (const auto time = timeOf(options.level); std::exchange(written, time) != time)
      reload(visit, options);
    while (const auto event = Window::poll())
      if (!handleEvent(*event, visit->game)) return;
    const auto now = std::chrono::steady_clock::now();
    const std::chrono::duration<float> elapsed = now - std::exchange(last, now);
    visit->game.move(wishOfHeldKeys(), std::min(elapsed.count(), 0.1F));
    drawFrame(window, *visit);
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
  if (options.mesh.empty())
    options.mesh = std::filesystem::path(options.level).replace_extension(".glb").string();
  viewer::run(options);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "warren-viewer: " << error.what() << '\n';
  return 1;
}
