#pragma once

#include <array>
#include <cstdint>

namespace warren {

/// 0xRRGGBB, in sRGB.
using Colour = uint32_t;

inline constexpr Colour kPortalColour = 0x3d6fb4;
inline constexpr Colour kDoorColour = 0x0b8f55;
inline constexpr Colour kVolumeColour = 0x7a4a12;
inline constexpr Colour kLeakColour = 0xc312c9;

/// A colour's red (0), green (1) or blue (2), from 0 to 1.
constexpr double channel(Colour colour, int index) {
  return double(colour >> (16 - 8 * index) & 0xff) / 255;
}

/// Cells with nearby numbers, which tend to be neighbours, get different colours.
constexpr Colour cellColour(uint32_t cell) {
  constexpr std::array<Colour, 11> kPalette = {0xf2a7a0, 0x9fd3c7, 0xf6d68a, 0xa9b8ec,
                                               0xbfdc96, 0xe7b0d8, 0x92cbe8, 0xf5bd8c,
                                               0xc8b2e6, 0xa3dbab, 0xdccbae};
  return kPalette[cell % kPalette.size()];
}

}  // namespace warren
