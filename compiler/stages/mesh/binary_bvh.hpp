// The binary tree from which the wide one is made.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/records.hpp"
#include "warren/geometry/vector.hpp"

namespace warren {

struct BvhItem {
  Bounds bounds;
  uint32_t triangle;
  format::Corners corners;
};

struct BinaryBvhNode {
  Bounds bounds;
  uint32_t first = 0, count = 0;  // of the items
  uint32_t right = 0;             // relative to this node; 0 in a leaf. The left child comes next.
  bool fitsPacket = false;
};

inline float halfSurface(const Bounds& box) {
  const Vec3 size = box.size();
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Reorders the items, of which there must be one at least. A leaf holds no more than a packet.
std::vector<BinaryBvhNode> buildBinaryBvh(std::span<BvhItem> items);

}  // namespace warren
