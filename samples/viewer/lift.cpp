#include "samples/viewer/lift.hpp"

#include <cstdlib>

namespace viewer {

std::vector<Lift> Lift::findAll(const warren::Level& level, const std::filesystem::path& folder) {
  std::vector<Lift> lifts;
  for (uint32_t marker = 0; marker < level.info().markers; ++marker) {
    const auto file = level.findProperty(marker, "level");
    const auto rise = level.findProperty(marker, "rise");
    if (!file || !rise) continue;
    if (auto deck = warren::Level::open((folder / *file).string().c_str()))
      lifts.push_back({*std::move(deck), level.marker(marker).position(),
                       std::strtof(std::string(*rise).c_str(), nullptr)});
  }
  return lifts;
}

warren::Mat4 Lift::placementAt(float seconds) const {
  // It swings further than it may go, and so waits at each end.
  const float share = std::clamp(0.5F - 0.7F * std::cos(seconds / 2), 0.0F, 1.0F);
  return warren::Mat4::translation(bottom_ + warren::Vec3{0, rise_ * share, 0});
}

warren::Bounds Lift::boundsAt(float seconds) const {
  const warren::Vec3 offset = placementAt(seconds).column(3);
  return {deck_.info().bounds.min + offset, deck_.info().bounds.max + offset};
}

}  // namespace viewer
