#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <system_error>

#include "warren/result.hpp"

namespace warren {

/// A file's bytes: mapped where the system can, and otherwise read into memory.
struct FileBytes {
  struct Release {
    size_t size;
    void operator()(std::byte* first) const;
  };

  /// `path` is UTF-8.
  static Result<FileBytes> open(const char* path);

  std::span<const std::byte> span() const { return {bytes.get(), bytes.get_deleter().size}; }

  std::unique_ptr<std::byte, Release> bytes{nullptr, Release{0}};
};

/// Words a cause alike on every system.
inline Error unreadable(std::error_code cause) {
  return {ErrorCode::Unreadable,
          "cannot read the level: " + cause.default_error_condition().message()};
}

}  // namespace warren
