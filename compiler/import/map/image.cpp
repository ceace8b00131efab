#include "compiler/import/map/image.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "compiler/support/input_error.hpp"

// The linter would judge stb's own code, so it is shown only the declarations.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
// A program that links the compiler may have a copy of stb too.
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#endif
// stb believes the length that a PNG's chunk states. No image within the limits needs a gigabyte.
#define STBI_MALLOC(size) std::malloc(size)
#define STBI_REALLOC(block, size) ((size) >> 30 == 0 ? std::realloc(block, size) : nullptr)
#define STBI_FREE(block) std::free(block)
#define STBI_ONLY_BMP
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
// If a PNG's first IDAT chunk is empty, stb copies no bytes to null, which memcpy does not allow.
#define memcpy(to, from, size) std::copy_n((const char*)(from), size, (char*)(to))
#include <stb_image.h>
#undef memcpy
#include <stb_image_write.h>

namespace warren::map {
namespace {

/// stb takes whatever a TGA or a BMP lacks for zeros. This notes that it asked for more.
struct ImageStream {
  std::string_view rest;
  bool isCutShort = false;

  static int read(void* user, char* buffer, int size) {
    auto& stream = *static_cast<ImageStream*>(user);
    if (stream.rest.empty() && size > 0) stream.isCutShort = true;
    const size_t count = stream.rest.copy(buffer, size_t(size));
    std::fill(buffer + count, buffer + size, '\0');
    stream.rest.remove_prefix(count);
    return int(count);
  }
  static void skip(void* user, int count) {
    std::string_view& rest = static_cast<ImageStream*>(user)->rest;
    rest.remove_prefix(std::min(size_t(count), rest.size()));
  }
  static int isAtEnd(void* user) { return int(static_cast<ImageStream*>(user)->rest.empty()); }
};

constexpr stbi_io_callbacks kImageCallbacks = {ImageStream::read, ImageStream::skip,
                                               ImageStream::isAtEnd};

}  // namespace

void checkImageSize(uint64_t width, uint64_t height) {
  if (std::min(width, height) == 0 || std::max(width, height) > kMaxImageSide)
    throw InputError("an image is {} by {} pixels, and must have from 1 to {} each way", width,
                     height, kMaxImageSide);
}

Image decodeImage(std::string_view bytes) {
  // No format packs a pixel into less than a bit, and then by more than deflate's 1,032 to 1.
  constexpr uint64_t kMostPixelsInByte = 8 * 1032;
  int width = 0, height = 0, channels = 0;
  ImageStream header{bytes};
  if (stbi_info_from_callbacks(&kImageCallbacks, &header, &width, &height, &channels) == 0)
    throw InputError("it is damaged, or is not a PNG, JPEG, TGA or BMP image");
  // A BMP whose rows run from the top has a negative height.
  const auto rows = uint64_t(std::abs(int64_t{height}));
  checkImageSize(uint32_t(width), rows);
  if (uint64_t(width) * rows > kMostPixelsInByte * bytes.size())
    throw truncatedFile("it ends inside its pixels");

  ImageStream stream{bytes};
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&kImageCallbacks, &stream, &width, &height, &channels, 4),
      stbi_image_free);
  if (stream.isCutShort) throw truncatedFile("it ends inside its pixels");
  if (!pixels) {
    const char* reason = stbi_failure_reason();
    throw InputError("the image is damaged: {}",
                     reason != nullptr ? reason : "it cannot be decoded");
  }
  return {uint32_t(width),
          uint32_t(height),
          {pixels.get(), pixels.get() + size_t(width) * size_t(height) * 4}};
}

// A segment is 0xff, a marker and a length that counts itself. The frame's has the size.
Image measureJpeg(std::string_view bytes) {
  constexpr size_t kFrameBytes = 9;
  auto byteAt = [&](size_t place) { return uint32_t(uint8_t(bytes[place])); };
  auto wordAt = [&](size_t place) { return byteAt(place) << 8 | byteAt(place + 1); };
  for (size_t place = 2; place + kFrameBytes <= bytes.size() && byteAt(place) == 0xff;) {
    const uint32_t marker = byteAt(place + 1);
    if (marker >= 0xc0 && marker <= 0xc2) {
      checkImageSize(wordAt(place + 7), wordAt(place + 5));
      if (bytes.find("\xff\xd9", place) == std::string_view::npos)
        throw truncatedFile("it ends inside its pixels");
      return {wordAt(place + 7), wordAt(place + 5)};
    }
    // A marker may be padded with more of 0xff.
    place += marker == 0xff ? 1 : 2 + wordAt(place + 2);
  }
  throw InputError("the JPEG is damaged, or of a kind that a glTF cannot hold");
}

std::string encodePng(const Image& image) {
  std::string bytes;
  auto append = [](void* user, void* data, int size) {
    static_cast<std::string*>(user)->append(static_cast<const char*>(data), size_t(size));
  };
  if (stbi_write_png_to_func(append, &bytes, int(image.width), int(image.height), 4,
                             image.rgba.data(), 0) == 0)
    throw std::bad_alloc();
  return bytes;
}

std::string inflate(std::string packed, size_t size) {
  constexpr size_t kMostBytesInByte = 1032;
  // stb reads ahead, and counts on the checksum that follows a stream in a PNG.
  packed.append(4, '\0');
  std::string bytes(std::min(size, kMostBytesInByte * packed.size()), '\0');
  if (stbi_zlib_decode_noheader_buffer(bytes.data(), int(bytes.size()), packed.data(),
                                       int(packed.size())) != int(size))
    throw InputError("it is damaged, or has a password");
  return bytes;
}

}  // namespace warren::map
