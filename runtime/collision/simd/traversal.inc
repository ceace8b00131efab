// Walking the BVH.

using format::BvhNode;
using Lanes = std::array<float, BvhNode::kWidth>;

/// Takes the lowest lane out of a mask.
inline size_t takeLane(unsigned& mask) {
  const int lane = std::countr_zero(mask);
  mask &= mask - 1;
  return size_t(lane);
}

struct Leaf {
  Leaf(const LevelData& level, format::Packet packet)
      : words(level.packetWords.data() + packet.firstWord), count(packet.count) {}

  unsigned usedLanes() const { return (1U << count) - 1; }
  Float8 coordinate(size_t corner, size_t axis) const {
    return load(words + (format::Packet::kFirstCornerRow + 3 * corner + axis) * count);
  }
  PackedTriangle triangle(size_t lane) const { return {words + lane, count}; }

  const uint32_t* words;
  size_t count;
};

/// A child still to visit. Its key, a float of 0 or more, lies in the high half, so that entries
/// sort as integers.
using Pending = uint64_t;

inline Pending pending(float key, uint32_t child) {
  return uint64_t{std::bit_cast<uint32_t>(key)} << 32 | child;
}

inline float keyOf(Pending entry) { return std::bit_cast<float>(uint32_t(entry >> 32)); }

/// Visits the leaves whose boxes pass `search.test(node, keys)`, lowest key first if the search is
/// ordered. `search.visit(leaf)` may lower `search.limit`, and boxes with keys above it are
/// skipped.
template <class Search>
inline void traverse(const LevelData& level, Search& search) {
  if (level.bvhNodes.empty()) return;
  const BvhNode* nodes = level.bvhNodes.data();
  std::array<Pending, (BvhNode::kWidth - 1) * format::kMaxBvhDepth + 1> stack;
  Pending* top = stack.data();
  uint32_t child = 0;
  for (;;) {
    if ((child & BvhNode::kLeaf) != 0) {
      search.visit(Leaf(level, format::Packet(child)));
      if (search.limit < 0) return;
    } else {
      const BvhNode& node = nodes[child];
      alignas(32) Lanes keys;
      unsigned hits = search.test(node, keys);
      if (hits != 0) {
        size_t lane = takeLane(hits);
        child = node.children[lane];
        if (hits == 0) continue;

        Pending nearest = pending(keys[lane], child);
        const Pending* const firstSibling = top;
        do {
          lane = takeLane(hits);
          Pending other = pending(keys[lane], node.children[lane]);
          Pending* place = top++;
          if constexpr (Search::kOrdered) {
            const Pending nearer = std::min(nearest, other);
            other ^= nearest ^ nearer;
            nearest = nearer;
            for (; place != firstSibling && place[-1] < other; --place) *place = place[-1];
          }
          *place = other;
        } while (hits != 0);
        child = uint32_t(nearest);
        continue;
      }
    }
    do {
      if (top == stack.data()) return;
      --top;
    } while (Search::kOrdered && keyOf(*top) > search.limit);
    child = uint32_t(*top);
  }
}

/// A point or a box that moves along a segment, against eight boxes at once.
struct Slabs {
  /// `reach` is the moving box's half size.
  void setAxis(size_t axis, float from, float motion, float reach) {
    // Widens each interval of t by more than rounding can narrow it.
    constexpr float kSlack = 0x1p-21F;
    constexpr float kLeastMotion = 1e-20F;
    const float inverse = 1 / std::copysign(std::max(std::abs(motion), kLeastMotion), motion);
    const float lead = std::copysign(reach, motion);
    const size_t backwards = std::bit_cast<uint32_t>(motion) >> 31;
    entryRow[axis] = 2 * axis + backwards;
    exitRow[axis] = 2 * axis + 1 - backwards;
    entryFrom[axis] = broadcast(from + lead);
    exitFrom[axis] = broadcast(from - lead);
    entryScale[axis] = broadcast(inverse * (1 - kSlack));
    exitScale[axis] = broadcast(inverse * (1 + kSlack));
  }

  Float8 entry(const BvhNode& node, size_t axis) const {
    return (load(&node.bounds[entryRow[axis]]) - entryFrom[axis]) * entryScale[axis];
  }
  Float8 exit(const BvhNode& node, size_t axis) const {
    return (load(&node.bounds[exitRow[axis]]) - exitFrom[axis]) * exitScale[axis];
  }

  /// The boxes that are met by t = `limit`, and when.
  unsigned test(const BvhNode& node, float limit, Lanes& entries) const {
    const Float8 last = max(max(entry(node, 0), entry(node, 1)), max(entry(node, 2), broadcast(0)));
    const Float8 first =
        min(min(exit(node, 0), exit(node, 1)), min(exit(node, 2), broadcast(limit)));
    store(last, entries.data());
    return atMost(last, first);
  }

  std::array<size_t, 3> entryRow, exitRow;
  std::array<Float8, 3> entryFrom, exitFrom, entryScale, exitScale;
};
