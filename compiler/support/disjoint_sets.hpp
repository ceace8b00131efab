#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "warren/surface.hpp"

namespace warren {

/// A union-find structure. Each set is known by its least member, whatever the order of joining.
class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  /// Returns the least member of the set. It halves the path there, which shortens later searches.
  uint32_t find(uint32_t member) {
    while (parents_[member] != member) {
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  void join(uint32_t a, uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

  /// Returns the number of each member's set. Sets are counted in the order of their least members,
  /// and a member that fails `counts(member)` gets kNone. All of a set must pass that, or none.
  template <class Predicate>
  std::vector<uint32_t> numberSets(const Predicate& counts) {
    std::vector<uint32_t> numbers(parents_.size(), kNone);
    uint32_t next = 0;
    for (uint32_t member = 0; member < numbers.size(); ++member) {
      if (!counts(member)) continue;
      const uint32_t least = find(member);
      numbers[member] = least == member ? next++ : numbers[least];
    }
    return numbers;
  }

 private:
  std::vector<uint32_t> parents_;
};

/// Returns how many sets DisjointSets::numberSets() has numbered.
inline uint32_t countOfSets(const std::vector<uint32_t>& numbers) {
  uint32_t count = 0;
  for (const uint32_t number : numbers)
    if (number != kNone) count = std::max(count, number + 1);
  return count;
}

}  // namespace warren
