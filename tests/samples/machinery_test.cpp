// A map's doors, buttons and lifts in the walk-through.
#include "samples/viewer/game.hpp"
#include "tests/compiler/import/map_file.hpp"

namespace viewer {
namespace {

using warren::mesh_files::brush;
using warren::mesh_files::entity;

/// From a map's units and axes.
Vec3 inMetres(float x, float y, float z) { return Vec3{x, z, -y} / 32; }

struct Tour {
  explicit Tour(warren::Level opened) : level(std::move(opened)), game(level) {}

  void play(const Wish& wish, float seconds) {
    for (int tick = 0; tick < int(std::lround(seconds * 50)); ++tick) game.move(wish, 0.02F);
  }

  /// Walks straight to a place on the map, and gives up after ten seconds.
  bool walkTo(float x, float y) {
    for (int tick = 0; tick < 500; ++tick) {
      const Vec3 eye = game.player.camera.eye;
      const Vec3 goal = inMetres(x, y, 32 * eye.y);
      if (distance(eye, goal) < 0.1F) return true;
      game.player.camera = Camera::lookingAt(eye, goal);
      game.move({.ahead = 1}, 0.02F);
    }
    return false;
  }

  float heightOfFeet() const { return 32 * game.player.bounds(level).min.y; }

  /// How far the middle of a part is from where it was built.
  Vec3 shiftOf(std::string_view name) const {
    const uint32_t part = level.findPart(name);
    const Vec3 middle = level.part(part).bounds.centre();
    return game.parts.placement(part).point(middle) - middle;
  }

