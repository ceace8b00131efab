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
inline constexpr auto kMapGameNames =
    std::to_array<std::string_view>({"auto", "quake", "quake2", "quake3", "half-life", "generic"});

/// The first object of a level that starts with a .map has these properties: how many of the map's
/// units make one of the level's metres, and the name of the map's up axis.
inline constexpr const char* kMapUnitsProperty = "warren_map_units";
inline constexpr const char* kMapUpProperty = "warren_map_up";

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
