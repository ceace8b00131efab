#pragma once

#include <utility>
#include <vector>

#include "common/bits.hpp"
#include "common/sparse_bits.hpp"

namespace warren {

/// The owner of a SparseBits.
struct PackedBits {
  SparseBits view() const { return {blocks, words}; }

  /// Adds a word that comes after all the others.
  void addWord(uint32_t index, uint32_t word) {
    if (word == 0) return;
    const uint32_t number = index / format::BitBlock::kWords;
    if (blocks.empty() || blocks.back().number != number)
      blocks.push_back({number, 0, uint32_t(words.size())});
    blocks.back().mask |= 1U << index % format::BitBlock::kWords;
    words.push_back(word);
  }

  std::vector<format::BitBlock> blocks;
  std::vector<uint32_t> words;
};

/// A large set of bits of which few are set. A second set says which words are in use, so that
/// finding those takes a thousandth of the time that the bits would.
class BitSet {
 public:
  explicit BitSet(size_t size)
      : words_(format::wordsFor(size)), used_(format::wordsFor(words_.size())) {}

  bool has(uint32_t bit) const { return hasBit(words_, bit); }

  /// It has no branch, which the processor could not predict.
  void addIf(bool isWanted, uint32_t bit) {
    words_[bit / 32] |= uint32_t(isWanted) << bit % 32;
    used_[bit / 1024] |= uint32_t(isWanted) << bit / 32 % 32;
  }
  void add(uint32_t bit) { addIf(true, bit); }

  void remove(uint32_t bit) {
    words_[bit / 32] &= ~(1U << bit % 32);
    if (words_[bit / 32] == 0) used_[bit / 1024] &= ~(1U << bit / 32 % 32);
  }

  /// Returns the first bit from `first` on that is set, or kNone.
  uint32_t next(uint32_t first) const {
    const uint32_t word = first / 32;
    if (word >= words_.size()) return format::kNone;
    if (const uint32_t bits = words_[word] >> first % 32; bits != 0)
      return first + uint32_t(std::countr_zero(bits));
    uint32_t wanted = ~1U << word % 32;
    for (uint32_t block = word / 32; block < used_.size(); ++block) {
      if (const uint32_t mask = used_[block] & wanted; mask != 0) {
        const uint32_t found = 32 * block + uint32_t(std::countr_zero(mask));
        return 32 * found + uint32_t(std::countr_zero(words_[found]));
      }
      wanted = ~0U;
    }
    return format::kNone;
  }

  /// Returns the set, and leaves this one empty.
  PackedBits take() {
    PackedBits packed;
    forEachBit(used_,
               [&](uint32_t index) { packed.addWord(index, std::exchange(words_[index], 0)); });
    std::ranges::fill(used_, 0U);
    return packed;
  }

 private:
  std::vector<uint32_t> words_, used_;
};

}  // namespace warren