  warren::Level level;
  Game game;
};

warren::Level openCistern() { return *warren::Level::open(WARREN_SAMPLE_DIR "/cistern.wrn"); }

/// A floor, with the player on it at the origin, and these entities.
std::vector<std::byte> compileYard(const std::string& entities) {
  const std::string text = "// Game: warren\n" +
                           entity("worldspawn", brush({{-512, -512, -16}, {512, 512, 0}})) +
                           entity("info_player_start", "\"origin\" \"0 0 24\"\n") + entities;
  return warren::compile(warren::mesh_files::imported("a.map", text).scene)->level;
}

}  // namespace

TEST_CASE("the sample map is walked from its start to its teleporter", "[machinery]") {
  Tour tour(openCistern());
  const uint32_t portal = tour.level.findPart("func_areaportal");
  CHECK(tour.heightOfFeet() == Approx(0).margin(0.2));
  CHECK(tour.game.parts.isOn(portal));
  REQUIRE(tour.walkTo(440, 192));
  CHECK(!tour.game.parts.isOn(portal));

  REQUIRE(tour.walkTo(480, 400));
  REQUIRE(tour.walkTo(864, 400));
  tour.play({}, 5);
  CHECK(tour.heightOfFeet() == Approx(128).margin(0.2));
  CHECK(tour.game.parts.isOn(portal));

  REQUIRE(tour.walkTo(980, 400));
  REQUIRE(tour.walkTo(980, 192));
  CHECK(!tour.walkTo(1100, 192));
  CHECK(distance(tour.shiftOf("func_plat"), inMetres(0, 0, -120)) < 1e-4F);
  REQUIRE(tour.walkTo(1000, 192));
  REQUIRE(tour.walkTo(1000, 288));
  REQUIRE(tour.walkTo(1024, 288));
  REQUIRE(tour.walkTo(1000, 192));
  REQUIRE(tour.walkTo(1160, 192));
  tour.play({.ahead = 1}, 0.3F);
  CHECK(distance(tour.game.player.centre(), inMetres(96, 96, 28)) < 1.5F);
  CHECK(!tour.game.player.flies);
}

TEST_CASE("a reloaded level keeps the player's place, even on a lift", "[machinery]") {
  Tour before(openCistern());
  before.game.player.camera.eye = inMetres(864, 400, 64);
  before.game.switches.showsPortals = true;
  before.play({}, 2);
  Tour after(openCistern());
  after.game.resume(before.game);
  after.play({}, 0.1F);
  CHECK(distance(after.game.player.centre(), before.game.player.centre()) < 0.01F);
  CHECK(after.heightOfFeet() == Approx(128).margin(0.2));
  CHECK(after.game.switches.showsPortals);
}

TEST_CASE("a machine moves as its keys say", "[machinery]") {
  // The brush is 64 by 32 by 96. Each row gives the shift so many seconds after it is used.
  const auto [classname, keys, seconds, x, y, z] =
      GENERATE(table<std::string, std::string, float, float, float, float>({
          {"func_door", "", 0.2F, 20, 0, 0},
          {"func_door", "", 3, 56, 0, 0},
          {"func_door", "", 5, 0, 0, 0},
          {"func_door", R"("angle" "90" "lip" "2" "wait" "-1")", 9, 0, 30, 0},
          {"func_door", R"("angle" "-1" "speed" "10")", 2, 0, 0, 20},
          {"func_door", R"("angles" "90 0 0" "spawnflags" "32")", 9, 0, 0, -88},
          {"func_door", R"("angle" "-2" "spawnflags" "1")", 0.2F, 0, 0, -68},
          {"func_door_rotating", R"("origin" "200 16 0")", 2, -32, 32, 0},
          {"func_door_rotating", R"("origin" "200 16 0" "spawnflags" "2")", 2, -32, -32, 0},
          {"func_button", R"("angle" "180")", 1, -40, 0, 0},
          {"func_plat", "", 0, 0, 0, -88},
          {"func_plat", R"("height" "200")", 1, 0, 0, -50},
          {"func_plat", R"("targetname" "a")", 9, 0, 0, -88},
      }));
  INFO(classname << " " << keys << " " << seconds);
  const auto bytes =
      compileYard(entity(classname, keys + "\n" + brush({{200, 0, 0}, {264, 32, 96}})));
  Tour tour(*warren::Level::view(bytes));
  tour.game.use(0);
  tour.play({}, seconds);
  CHECK(distance(tour.shiftOf(tour.level.part(0).name), inMetres(x, y, z)) < 1e-3F);
}

TEST_CASE("a wall that is only for deathmatch is not there", "[machinery]") {
  const auto bytes = compileYard(
      entity("func_wall", "\"spawnflags\" \"1792\"\n" + brush({{32, -64, 0}, {40, 64, 96}})) +
      entity("func_wall", "\"spawnflags\" \"2048\"\n" + brush({{96, -64, 0}, {104, 64, 96}})));
  Tour tour(*warren::Level::view(bytes));
  CHECK(tour.walkTo(64, 0));
  CHECK(!tour.walkTo(128, 0));
}

TEST_CASE("a trigger opens both leaves by way of relays, and they crush nobody", "[machinery]") {
  const auto bytes = compileYard(
      entity("trigger_once", "\"target\" \"a\"\n" + brush({{40, -32, 0}, {48, 32, 64}})) +
      entity("trigger_relay", "\"targetname\" \"a\"\n\"target\" \"b\"\n") +
      entity("trigger_relay", "\"targetname\" \"b\"\n\"target\" \"a\"\n") +
      entity("func_door",
             "\"targetname\" \"b\"\n\"angle\" \"90\"\n" + brush({{64, 0, 0}, {192, 64, 96}})) +
      entity("func_door", "\"angle\" \"270\"\n" + brush({{64, -64, 0}, {192, 0, 96}})));
  Tour tour(*warren::Level::view(bytes));
  tour.play({}, 1);
  CHECK(length(tour.shiftOf("func_door")) == 0);
  REQUIRE(tour.walkTo(128, 0));
  CHECK(length(tour.shiftOf("func_door")) > 1);
  tour.play({}, 10);
  CHECK(!tour.game.player.flies);
  CHECK(distance(tour.game.player.centre(), inMetres(128, 0, 28)) < 0.5F);
}

}  // namespace viewer
