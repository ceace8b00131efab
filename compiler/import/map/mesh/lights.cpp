#include "compiler/import/map/mesh/lights.hpp"

#include <algorithm>
#include <numbers>

#include "compiler/import/map/entity.hpp"
#include "compiler/import/map/games.hpp"

namespace warren::map {
namespace {

/// A surface under this much of a map's light shows its texture as it is, as under pi lux.
constexpr double kFullLight = 255;
constexpr double kBrightestLight = 1e6;

/// Editors write a colour from 0 to 1, or from 0 to 255.
Vec3d colourOf(std::span<const double> numbers) {
  if (numbers.size() < 3) return {1, 1, 1};
  const double full = std::ranges::max(numbers.first(3)) > 1 ? 255 : 1;
  auto channel = [&](size_t i) { return std::clamp(numbers[i] / full, 0.0, 1.0); };
  return {channel(0), channel(1), channel(2)};
}

/// The direction, with Y up, of a yaw and an upward pitch in degrees.
Vec3d directionOfAngles(double yaw, double pitch) {
  const auto [cosYaw, sinYaw] = cosineAndSine(yaw);
  const auto [cosPitch, sinPitch] = cosineAndSine(pitch);
  return normalise(Vec3d{cosPitch * cosYaw, sinPitch, -cosPitch * sinYaw});
}

/// Quake's key gives the whole width of a cone, and those of Quake 2 and Half-Life give half of it.
double halfAngleOf(const Properties& keys) {
  const double ofQuake = numberOf(keys, "angle", 0);
  const double degrees =
      numberOf(keys, "_cone2", numberOf(keys, "_cone", ofQuake > 0 ? ofQuake / 2 : 20));
  return std::clamp(degrees, 1.0, 89.0) * (std::numbers::pi / 180);
}

}  // namespace

Lights::Lights(std::span<const Model::Node> nodes, const ImportSettings& settings)
    : nodes_(nodes), metresInUnit_(settings.scale / settings.mapUnits) {
  for (const Model::Node& node : nodes)
    if (const std::string_view name = valueIn(node.properties, "targetname");
        node.role == Model::Role::Empty && !name.empty())
      targets_.emplace(name, node.transform.column(3));
}

std::optional<Vec3d> Lights::directionOf(const Model::Node& node) const {
  const Properties& keys = node.properties;
  if (const auto target = targets_.find(valueIn(keys, "target")); target != targets_.end())
    if (const Vec3d way = normalise(target->second - node.transform.column(3)); length(way) > 0.5)
      return way;
  if (matchesAny("light_spot light_environment", node.name)) {
    // Half-Life's lights have their pitch upwards, and a key that overrides it.
    std::vector<double> angles = numbersIn(valueIn(keys, "angles"));
    angles.resize(2);
    const double pitch = numberOf(keys, "pitch", 0);
    return directionOfAngles(numberOf(keys, "angle", angles[1]), pitch != 0 ? pitch : angles[0]);
  }
  return keys.contains("mangle") ? std::optional(-node.transform.column(2)) : std::nullopt;
}

std::optional<Light> Lights::lightOf(const Model::Node& node) const {
  if (!matchesAny("light light_*", node.name)) return std::nullopt;
  const Properties& keys = node.properties;
  // Half-Life's key has a colour and then a brightness. In the other games it has just the latter.
  const std::vector<double> combined = numbersIn(valueIn(keys, "_light"));
  const double given = combined.size() == 1 || combined.size() == 4 ? combined.back() : 300;
  const double brightness = std::min(numberOf(keys, "light", given), kBrightestLight);
  // A glTF has no light that darkens, and one with `_surface` only stands for a glowing texture.
  if (brightness <= 0 || keys.contains("_surface")) return std::nullopt;

  Light light{colourOf(combined.size() >= 3 ? combined : numbersIn(valueIn(keys, "_color")))};
  light.direction = directionOf(node);
  if (matchesAny("light_environment", node.name) || numberOf(keys, "_sun", 0) != 0) {
    light.direction = light.direction.value_or(Vec3d{0, -1, 0});
    light.intensity = std::numbers::pi * brightness / kFullLight;
    return light;
  }
  // Quake's light fades evenly, to nothing at as many units as it is bright. An inverse square is
  // matched to it half way out.
  const double fading = numberOf(keys, "wait", 1);
  light.range = std::max(brightness, 1.0) / (fading > 0 ? std::clamp(fading, 0.01, 100.0) : 1) *
                metresInUnit_;
  light.intensity =
      std::numbers::pi * (brightness / 2 / kFullLight) * (*light.range * *light.range / 4);
  if (light.direction) light.halfAngle = halfAngleOf(keys);
  return light;
}

std::optional<Light> Lights::sun() const {
  const Properties& keys = nodes_[0].properties;
  const double brightness = std::min(numberOf(keys, "_sunlight", 0), kBrightestLight);
  if (brightness <= 0) return std::nullopt;
  std::vector<double> angles =
      numbersIn(valueIn(keys, keys.contains("_sun_mangle") ? "_sun_mangle" : "_sunlight_mangle"));
  if (angles.size() < 2) angles = {0, -90};
  return Light{.colour = colourOf(numbersIn(valueIn(keys, "_sunlight_color"))),
               .intensity = std::numbers::pi * brightness / kFullLight,
               .direction = directionOfAngles(angles[0], angles[1])};
}

}  // namespace warren::map
