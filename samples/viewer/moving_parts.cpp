#include "samples/viewer/moving_parts.hpp"

#include <cstdlib>
#include <numbers>
#include <string>

namespace viewer {
namespace {

using warren::Mat4;

std::optional<float> numberOf(const warren::Level& level, uint32_t part, std::string_view key) {
  const auto text = level.objectProperties(level.part(part).object).find(key);
  if (!text) return {};
  return std::strtof(std::string(*text).c_str(), nullptr);
}

}  // namespace

std::vector<Lift> Lift::findAll(const warren::Level& level) {
  std::vector<Lift> lifts;
  for (uint32_t part = level.info().doors; part < level.info().parts; ++part)
    if (const auto rise = numberOf(level, part, "rise")) lifts.push_back({part, *rise});
  return lifts;
}

Mat4 Lift::placementAt(float seconds) const {
  // It swings further than it may go, and so waits at each end.
  const float share = std::clamp(0.5F - 0.7F * std::cos(seconds / 2), 0.0F, 1.0F);
  return Mat4::translation({0, rise * share, 0});
}

std::vector<Door> Door::findAll(const warren::Level& level) {
  // This is short of a right angle, so that a leaf does not sink into its jamb.
  constexpr float kUsualDegrees = 83;
  std::vector<Door> doors;
  for (uint32_t index = 0; level.part(index).isDoor; ++index) {
    const warren::Part part = level.part(index);
    const auto degrees = numberOf(level, index, "swing");
    doors.push_back({index, degrees ? part.pivot : part.bounds.min,
                     degrees.value_or(kUsualDegrees) * std::numbers::pi_v<float> / 180});
  }
  return doors;
}

void Door::swing(float seconds) {
  constexpr float kSecondsToOpen = 0.6F;
  openness = std::clamp(openness + (wantsOpen ? seconds : -seconds) / kSecondsToOpen, 0.0F, 1.0F);
}

Mat4 Door::placement() const {
  return Mat4::translation(hinge) * Mat4::rotation({0, 1, 0}, openRadians * openness) *
         Mat4::translation(-hinge);
}

}  // namespace viewer
