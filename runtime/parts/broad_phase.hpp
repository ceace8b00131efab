// Finding which of many moving boxes overlap another.
//
// Each axis is cut into slabs. For each slab, one row of bits says which boxes start by it, and
// another which boxes reach it. This is a range-encoded bitmap index (Chan and Ioannidis, "Bitmap
// index design and evaluation", 1998). A query ANDs six rows, whatever the sizes of the boxes, and
// a move flips one bit for each slab that a side crosses. Unlike a tree it never needs rebuilding,
// and the order of its answers does not depend on how the boxes came to be where they are.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "common/float4.hpp"
#include "warren/geometry/vector.hpp"

namespace warren {

class BroadPhase {
 public:
  /// The slabs divide `space`, and the outermost ones reach on without end. No box is in it yet.
  BroadPhase(const Bounds& space, uint32_t capacity);

  /// Adds a box, or moves the one that has this index.
  void put(uint32_t index, const Bounds& box);
  void remove(uint32_t index);

  bool empty() const { return count_ == 0; }

  /// Calls `visit(index)` for each box that overlaps `box`, in rising order.
  template <class Visitor>
  void forEachOverlapping(const Bounds& box, Visitor visit) const {
    const LaneBounds wanted = inLanes(box);
    forEachInSlabs(slabsOf(wanted), [&](uint32_t index) {
      const LaneBounds& other = boxes_[index];
      if (!anyAbove(max(other.low, wanted.low), min(other.high, wanted.high))) visit(index);
    });
  }

  /// Calls `visit(index)`, in rising order, for each box that a segment may meet by `limit`, a
  /// share of its length. `visit` may lower the limit, and ends the search by making it negative.
  template <class Visitor>
  void forEachOnSegment(Vec3 from, Vec3 to, const float& limit, Visitor visit) const {
    constexpr float kRoundingOfT = 1 + 0x1p-12F;
    constexpr float kLeastMotion = 1e-20F;
    const Float4 start(from.x, from.y, from.z, 0);
    const Float4 motion = Float4(to.x, to.y, to.z, 1) - start;
    const Float4 end = start + motion * (limit * kRoundingOfT);
    const Float4 inverse = 1 / (motion + whereAbove(kLeastMotion, abs(motion), 2 * kLeastMotion));
    forEachInSlabs(slabsOf({min(start, end), max(start, end)}), [&](uint32_t index) {
      const Float4 first = (boxes_[index].low - start) * inverse;
      const Float4 second = (boxes_[index].high - start) * inverse;
      const Float4 leaves = min(max(first, second), limit) * kRoundingOfT;
      if (!anyAbove(greatestOf(min(first, second)), leaves)) visit(index);
    });
  }

 private:
  static constexpr size_t kSides = 6;
  static constexpr uint32_t kSlabs = 64;
  static constexpr size_t kWordsInBatch = 16;

  /// The slab of each side of a box: least x, greatest x, and so for y and z. A greatest side
  /// counts its slabs from the far end, so that every side is in the rows from its own slab on.
  using Slabs = std::array<uint32_t, kSides>;
  /// A box that is absent is in no row.
  static constexpr Slabs kAbsent = {kSlabs, kSlabs, kSlabs, kSlabs, kSlabs, kSlabs};

  /// A box's last lane runs from 0 to 1, which for a segment is its own extent.
  struct LaneBounds {
    Float4 low, high;
  };

  static LaneBounds inLanes(const Bounds& box) {
    return {{box.min.x, box.min.y, box.min.z, 0}, {box.max.x, box.max.y, box.max.z, 1}};
  }

  Slabs slabsOf(const LaneBounds& box) const {
    auto slabsAt = [&](Float4 point) {
      // What is not a number is not above 0, and so becomes 0.
      const Float4 place = (point - corner_) * scale_;
      return std::bit_cast<std::array<float, 4>>(min(whereAbove(place, 0, place), kSlabs - 1));
    };
    const auto low = slabsAt(box.low);
    const auto high = slabsAt(box.high);
    auto fromFarEnd = [](float slab) { return uint32_t(kSlabs - 1 - int(slab)); };
    return {uint32_t(low[0]),    fromFarEnd(high[0]), uint32_t(low[1]),
            fromFarEnd(high[1]), uint32_t(low[2]),    fromFarEnd(high[2])};
  }

  /// Calls `visit(index)` for each box that shares a slab with these on every axis. Many words are
  /// combined before any is visited, so that an empty one costs no branch.
  template <class Visitor>
  void forEachInSlabs(const Slabs& slabs, Visitor visit) const {
    // A box's least side must come by the query's greatest, and the other way round.
    auto rowOf = [&](size_t side) {
      return rows_.data() + rowStart(side, kSlabs - 1 - slabs[side ^ 1]);
    };
    const std::array rows = {rowOf(0), rowOf(1), rowOf(2), rowOf(3), rowOf(4), rowOf(5)};
    for (size_t first = 0; first < words_; first += kWordsInBatch) {
      std::array<uint64_t, kWordsInBatch> words;
      for (size_t word = 0; word < kWordsInBatch; ++word) {
        const size_t at = first + word;
        words[word] =
            rows[0][at] & rows[1][at] & rows[2][at] & rows[3][at] & rows[4][at] & rows[5][at];
      }
      uint32_t waiting = 0;
      for (size_t word = kWordsInBatch; word-- > 0;)
        waiting = 2 * waiting + uint32_t(words[word] != 0);
      while (waiting != 0) {
        const auto word = size_t(std::countr_zero(waiting));
        const auto index = uint32_t(64 * (first + word)) + uint32_t(std::countr_zero(words[word]));
        words[word] &= words[word] - 1;
        waiting &= waiting - uint32_t(words[word] == 0);
        visit(index);
      }
    }
  }

  size_t rowStart(size_t side, size_t slab) const { return (side * kSlabs + slab) * words_; }
  void moveTo(uint32_t index, const Slabs& slabs);

  Float4 corner_;
  Float4 scale_;  // the slabs in a metre
  size_t words_;  // in a row, which has whole batches
  uint32_t count_ = 0;
  std::vector<uint64_t> rows_;
  std::vector<Slabs> slabs_;
  std::vector<LaneBounds> boxes_;
};

}  // namespace warren
