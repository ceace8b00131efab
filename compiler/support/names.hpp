// How enumerations are spelled in settings, flags and reports. Each list is in the enum's order.
#pragma once

#include <array>
#include <string_view>

#include "formats/records.hpp"
#include "warren/surface.hpp"

namespace warren {

inline constexpr auto kSurfaceKindNames =
    std::to_array<std::string_view>({"solid", "sky", "see-through", "clip", "decoration", "door",
                                     "ignored", "detail", "volume", "part", "occluder"});
static_assert(kSurfaceKindNames.size() == format::Surface::kKinds);
inline constexpr std::array<std::string_view, 3> kVisibilityModeNames = {"full", "fast", "none"};
inline constexpr std::array<std::string_view, 2> kUpAxisNames = {"y", "z"};

inline constexpr std::array<std::string_view, 3> kContentsNames = {"all", "visibility",
                                                                   "collision"};
/// What each of kContentsNames stands for.
inline constexpr std::array kNamedContents = {LevelContents::All, LevelContents::Visibility,
                                              LevelContents::Collision};

/// Spells a set as the flag `--contents` takes it.
constexpr std::string_view nameOf(LevelContents contents) {
  for (size_t place = 0; place < kNamedContents.size(); ++place)
    if (contents == kNamedContents[place]) return kContentsNames[place];
  return "visibility,collision";
}

}  // namespace warren
