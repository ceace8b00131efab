#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace warren {

inline bool hasBit(std::span<const uint32_t> words, size_t bit) {
  return (words[bit / 32] >> (bit % 32) & 1) != 0;
}

inline void setBit(std::span<uint32_t> words, size_t bit) { words[bit / 32] |= 1U << (bit % 32); }

/// Calls `visit(bit)` for each set bit, in rising order.
template <class Visitor>
void forEachBit(std::span<const uint32_t> words, Visitor visit) {
  for (size_t index = 0; index < words.size(); ++index)
    for (uint32_t word = words[index]; word != 0; word &= word - 1)
      visit(uint32_t(32 * index) + uint32_t(std::countr_zero(word)));
}

}  // namespace warren
