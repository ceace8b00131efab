#include "samples/viewer/game.hpp"

#include <chrono>
#include <utility>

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

Game::Game(const warren::Level& opened, std::vector<Lift> itsLifts)
    : level(opened),
      lifts(std::move(itsLifts)),
      player(Player::spawn(opened)),
      closedDoors(opened.info().doors, 1),
      visible(opened) {}

void Game::move(const Wish& wish, float seconds) {
  const float before = std::exchange(clock, clock + seconds);
  std::vector<warren::Collider> colliders = {level};
  for (const Lift& lift : lifts) colliders.emplace_back(lift.deck(), lift.placementAt(clock));

  const Vec3 start = player.centre();
  timed(times.move, [&] {
    for (uint32_t index = 0; index < lifts.size(); ++index)
      player.follow(colliders, {closedDoors}, index + 1, lifts[index].placementAt(before),
                    lifts[index].placementAt(clock));
    player.move(colliders, {closedDoors}, wish, seconds);
  });

  // Asking only where the player ends up would skip a thin trigger.
  std::array<warren::VolumeCrossing, 16> crossings;
  const size_t count =
      crossVolumes(level, Player::shape(), start, player.centre(), crossings).count;
  for (const warren::VolumeCrossing& crossing : std::span(crossings).first(count))
    if (crossing.enters) lastEntered = crossing.volume;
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
