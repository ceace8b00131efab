#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace warren::format {

/// XXH64 with seed 0 (Yann Collet), so that other readers can use any xxHash library.
/// The size must be a multiple of 32 bytes, as every level's is.
uint64_t checksum(std::span<const std::byte> bytes);

}  // namespace warren::format
