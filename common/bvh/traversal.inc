// Walking the BVH.

using format::BvhNode;

/// In each lane, the stretch of t or of distance in which something may be met. It opens at +0 or
/// later.
struct Interval {
  static constexpr size_t kLanes = Floats::kLanes;

  unsigned shut() const { return aboveBits(opens, closes); }
  unsigned open() const { return shut() ^ ((1U << kLanes) - 1); }

  Floats opens, closes;
};

inline unsigned openLanes(const Sixteen<Interval>& intervals) {
  unsigned lanes = 0xffff;
  for (size_t batch = 0; batch < kBatches; ++batch)
    lanes ^= intervals[batch].shut() << batch * kLanes;
  return lanes;
}

/// Fills `ranks` where it lies, since GCC would copy it in halves, which stalls the next load.
inline void rankByOpening(const Sixteen<Interval>& intervals, Sixteen<Ranks>& ranks) {
  for (size_t batch = 0; batch < kBatches; ++batch)
    ranks[batch] =
        rank(intervals[batch].opens, intervals[batch].closes, &kLaneNumbers[batch * kLanes]);
}

/// The rank that follows `last`. After the final one, it is above any float's.
inline uint64_t rankAfter(const Sixteen<Ranks>& ranks, uint64_t last) {
  return leastAbove(ranks, uint32_t(last + 1)) + last + 1;
}

/// The greatest rank of a value that is at most `limit`.
inline uint32_t lastRankWithin(float limit) { return std::bit_cast<uint32_t>(limit) | kLaneBits; }

/// The children that wait their turn, earliest first. Mispredicted branches are most of the cost,
/// so a node's children are never sorted: they share a frame, and the next is found when wanted.
struct EarliestFirst {
  struct Frame {
    Sixteen<Ranks> ranks;
    const BvhNode* node;
    uint64_t next;
  };

  /// Returns the first open child, and keeps the rest in the frame at `top`.
  static uint64_t push(Frame*& top, const BvhNode& node, const Sixteen<Interval>& intervals,
                       unsigned open) {
    if ((open & (open - 1)) == 0) return node.children[std::countr_zero(open)];
    rankByOpening(intervals, top->ranks);
    const uint32_t first = leastAbove(top->ranks, 0);
    top->node = &node;
    top->next = rankAfter(top->ranks, first);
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

/// The children that wait their turn, in stored order, for a search that needs no other.
struct LargestFirst {
  struct Frame {
    const BvhNode* node;
    unsigned lanes;
  };

  static uint64_t push(Frame*& top, const BvhNode& node, const Sixteen<Interval>& /*intervals*/,
                       unsigned open) {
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

/// Visits the leaves for which `search.test(node, batch)` is open. `search.visit(child)` may lower
/// `search.limit`, and ends the search by making it negative.
template <class Order, class Search>
inline void traverse(const BvhView& bvh, Search& search) {
  if (bvh.nodes.empty()) return;
  const BvhNode* nodes = bvh.nodes.data();
  std::array<typename Order::Frame, format::kMaxBvhDepth> stack;
  auto* top = stack.data();
  for (uint64_t child = 0;;) {
    if ((child & BvhNode::kLeaf) == 0) {
      const BvhNode& node = nodes[child];
      Sixteen<Interval> intervals;
      for (size_t batch = 0; batch < kBatches; ++batch) intervals[batch] = search.test(node, batch);
      if (const unsigned open = openLanes(intervals); open != 0) {
        child = Order::push(top, node, intervals, open);
        continue;
      }
    } else {
      search.visit(child);
      if (search.limit < 0) return;
    }
    do {
      if (top == stack.data()) return;
      --top;
    } while (!Order::hasAnyBy(*top, search.limit));
    child = Order::take(top);
  }
}
