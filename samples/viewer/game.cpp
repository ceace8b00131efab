#include "samples/viewer/game.hpp"

#include <chrono>

#include "samples/viewer/properties.hpp"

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
      machinery(opened),
      player(Player::spawn(opened)),
      visible(opened) {
  for (uint32_t part = 0; part < level.info().parts; ++part)
    if (isOnlyForDeathmatch(level, part)) parts.switchOff(part);
  placeParts();
}

void Game::resume(const Game& earlier) {
  const Vec3 shift(earlier.level.info().origin - level.info().origin);
  player = earlier.player;
  player.camera.eye += shift;
  frozen = earlier.frozen;
  if (frozen) frozen->eye += shift;
  switches = earlier.switches;
  clock = earlier.clock;
  // A part that is still as it was built keeps its state, so that a rider stays on its lift.
  auto isSamePart = [&](uint32_t now, uint32_t before) {
    const warren::Part a = level.part(now);
    const warren::Part b = earlier.level.part(before);
    return a.name == b.name && distance(a.bounds.centre(), b.bounds.centre() + shift) < 0.01F;
  };
  auto keepStates = [&](auto& things, const auto& earlierThings) {
    for (auto& thing : things) {
      for (const auto& before : earlierThings) {
        if (!isSamePart(thing.part, before.part)) continue;
        thing.wantsOpen = before.wantsOpen;
        thing.openness = before.openness;
      }
    }
  };
  keepStates(doors, earlier.doors);
  keepStates(machinery.machines, earlier.machinery.machines);
  for (Machine& machine : machinery.machines) machine.awaitsFiring &= machine.wantsOpen;
  placeParts();
}

void Game::placeParts() {
  for (const Lift& lift : lifts) parts.place(lift.part, lift.placementAt(clock));
  for (const Door& door : doors) parts.place(door.part, door.placement());
  for (const Machine& machine : machinery.machines) parts.place(machine.part, machine.placement());
  machinery.setAreaPortals(parts);
}

void Game::openDoors() {
  auto open = [](auto& door) {
    door.wantsOpen = true;
    door.openness = 1;
  };
  std::ranges::for_each(doors, open);
  for (Machine& machine : machinery.machines)
    if (machine.role == Machine::Role::Door) open(machine);
  placeParts();
}

void Game::use(uint32_t part) {
  for (Door& door : doors)
    if (door.part == part) door.wantsOpen = !door.wantsOpen;
  machinery.use(part);
}

bool Game::movePart(uint32_t part, const warren::Mat4& placement) {
  const warren::Mat4 before = parts.placement(part);
  if (placement.elements == before.elements || !parts.place(part, placement)) return true;
  if (player.follow(parts, part, before)) return true;
  parts.place(part, before);
  return false;
}

void Game::runMachinery(float seconds) {
  if (!player.flies) machinery.touch(player.bounds(level));
  for (Machine& machine : machinery.machines) {
    const float before = machine.openness;
    machine.advance(seconds);
    if (!movePart(machine.part, machine.placement())) {
      machine.openness = before;
      machine.wantsOpen = !machine.wantsOpen;
    }
    const bool isPressed =
        machine.role == Machine::Role::Button && before < 1 && machine.openness == 1;
    const bool isUnlatched =
        machine.role == Machine::Role::Door && before == 0 && machine.openness > 0;
    if (isPressed || isUnlatched) machinery.fire(machine.target);
  }
  machinery.setAreaPortals(parts);
}

void Game::enter(uint32_t volume) {
  lastEntered = volume;
  if (player.flies) return;
  const warren::PropertyList keys = level.objectProperties(level.volume(volume).object);
  const std::string_view classname = textOf(keys, "classname");
  const std::string_view target = textOf(keys, "target");
  if (classname == "trigger_once" || classname == "trigger_multiple") machinery.fire(target);
  if (classname != "trigger_teleport" || target.empty()) return;
  for (uint32_t marker = 0; marker < level.info().markers; ++marker)
    if (level.findProperty(marker, "targetname") == target)
      player = Player::at(level, marker).value_or(player);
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
    runMachinery(seconds);
    player.move(parts, wish, seconds);
  });

  // Asking only where the player ends up would skip a thin trigger.
  std::array<warren::VolumeCrossing, 16> crossings;
  const size_t count =
      crossVolumes(level, Player::shape(level), start, player.centre(), crossings).count;
  for (const warren::VolumeCrossing& crossing : std::span(crossings).first(count))
    if (crossing.enters) enter(crossing.volume);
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
