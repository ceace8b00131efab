#include "samples/viewer/game.hpp"

#include <chrono>

namespace viewer {
namespace {

template <class Query>
void timed(double& average, const Query& query) {
  const auto start = std::chrono::steady_clock::now();
  query();
  const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;
  average = average == 0 ? took.count() : std::lerp(average, took.count(), 0.05);
}

}  // namespace

Game::Game(const warren::Level& opened)
    : level(opened),
      player(Player::spawn(opened)),
      closedDoors(opened.info().doors, 1),
      visible(opened) {}

void Game::move(const Wish& wish, float seconds) {
  timed(times.move, [&] { player.move(level, {closedDoors}, wish, seconds); });
}

Camera Game::camera() const {
  constexpr float kBehind = 3;  // metres
  Camera camera = player.camera;
  if (switches.followsFromBehind) camera.eye -= camera.forward() * kBehind;
  return camera;
}

void Game::cull() {
  const warren::Mat4 viewProjection = frozen.value_or(camera()).viewProjection(reach());
  visible.setListing({.drawCost = uint32_t(switches.drawCost)});
  timed(times.cull, [&] {
    if (switches.culls)
      visible.gatherView(viewProjection, warren::DepthRange::MinusOneToOne, {closedDoors});
    else
      visible.gather(warren::kNone);
  });
}

void Game::point(float x, float y) {
  const Vec3 from = camera().eye;
  const Vec3 to = pointAlong(from, camera().pointInView(x, y), reach());
  // From outside, one looks in through the backs of the walls.
  const auto sides =
      level.locate(from) == warren::kNone ? warren::Sides::FrontOnly : warren::Sides::Both;
  auto cast = [&](warren::Doors doors) {
    return warren::castRay(level, from, to, {.doors = doors}, sides);
  };
  timed(times.ray, [&] { pointedAt = cast({closedDoors}); });

  // An open door stops no ray, so look for doors as if they were all closed.
  const std::vector<uint8_t> allClosed(closedDoors.size(), 1);
  const auto hit = cast({allClosed});
  doorPointedAt = hit ? level.triangle(hit->triangle).door : warren::kNone;
}

void Game::toggleFreeze() {
  frozen = frozen ? std::nullopt : std::optional(camera());
  if (frozen) player.flies = true;
}

uint32_t Game::trianglesListed() const {
  uint32_t count = 0;
  for (const warren::DrawRange& range : visible.ranges()) count += range.count;
  return count;
}

float Game::reach() const {
  const warren::Bounds& bounds = level.info().bounds;
  return distance(frozen.value_or(camera()).eye, bounds.centre()) +
         distance(camera().eye, bounds.centre()) + length(bounds.size());
}

}  // namespace viewer
