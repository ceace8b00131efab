#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "warren/result.hpp"

namespace warren {

/// A file's bytes: mapped where the system has mmap, and otherwise read into memory.
struct FileBytes {
  struct Release {
    size_t size;
    void operator()(std::byte* first) const;
  };

  static Result<FileBytes> open(const char* path);

  std::span<const std::byte> span() const { return {bytes.get(), bytes.get_deleter().size}; }

  std::unique_ptr<std::byte, Release> bytes{nullptr, Release{0}};
};

}  // namespace warren
