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
      parts(opened),
      lifts(Lift::findAll(opened)),
      doors(Door::findAll(opened)),
      player(Player::spawn(opened)),
      visible(opened) {
  for (const Door& door : doors) parts.place(door.part);
}

void Game::movePart(uint32_t part, const warren::Mat4& placement) {
  const warren::Mat4 before = parts.placement(part);
  if (placement.elements != before.elements && parts.place(part, placement))
    player.follow(parts, part, before);
}

void Game::move(const Wish& wish, float seconds) {
  clock += seconds;
  const Vec3 start = player.centre();
  timed(times.move, [&] {
    for (const Lift& lift : lifts) movePart(lift.part, lift.placementAt(clock));
    for (Door& door : doors) {
      door.swing(seconds);
      movePart(door.part, door.placement());
    }
    player.move(parts, wish, seconds);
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
      visible.gatherView(viewProjection, warren::DepthRange::MinusOneToOne, parts);
    else
      visible.gather(warren::kNone, parts);
  });
}

void Game::point(float x, float y) {
  const Vec3 from = camera().eye;
  const Vec3 to = pointAlong(from, camera().pointInView(x, y), reach());
  // From outside, one looks in through the backs of the walls.
  const auto sides =
      level.locate(from) == warren::kNone ? warren::Sides::FrontOnly : warren::Sides::Both;
  timed(times.ray, [&] { pointedAt = warren::castRay(parts, from, to, {}, sides); });
}

void Game::toggleFreeze() {
  frozen = frozen ? std::nullopt : std::optional(camera());
  if (frozen) player.flies = true;
}

uint32_t Game::trianglesListed() const {
  uint32_t count = 0;
  for (const warren::DrawRange& range : visible.ranges()) count += range.count;
  for (const uint32_t part : visible.parts())
    for (const warren::DrawRange& range : level.part(part).ranges) count += range.count;
  return count;
}

float Game::reach() const {
  const warren::Bounds& bounds = level.info().bounds;
  return distance(frozen.value_or(camera()).eye, bounds.centre()) +
         distance(camera().eye, bounds.centre()) + length(bounds.size());
}

}  // namespace viewer
