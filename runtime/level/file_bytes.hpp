#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "formats/records.hpp"
#include "warren/result.hpp"

namespace warren {

/// A copy of a file's bytes, aligned as a level's sections are. A mapping would save no reading,
/// since every byte is validated, and would change under the queries if the file did.
class FileBytes {
 public:
  /// `path` is UTF-8.
  static Result<FileBytes> read(const char* path);

  std::span<const std::byte> span() const {
    return {reinterpret_cast<const std::byte*>(lines_.get()), size_};
  }

 private:
  struct alignas(format::kSectionAlignment) CacheLine {
    std::array<std::byte, format::kSectionAlignment> bytes;
  };

  std::unique_ptr<CacheLine[]> lines_;
  size_t size_ = 0;
};

}  // namespace warren
