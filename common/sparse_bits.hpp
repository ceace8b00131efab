// A set of bits that takes room only where it has some, as the file stores a cell's PVS.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "formats/records.hpp"

namespace warren {

struct SparseBits {
  /// Its time depends on the set's own size alone, and grows as the logarithm of that.
  bool has(uint32_t bit) const {
    const uint32_t word = bit / 32;
    const uint32_t number = word / format::BitBlock::kWords;
    const auto block = std::ranges::lower_bound(blocks, number, {}, &format::BitBlock::number);
    const uint32_t ownBit = 1U << word % format::BitBlock::kWords;
    if (block == blocks.end() || block->number != number || (block->mask & ownBit) == 0)
      return false;
    const auto before = uint32_t(std::popcount(block->mask & (ownBit - 1)));
    return (words[block->firstWord + before] >> bit % 32 & 1) != 0;
  }

  /// Calls `visit(index, word)` for each word that is stored, in rising order.
  template <class Visitor>
  void forEachWord(Visitor visit) const {
    for (const format::BitBlock& block : blocks) {
      uint32_t next = block.firstWord;
      for (uint32_t mask = block.mask; mask != 0; mask &= mask - 1)
        visit(format::BitBlock::kWords * block.number + uint32_t(std::countr_zero(mask)),
              words[next++]);
    }
  }

  template <class Visitor>
  void forEachBit(Visitor visit) const {
    forEachWord([&](uint32_t index, uint32_t word) {
      for (; word != 0; word &= word - 1) visit(32 * index + uint32_t(std::countr_zero(word)));
    });
  }

  std::span<const format::BitBlock> blocks;
  std::span<const uint32_t> words;
};

}  // namespace warren
