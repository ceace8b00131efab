// Images in the common formats, and the compression that PNG shares with ZIP, by way of stb.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace warren::map {

/// An image may have this many pixels each way.
inline constexpr uint32_t kMaxImageSide = 8192;

struct Image {
  uint32_t width = 0, height = 0;
  std::vector<uint8_t> rgba{};  ///< The rows run from the top down.
};

/// Throws an InputError unless both sides are from 1 to kMaxImageSide.
void checkImageSize(uint64_t width, uint64_t height);

/// Reads a PNG, a TGA or a BMP. Throws an InputError.
Image decodeImage(std::string_view bytes);

/// Reads a JPEG's size, and leaves the pixels out. It is opaque and goes into a glTF as it is, so
/// it need not be decoded, which Debian's stb does unsafely. Throws an InputError.
Image measureJpeg(std::string_view bytes);

std::string encodePng(const Image& image);

/// Unpacks a bare deflate stream of under a gigabyte. Throws an InputError unless it has `size`
/// bytes.
std::string inflate(std::string packed, size_t size);

}  // namespace warren::map
