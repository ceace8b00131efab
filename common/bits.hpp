#pragma once

#include <algorithm>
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

/// Calls `visit(index)` for each index from `first` to before `end` that passes `test`. Many are
/// tested before any is visited, so that a test which cannot be predicted costs no branch.
template <class Test, class Visitor>
void forEachPassing(uint32_t first, uint32_t end, Test test, Visitor visit) {
  for (; first < end; first += 32) {
    uint32_t word = 0;
    for (uint32_t index = std::min(end, first + 32); index-- > first;)
      word = 2 * word + uint32_t(test(index));
    for (; word != 0; word &= word - 1) visit(first + uint32_t(std::countr_zero(word)));
  }
}

}  // namespace warren
