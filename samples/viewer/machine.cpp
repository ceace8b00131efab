// The keys and their defaults are Quake's, and Quake 2's for a door that turns.
#include "samples/viewer/machine.hpp"

#include <numbers>

#include "samples/viewer/camera.hpp"
#include "samples/viewer/properties.hpp"

namespace viewer {
namespace {

constexpr float kRadiansInDegree = std::numbers::pi_v<float> / 180;

enum SpawnFlag {
  kStartsOpen = 1,
  kReverses = 2,
  kMovesAlone = 4,
  kToggles = 32,
  kTurnsAboutX = 64,
  kTurnsAboutY = 128
};

struct EntityKeys {
  /// As in the games, 0 stands for the default.
  float number(std::string_view key, float usual) const {
    const float given = numberOf(properties, key).value_or(0);
    return given != 0 ? given : usual;
  }
  float metres(std::string_view key, float usualUnits) const {
    return number(key, usualUnits) * metresInUnit;
  }
  bool has(SpawnFlag flag) const { return hasSpawnFlags(properties, flag); }

  Vec3 direction() const {
    constexpr float kUpwards = -1, kDownwards = -2;
    const float yaw = number("angle", numberOf(properties, "angles", 1).value_or(0));
    if (yaw == kUpwards) return kUp;
    if (yaw == kDownwards) return -kUp;
    const float pitch = number("angles", 0) * kRadiansInDegree;
    const Vec3 level{std::cos(yaw * kRadiansInDegree), 0, -std::sin(yaw * kRadiansInDegree)};
    return level * std::cos(pitch) - kUp * std::sin(pitch);
  }

  warren::PropertyList properties;
  float metresInUnit;
};

/// It goes as far as it is long, less its lip.
void makeSlide(Machine& machine, const EntityKeys& keys, float usualLip, float usualSpeed) {
  const Vec3 way = keys.direction();
  const Vec3 size = machine.bounds.size();
  const float extent =
      std::abs(way.x) * size.x + std::abs(way.y) * size.y + std::abs(way.z) * size.z;
  machine.shift = way * (extent - keys.metres("lip", usualLip));
  machine.secondsToOpen = length(machine.shift) / keys.metres("speed", usualSpeed);
}

void makeTurn(Machine& machine, const EntityKeys& keys) {
  const float degrees = keys.number("distance", 90);
  if (keys.has(kTurnsAboutY)) machine.axis = {0, 0, -1};
  if (keys.has(kTurnsAboutX)) machine.axis = {1, 0, 0};
  machine.radians = (keys.has(kReverses) ? -degrees : degrees) * kRadiansInDegree;
  machine.secondsToOpen = std::abs(degrees) / keys.number("speed", 100);
}

void makeDoor(Machine& machine, const EntityKeys& keys) {
  machine.secondsToWait = keys.number("wait", 3);
  machine.isBuiltOpen = keys.has(kStartsOpen);
  machine.toggles = keys.has(kToggles);
  machine.joinsTeam = !keys.has(kMovesAlone);
  if (!machine.name.empty()) return;
  const Vec3 reach = Vec3{60, 8, 60} * keys.metresInUnit;
  machine.sensor = {machine.bounds.min - reach, machine.bounds.max + reach};
}

void makeButton(Machine& machine, const EntityKeys& keys) {
  machine.role = Machine::Role::Button;
  makeSlide(machine, keys, 4, 40);
  machine.secondsToWait = keys.number("wait", 1);
  machine.sensor = machine.bounds.grown(2 * keys.metresInUnit);
}

/// It is built at the top, and waits at the bottom for one who stands well within its edges.
void makeLift(Machine& machine, const EntityKeys& keys) {
  const warren::Bounds& bounds = machine.bounds;
  const float height = keys.metres("height", bounds.size().y / keys.metresInUnit - 8);
  machine.role = Machine::Role::Lift;
  machine.isBuiltOpen = true;
  machine.shift = -kUp * height;
  machine.secondsToOpen = height / keys.metres("speed", 150);
  machine.secondsToWait = 3;
  const float margin = 25 * keys.metresInUnit;
  const Vec3 inset{std::min(margin, bounds.size().x / 2), 0, std::min(margin, bounds.size().z / 2)};
  machine.sensor = {bounds.min + inset, bounds.max - inset + kUp * (8 * keys.metresInUnit)};
  machine.sensor.min.y = bounds.max.y - height;
  machine.awaitsFiring = !machine.name.empty();
  machine.wantsOpen = machine.awaitsFiring;
  machine.openness = machine.awaitsFiring ? 1 : 0;
}

}  // namespace

std::optional<Machine> Machine::of(const warren::Level& level, uint32_t part) {
  const auto unitsInMetre = numberOf(level.objectProperties(0), "warren_map_units");
  if (!unitsInMetre) return {};
  const EntityKeys keys{propertiesOf(level, part), 1 / *unitsInMetre};
  Machine machine{.part = part,
                  .name = textOf(keys.properties, "targetname"),
                  .target = textOf(keys.properties, "target"),
                  .bounds = level.part(part).bounds,
                  .pivot = level.part(part).pivot};
  const std::string_view classname = textOf(keys.properties, "classname");
  if (classname == "func_door") {
    makeSlide(machine, keys, 8, 100);
    makeDoor(machine, keys);
  } else if (classname == "func_door_rotating") {
    makeTurn(machine, keys);
    makeDoor(machine, keys);
  } else if (classname == "func_button") {
    makeButton(machine, keys);
  } else if (classname == "func_plat") {
    makeLift(machine, keys);
  } else {
    return {};
  }
  return machine;
}

void Machine::advance(float seconds) {
  const float step = secondsToOpen > seconds ? seconds / secondsToOpen : 1;
  openness = std::clamp(openness + (wantsOpen ? step : -step), 0.0F, 1.0F);
  if (openness < 1 || secondsToWait < 0 || toggles || awaitsFiring) return;
  secondsWaited += seconds;
  if (secondsWaited >= secondsToWait) wantsOpen = false;
}

warren::Mat4 Machine::placement() const {
  using warren::Mat4;
  // Rounding must not leave a shut door ajar.
  if (isAsBuilt()) return {};
  const float share = isBuiltOpen ? 1 - openness : openness;
  return Mat4::translation(pivot + shift * share) * Mat4::rotation(axis, radians * share) *
         Mat4::translation(-pivot);
}

}  // namespace viewer
