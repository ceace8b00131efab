// Walking the BVH.

using format::BvhNode;

inline Float16 all(float value) { return Float16::of(value); }

inline LaneValues lanesOf(const Float16& vector) {
  LaneValues lanes;
  store(vector, lanes.data());
  return lanes;
}

/// Takes the lowest lane out of a mask.
inline size_t takeLane(unsigned& mask) {
  const int lane = std::countr_zero(mask);
  mask &= mask - 1;
  return size_t(lane);
}

struct Leaf {
  Leaf(const LevelData& level, uint64_t child)
      : packet(format::Packet::fromChild(child)),
        words(level.packetWords.data() + packet.firstWord) {}

  unsigned usedLanes() const { return (1U << packet.triangles) - 1; }
  /// A lane for each vertex.
  Float16 coordinates(size_t axis) const {
    return Float16::load(words + packet.coordinateRow(axis));
  }
  /// From a lane for each vertex to a lane for each triangle.
  template <int kCorner>
  Float16 atCorner(const Float16& byVertex) const {
    return lookUp<kCorner * format::PacketTriangle::kCornerBits>(byVertex, words);
  }
  PackedTriangle triangle(size_t lane) const { return {words, packet, lane}; }

  format::Packet packet;
  const uint32_t* words;
};

/// In each lane, the stretch of t or of distance in which something may be met. It opens at +0 or
/// later.
struct Window {
  unsigned open() const { return atMost(opens, closes); }

  Float16 opens, closes;
};

/// The rank that follows `last`. After the final one, it is above any float's.
inline uint64_t rankAfter(const Ranks& ranks, uint64_t last) {
  return leastAbove(ranks, uint32_t(last + 1)) + last + 1;
}

/// The greatest rank of a value that is at most `limit`.
inline uint32_t lastRankWithin(float limit) { return std::bit_cast<uint32_t>(limit) | kLaneBits; }

/// The children that wait their turn, earliest first. Mispredicted branches are most of the cost,
/// so a node's children are never sorted: they share a frame, and the next is found when wanted.
struct EarliestFirst {
  struct Frame {
    Ranks ranks;
    const BvhNode* node;
    uint64_t next;
  };

  /// Returns the first open child, and keeps the rest in the frame at `top`.
  static uint64_t push(Frame*& top, const BvhNode& node, const Window& window, unsigned open) {
    if ((open & (open - 1)) == 0) return node.children[std::countr_zero(open)];
    const Ranks ranks = rank(window.opens, window.closes);
    const uint32_t first = leastAbove(ranks, 0);
    top->ranks = ranks;
    top->node = &node;
    top->next = rankAfter(ranks, first);
    ++top;
    return node.children[first & kLaneBits];
  }

  static bool hasAnyBy(const Frame& frame, float limit) {
    return frame.next <= lastRankWithin(limit);
  }

  /// Takes a child from the frame at `top`, and steps past that frame if it has more.
  static uint64_t take(Frame*& top) {
    const uint64_t child = top->node->children[top->next & kLaneBits];
    top->next = rankAfter(top->ranks, top->next);
    top += top->next < kUnranked;
    return child;
  }
};

/// The same in stored order, for a search that needs no order.
struct LargestFirst {
  struct Frame {
    const BvhNode* node;
    unsigned lanes;
  };

  static uint64_t push(Frame*& top, const BvhNode& node, const Window& /*window*/, unsigned open) {
    *top = {&node, open};
    return take(top);
  }

  static bool hasAnyBy(const Frame& /*frame*/, float /*limit*/) { return true; }

  static uint64_t take(Frame*& top) {
    const uint64_t child = top->node->children[takeLane(top->lanes)];
    top += top->lanes != 0;
    return child;
  }
};

/// Visits the leaves for which `search.test(node)` is open. `search.visit(leaf)` may lower
/// `search.limit`, and ends the search by making it negative.
template <class Order, class Search>
inline void traverse(const LevelData& level, Search& search) {
  if (level.bvhNodes.empty()) return;
  const BvhNode* nodes = level.bvhNodes.data();
  std::array<typename Order::Frame, format::kMaxBvhDepth> stack;
  auto* top = stack.data();
  for (uint64_t child = 0;;) {
    if ((child & BvhNode::kLeaf) == 0) {
      const BvhNode& node = nodes[child];
      WARREN_PREFETCH(&node.children.front());
      WARREN_PREFETCH(&node.children.back());
      const Window window = search.test(node);
      if (const unsigned open = window.open(); open != 0) {
        child = Order::push(top, node, window, open);
        continue;
      }
    } else {
      search.visit(Leaf(level, child));
      if (search.limit < 0) return;
    }
    do {
      if (top == stack.data()) return;
      --top;
    } while (!Order::hasAnyBy(*top, search.limit));
    child = Order::take(top);
  }
}

/// A point or a box that moves along a segment, against the boxes of a node.
struct Slabs {
  /// Widens each window by more than rounding can narrow it.
  static constexpr float kSlack = 0x1p-20F;

  /// Returns the inverse of the motion.
  float aim(size_t axis, float motion) {
    constexpr float kLeastMotion = 1e-20F;
    const float inverse = 1 / (motion + std::copysign(kLeastMotion, motion));
    const size_t backwards = std::bit_cast<uint32_t>(motion) >> 31;
    entryRow[axis] = (2 * axis + backwards) * sizeof(LaneValues);
    exitRow[axis] = entryRow[axis] ^ sizeof(LaneValues);
    entryScale[axis] = all(inverse) * all(1 - kSlack);
    exitScale[axis] = all(inverse) * all(1 + kSlack);
    return inverse;
  }

  static Float16 row(const BvhNode& node, size_t offset) {
    return Float16::load(reinterpret_cast<const std::byte*>(&node) + offset);
  }

  /// `leading` and `trailing` are the corners of the moving box that enter first and leave last.
  Window test(const BvhNode& node, const std::array<Float16, 3>& leading,
              const std::array<Float16, 3>& trailing, float limit) const {
    const Float16 entersX = (row(node, entryRow[0]) - leading[0]) * entryScale[0];
    const Float16 entersY = (row(node, entryRow[1]) - leading[1]) * entryScale[1];
    const Float16 entersZ = (row(node, entryRow[2]) - leading[2]) * entryScale[2];
    const Float16 leavesX = (row(node, exitRow[0]) - trailing[0]) * exitScale[0];
    const Float16 leavesY = (row(node, exitRow[1]) - trailing[1]) * exitScale[1];
    const Float16 leavesZ = (row(node, exitRow[2]) - trailing[2]) * exitScale[2];
    return {maxBits(maxBits(entersX, entersY), maxBits(entersZ, all(0))),
            minBits(minBits(leavesX, leavesY), minBits(leavesZ, all(limit)))};
  }

  std::array<size_t, 3> entryRow, exitRow;  // in bytes from the node's start
  std::array<Float16, 3> entryScale, exitScale;
};
