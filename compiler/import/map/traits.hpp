// What a game's texture names, flags and shaders can say of a side, in terms that all games share.
#pragma once

#include <cstdint>

namespace warren::map {

/// A set of the bits below. With none, a side is a plain wall.
using Traits = uint32_t;

inline constexpr Traits kUndrawn = 1U << 0;
inline constexpr Traits kCaulk = 1U << 1;     ///< Though undrawn, it hides what is behind it.
inline constexpr Traits kPassable = 1U << 2;  ///< It stops nothing, unless it is player clip.
inline constexpr Traits kPlayerClip = 1U << 3;
inline constexpr Traits kMonsterClip = 1U << 4;
inline constexpr Traits kSolid = 1U << 5;  ///< A flag says so, which outweighs clip and liquids.
inline constexpr Traits kSky = 1U << 6;
inline constexpr Traits kDetail = 1U << 7;
inline constexpr Traits kTwoSided = 1U << 8;

/// Where two liquids meet, the face is that of the higher bit.
inline constexpr Traits kWater = 1U << 9;
inline constexpr Traits kSlime = 1U << 10;
inline constexpr Traits kLava = 1U << 11;
inline constexpr Traits kAnyLiquid = kWater | kSlime | kLava;

inline constexpr Traits kTrigger = 1U << 12;
inline constexpr Traits kHint = 1U << 13;
inline constexpr Traits kOrigin = 1U << 14;  ///< The middle of its brush is its entity's pivot.
inline constexpr Traits kAreaPortal = 1U << 15;
inline constexpr Traits kAnyGuide = kHint | kOrigin | kAreaPortal;

inline constexpr Traits kClear = 1U << 16;  ///< It may be seen through, and nothing says how.
inline constexpr Traits kCutOut = 1U << 17;
inline constexpr Traits kBlended = 1U << 18;
inline constexpr Traits kThirdOpaque = 1U << 19;
inline constexpr Traits kTwoThirdsOpaque = 1U << 20;
inline constexpr Traits kAnyClear = kClear | kCutOut | kBlended | kThirdOpaque | kTwoThirdsOpaque;

inline constexpr Traits kFog = 1U << 21;

}  // namespace warren::map
