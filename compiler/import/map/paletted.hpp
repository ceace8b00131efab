// The games' own images, whose pixels index a palette: those of WAD2 and WAD3 files, and .wal.
// Whatever is damaged throws an InputError, and the results point into the bytes that were given.
#pragma once

#include <map>

#include "compiler/import/map/image.hpp"

namespace warren::map {

/// A palette has the red, green and blue of 256 colours.
inline constexpr size_t kPaletteSize = 768;

struct PalettedImage {
  uint32_t width = 0, height = 0;
  std::string_view indices{};
  std::string_view palette{};  ///< It is empty where the game has one for all its images.
};

class Wad {
 public:
  explicit Wad(std::string_view bytes);

  /// The lumps of the textures, by their names in lower case.
  const std::map<std::string, std::string_view>& textures() const { return textures_; }
  PalettedImage imageOf(std::string_view lump) const;

 private:
  std::map<std::string, std::string_view> textures_;
  std::string_view palette_;  ///< A WAD2 may hold the game's palette.
  bool hasPaletteInEachLump_;
};

struct Wal {
  PalettedImage image;
  uint32_t contentFlags = 0, surfaceFlags = 0;
};

Wal readWal(std::string_view bytes);

/// The palette of a palette.lmp, or the one that ends a PCX.
std::string_view readPalette(std::string_view bytes);

/// With `hasHoles`, the last colour is transparent. An image with no palette comes out grey.
Image toRgba(const PalettedImage& image, bool hasHoles);

}  // namespace warren::map
