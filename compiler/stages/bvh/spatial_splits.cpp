// Boxes are split before the tree is built, as in Karras and Aila, "Fast parallel construction of
// high-quality bounding volume hierarchies" (2013). Here they hold whole packets, not triangles, so
// a split costs one slot of a node and copies no vertex.
#include "compiler/stages/bvh/spatial_splits.hpp"

#include <algorithm>
#include <queue>

#include "compiler/support/parallel.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// Only a hollow box is split: one whose triangles' area is under this share of its chance.
constexpr float kMostFilled = 0.1F;
/// A split must save this share of the box's own chance to be worth its slot.
constexpr float kLeastShare = 0.25F;
/// A split must also save this share of the mean chance of all packets.
constexpr float kLeastGain = 0.004F;
/// The best splits come first, up to one for so many triangles. That bounds their time and size.
constexpr size_t kTrianglesForSplit = 6;

struct BoxSplit {
  float gain;  ///< The two halves together are this much less likely to be met than the box.
  uint32_t item;
  std::array<Bounds, 2> halves;

  bool operator<(const BoxSplit& other) const {
    return std::pair(gain, item) < std::pair(other.gain, other.item);
  }
};

/// Returns the roundest binary number in the middle half of a range. Neighbours then split at the
/// same planes, where the tree can part them without overlap.
float roundPlaceIn(float low, float high) {
  const float step = std::ldexp(1.0F, std::ilogb(high - low));
  const float middle = (low + high) / 2;
  const float coarse = std::round(middle / step) * step;
  if (std::abs(coarse - middle) <= (high - low) / 4) return coarse;
  return std::round(middle / step * 2) * step / 2;
}

/// Returns the box round what a packet has between two places along an axis. The part of a triangle
/// there is convex, and each of its corners is an end of the part of an edge.
Bounds boundsBetween(const UnpackedPacket& packet, int axis, float low, float high) {
  Bounds bounds;
  for (const format::PacketTriangle triangle : packet.triangles)
    for (size_t corner = 0; corner < 3; ++corner) {
      Vec3 from = packet.vertices[triangle.corner(corner)];
      Vec3 to = packet.vertices[triangle.corner((corner + 1) % 3)];
      if (from[axis] > to[axis]) std::swap(from, to);
      if (to[axis] < low || from[axis] > high) continue;
      auto at = [&](float place) {
        return pointAlong(from, to, (place - from[axis]) / (to[axis] - from[axis]));
      };
      bounds.add(from[axis] < low ? at(low) : from);
      bounds.add(to[axis] > high ? at(high) : to);
    }
  return bounds;
}

/// Cuts a box across its longest axis, and shrinks each half to what the packet has there.
BoxSplit splitOf(const UnpackedPacket& packet, const Bounds& box, uint32_t item) {
  const int axis = longestAxis(box.size());
  const float place = roundPlaceIn(box.min[axis], box.max[axis]);
  std::array halves = {boundsBetween(packet, axis, box.min[axis], place),
                       boundsBetween(packet, axis, place, box.max[axis])};
  for (Bounds& half : halves)
    for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
      half.min[other] = std::max(half.min[other], box.min[other]);
      half.max[other] = std::min(half.max[other], box.max[other]);
    }
  if (halves[0].empty() || halves[1].empty()) return {0, item, {}};
  return {chanceOf(box) - chanceOf(halves[0]) - chanceOf(halves[1]), item, halves};
}

/// Grows a box by the padding that the format asks for, and by what rounding can have cut off when
/// the box was split.
Bounds padded(const Bounds& box, const Bounds& wholePacket) {
  constexpr float kRounding = 0x1p-21F;  // This is for each metre from the origin.
  const Vec3 rounding = (absolute(box.min) + absolute(box.max)) * kRounding;
  const float padding = length(wholePacket.size()) * format::kBoxPadding;
  return Bounds{box.min - rounding, box.max + rounding}.grown(padding);
}

}  // namespace

std::vector<BvhItem> boxPackets(const Packets& packets) {
  std::vector<BvhItem> wholes(packets.list.size());
  const std::vector<uint32_t> hollow =
      parallelCollect<uint32_t>(wholes.size(), [&](uint32_t number, auto& found) {
        const UnpackedPacket packet = packets.unpack(number);
        Bounds bounds;
        for (const Vec3 vertex : packet.vertices) bounds.add(vertex);
        float area = 0;
        for (const auto triangle : packet.triangles)
          area += length(areaVector(packet.cornersOf(triangle)));
        if (area < kMostFilled * chanceOf(bounds)) found.push_back(number);
        wholes[number] = {bounds, number};
      });
  double total = 0;
  size_t triangles = 0;
  for (const BvhItem& whole : wholes) {
    total += chanceOf(whole.bounds);
    triangles += packets.list[whole.number].triangles;
  }
  const float leastGain = kLeastGain * float(total / double(wholes.size()));

  std::vector<BvhItem> items = wholes;
  std::priority_queue<BoxSplit> splits;
  auto consider = [&](uint32_t index) {
    const auto [box, number] = items[index];
    if (!(chanceOf(box) > leastGain)) return;
    const BoxSplit split = splitOf(packets.unpack(number), box, index);
    if (split.gain > std::max(leastGain, kLeastShare * chanceOf(box))) splits.push(split);
  };
  for (const uint32_t index : hollow) consider(index);
  const size_t mostItems = items.size() + triangles / kTrianglesForSplit;
  while (items.size() < mostItems && !splits.empty()) {
    const BoxSplit split = splits.top();
    splits.pop();
    items[split.item].bounds = split.halves[0];
    items.push_back({split.halves[1], items[split.item].number});
    consider(split.item);
    consider(uint32_t(items.size() - 1));
  }
  for (BvhItem& item : items) item.bounds = padded(item.bounds, wholes[item.number].bounds);
  return items;
}

}  // namespace warren
