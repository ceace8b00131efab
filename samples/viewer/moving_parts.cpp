#include "samples/viewer/moving_parts.hpp"

#include <numbers>

#include "samples/viewer/machine.hpp"
#include "samples/viewer/properties.hpp"

namespace viewer {

using warren::Mat4;

std::vector<Lift> Lift::findAll(const warren::Level& level) {
  std::vector<Lift> lifts;
  for (uint32_t part = level.info().doors; part < level.info().parts; ++part)
    if (const auto rise = numberOf(propertiesOf(level, part), "rise"))
      lifts.push_back({part, *rise});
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
    if (Machine::of(level, index) || isAreaPortal(level, index)) continue;
    const warren::Part part = level.part(index);
    const auto degrees = numberOf(propertiesOf(level, index), "swing");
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
