// The walk-through's game, which needs no window.
#include "samples/viewer/game.hpp"

#include "tests/support/catch.hpp"

namespace viewer {
namespace {

struct Sample {
  explicit Sample(Vec3 eye) : game(*level) {
    game.player.camera = Camera::lookingAt(eye, eye + Vec3{1, 0, 0});
  }

  void play(const Wish& wish, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) game.move(wish, 1.0F / 60);
  }

  warren::Result<warren::Level> level = warren::Level::open(WARREN_SAMPLE_DIR "/sample.wrn");
  Game game;
};

TEST_CASE("the player rides the lift to the gallery") {
  Sample sample({5, 1.8F, 5});
  sample.play({}, 6 * 60);
  CHECK(sample.game.player.centre().y == Approx(5).margin(0.01));
  sample.play({.ahead = 1}, 40);
  sample.play({}, 5 * 60);
  CHECK(sample.game.player.centre().y == Approx(4.9).margin(0.01));
}

TEST_CASE("a door stops the player until it has swung open, and pushes one who is in its way") {
  Sample sample({3, 1.66F, 9.6F});
  Door& door = sample.game.doors.at(sample.level->findDoor("guardroom_door"));
  sample.play({.ahead = 1}, 60);
  CHECK(sample.game.player.centre().x < 4.2F);
  door.wantsOpen = true;
  sample.play({}, 60);
  sample.play({.ahead = 1}, 18);
  const Vec3 beyond = sample.game.player.centre();
  CHECK(beyond.x > 5.2F);
  door.wantsOpen = false;
  sample.play({}, 60);
  CHECK(distance(sample.game.player.centre(), beyond) > 0.1F);
}

TEST_CASE("the player swims in the pool") {
  Sample sample({-12, 2, 12});
  sample.play({}, 60);
  CHECK(sample.game.player.swims);
  CHECK(sample.game.lastEntered == sample.level->findVolume("pool"));
  sample.play({.up = 1}, 3 * 60);
  CHECK(sample.game.player.centre().y == Approx(-0.2).margin(0.2));
}

}  // namespace
}  // namespace viewer
