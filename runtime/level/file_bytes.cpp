#include "runtime/level/file_bytes.hpp"

#include <bit>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <new>

namespace warren {
namespace {

/// Words a cause alike on every system.
Error unreadable(const std::error_condition& cause) {
  return {ErrorCode::Unreadable, "cannot read the level: " + cause.message()};
}

/// Whether text is well formed by RFC 3629.
bool isWellFormed(std::u8string_view text) {
  constexpr std::array<uint32_t, 5> kLeastOfSize = {0, 0, 0x80, 0x800, 0x10000};
  while (!text.empty()) {
    const auto ones = size_t(std::countl_one(uint8_t(text[0])));
    const size_t size = std::max<size_t>(ones, 1);
    if (ones == 1 || size > 4 || size > text.size()) return false;
    uint32_t code = text[0] & 0x7fU >> ones;
    for (const char8_t next : text.substr(1, size - 1)) {
      if ((next & 0xc0) != 0x80) return false;
      code = code << 6 | (next & 0x3fU);
    }
    const bool isSurrogate = code >= 0xd800 && code < 0xe000;
    if (code < kLeastOfSize[size] || code > 0x10ffff || isSurrogate) return false;
    text.remove_prefix(size);
  }
  return true;
}

}  // namespace

Result<FileBytes> FileBytes::read(const char* path) {
  const std::u8string_view text(reinterpret_cast<const char8_t*>(path));
  // Where paths are wide, as on Windows, making one of text that is not UTF-8 would throw.
  constexpr bool kPathsAreWide = sizeof(std::filesystem::path::value_type) > 1;
  if (kPathsAreWide && !isWellFormed(text)) return unreadable(std::errc::no_such_file_or_directory);
  const std::filesystem::path native(text);

  std::error_code cause;
  const uintmax_t size = std::filesystem::file_size(native, cause);
  if (cause) return unreadable(cause.default_error_condition());
  if (size > PTRDIFF_MAX / 2) return unreadable(std::errc::file_too_large);
  std::ifstream file(native, std::ios::binary);
  if (!file) return unreadable(std::errc(errno));

  FileBytes copy;
  copy.size_ = size_t(size);
  copy.lines_.reset(new (std::nothrow) CacheLine[copy.size_ / sizeof(CacheLine) + 1]);
  if (!copy.lines_) return unreadable(std::errc::not_enough_memory);
  if (!file.read(reinterpret_cast<char*>(copy.lines_.get()), std::streamsize(size)))
    return unreadable(std::errc::io_error);
  return copy;
}

}  // namespace warren
