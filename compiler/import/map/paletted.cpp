#include "compiler/import/map/paletted.hpp"

#include <array>

#include "compiler/import/mesh_file.hpp"
#include "compiler/support/text.hpp"

namespace warren::map {
namespace {

uint64_t wordAt(std::string_view bytes, uint64_t offset) {
  return littleEndianAt(bytes, offset, 4);
}

std::string_view sliceOf(std::string_view bytes, uint64_t offset, uint64_t size) {
  checkLength(bytes, offset + size);
  return bytes.substr(size_t(offset), size_t(size));
}

/// Both formats have a name, a width, a height, and then the offsets of four ever smaller images.
PalettedImage largestImage(std::string_view bytes, size_t nameSize) {
  const uint64_t width = wordAt(bytes, nameSize);
  const uint64_t height = wordAt(bytes, nameSize + 4);
  checkImageSize(width, height);
  return {uint32_t(width), uint32_t(height),
          sliceOf(bytes, wordAt(bytes, nameSize + 8), width * height)};
}

/// Quake's palette is made of ramps of 16 shades. The first eight grow lighter, and the rest
/// darker.
uint8_t greyOf(uint8_t index) {
  const int shade = index % 16;
  return uint8_t(17 * (index < 128 ? shade : 15 - shade));
}

}  // namespace

Wad::Wad(std::string_view bytes) : hasPaletteInEachLump_(bytes.starts_with("WAD3")) {
  constexpr size_t kEntrySize = 32;
  constexpr char kPaletteLump = 0x40, kWad3Texture = 0x43, kWad2Texture = 0x44;
  if (!hasPaletteInEachLump_ && !bytes.starts_with("WAD2"))
    throw InputError("it is not a WAD of textures, which starts with WAD2 or WAD3");
  const std::string_view directory =
      sliceOf(bytes, wordAt(bytes, 8), wordAt(bytes, 4) * kEntrySize);
  for (size_t at = 0; at < directory.size(); at += kEntrySize) {
    const std::string_view entry = directory.substr(at, kEntrySize);
    const std::string_view lump = sliceOf(bytes, wordAt(entry, 0), wordAt(entry, 4));
    const char type = entry[12];
    const std::string_view paddedName = entry.substr(16);
    const std::string name = lowerCase(paddedName.substr(0, paddedName.find('\0')));
    if (type == kPaletteLump && lump.size() == kPaletteSize) palette_ = lump;
    if (type != kWad2Texture && type != kWad3Texture) continue;
    if (entry[13] != 0) throw InputError("the texture {:?} is compressed, as no game's are", name);
    textures_.emplace(name, lump);
  }
}

PalettedImage Wad::imageOf(std::string_view lump) const {
  constexpr size_t kNameSize = 16;
  PalettedImage image = largestImage(lump, kNameSize);
  image.palette = palette_;
  if (!hasPaletteInEachLump_) return image;
  // The smallest image is followed by the count of colours, in two bytes, and then by those.
  const uint64_t end = wordAt(lump, kNameSize + 20) + (image.width / 8) * (image.height / 8);
  image.palette = sliceOf(lump, end + 2, 3 * std::min<uint64_t>(littleEndianAt(lump, end, 2), 256));
  return image;
}

Wal readWal(std::string_view bytes) {
  constexpr size_t kNameSize = 32, kSurfaceFlagsAt = 88, kContentFlagsAt = 92;
  return {largestImage(bytes, kNameSize), uint32_t(wordAt(bytes, kContentFlagsAt)),
          uint32_t(wordAt(bytes, kSurfaceFlagsAt))};
}

std::string_view readPalette(std::string_view bytes) {
  checkLength(bytes, kPaletteSize);
  return bytes.substr(bytes.size() - kPaletteSize);
}

Image toRgba(const PalettedImage& image, bool hasHoles) {
  std::array<std::array<uint8_t, 4>, 256> colours{};
  for (size_t index = 0; index < colours.size(); ++index) {
    const bool isGiven = 3 * index < image.palette.size();
    for (size_t channel = 0; channel < 3; ++channel)
      colours[index][channel] =
          isGiven ? uint8_t(image.palette[3 * index + channel]) : greyOf(uint8_t(index));
    colours[index][3] = 255;
  }
  if (hasHoles) {
    // Filtering mixes a hole's colour into its edge, so it gets the mean of the others.
    std::array<uint64_t, 3> sums{};
    uint64_t count = 0;
    for (const char index : image.indices) {
      if (uint8_t(index) == 255) continue;
      for (size_t channel = 0; channel < 3; ++channel)
        sums[channel] += colours[uint8_t(index)][channel];
      ++count;
    }
    auto mean = [&](size_t channel) {
      return uint8_t(sums[channel] / std::max<uint64_t>(count, 1));
    };
    colours[255] = {mean(0), mean(1), mean(2), 0};
  }
  Image result{image.width, image.height};
  result.rgba.reserve(4 * image.indices.size());
  for (const char index : image.indices) {
    const auto& colour = colours[uint8_t(index)];
    result.rgba.insert(result.rgba.end(), colour.begin(), colour.end());
  }
  return result;
}

}  // namespace warren::map
