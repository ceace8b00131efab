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
    const Slabs slabs = slabsOf(box);
    std::array<const uint64_t*, kSides> rows;
    // A box's least side must come by the query's greatest, and the other way round.
    for (size_t side = 0; side < kSides; ++side)
      rows[side] = rows_.data() + rowStart(side, kSlabs - 1 - slabs[side ^ 1]);
    for (size_t word = 0; word < words_; ++word) {
      uint64_t bits = rows[0][word] & rows[1][word] & rows[2][word] & rows[3][word] &
                      rows[4][word] & rows[5][word];
      for (; bits != 0; bits &= bits - 1) {
        const auto index = uint32_t(64 * word) + uint32_t(std::countr_zero(bits));
        if (boxes_[index].overlaps(box)) visit(index);
      }
    }
  }

 private:
  static constexpr size_t kSides = 6;
  static constexpr uint8_t kSlabs = 64;

  /// The slab of each side of a box: least x, greatest x, and so for y and z. A greatest side
  /// counts its slabs from the far end, so that every side is in the rows from its own slab on.
  using Slabs = std::array<uint8_t, kSides>;
  /// A box that is absent is in no row.
  static constexpr Slabs kAbsent = {kSlabs, kSlabs, kSlabs, kSlabs, kSlabs, kSlabs};

  Slabs slabsOf(const Bounds& box) const {
    // With its arguments in this order, std::max also turns what is not a number into 0.
    auto slab = [](float place) { return uint8_t(std::min(kSlabs - 1.0F, std::max(0.0F, place))); };
    auto fromFarEnd = [&](float place) { return uint8_t(kSlabs - 1 - slab(place)); };
    const Vec3 low = box.min - corner_;
    const Vec3 high = box.max - corner_;
    return {slab(low.x * scale_.x), fromFarEnd(high.x * scale_.x),
            slab(low.y * scale_.y), fromFarEnd(high.y * scale_.y),
            slab(low.z * scale_.z), fromFarEnd(high.z * scale_.z)};
  }
  size_t rowStart(size_t side, size_t slab) const { return (side * kSlabs + slab) * words_; }
  void moveTo(uint32_t index, Slabs slabs);

  Vec3 corner_;
  Vec3 scale_;    // the slabs in a metre
  size_t words_;  // in a row
  uint32_t count_ = 0;
  std::vector<uint64_t> rows_;
  std::vector<Slabs> slabs_;
  std::vector<Bounds> boxes_;
};

}  // namespace warren
