// How enumerations are spelled in settings, flags and reports. Each list is in the enum's order.
#pragma once

#include <array>
#include <string_view>

namespace warren {

inline constexpr std::array<std::string_view, 7> kSurfaceKindNames = {
    "solid", "sky", "see-through", "clip", "decoration", "door", "ignored"};
inline constexpr std::array<std::string_view, 3> kVisibilityModeNames = {"full", "fast", "none"};
inline constexpr std::array<std::string_view, 2> kUpAxisNames = {"y", "z"};

}  // namespace warren
