#include "samples/viewer/properties.hpp"

#include <sstream>
#include <string>

namespace viewer {

warren::PropertyList propertiesOf(const warren::Level& level, uint32_t part) {
  return level.objectProperties(level.part(part).object);
}

std::string_view textOf(const warren::PropertyList& properties, std::string_view key) {
  return properties.find(key).value_or("");
}

std::optional<float> numberOf(const warren::PropertyList& properties, std::string_view key,
                              int place) {
  std::istringstream words{std::string(textOf(properties, key))};
  float number = 0;
  for (int word = 0; word <= place; ++word) words >> number;
  return words ? std::optional(number) : std::nullopt;
}

bool hasSpawnFlags(const warren::PropertyList& properties, int bits) {
  const float flags = numberOf(properties, "spawnflags").value_or(0);
  return (int(std::clamp(flags, 0.0F, 1e9F)) & bits) == bits;
}

bool isMap(const warren::Level& level) {
  return level.objectProperties(0).find("warren_map_units").has_value();
}

bool isAreaPortal(const warren::Level& level, uint32_t part) {
  return textOf(propertiesOf(level, part), "classname") == "func_areaportal";
}

bool isOnlyForDeathmatch(const warren::Level& level, uint32_t part) {
  constexpr int kNotEasy = 256, kNotNormal = 512, kNotHard = 1024;
  return hasSpawnFlags(propertiesOf(level, part), kNotEasy | kNotNormal | kNotHard);
}

}  // namespace viewer
