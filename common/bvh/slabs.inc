// A point or a box that moves along a segment, against the boxes of a node: Kay and Kajiya's slabs,
// "Ray tracing complex scenes" (1986). A side at b is passed at t = b * scale + offset.

/// One over each part of a motion. It is never infinite.
inline Axes inverseOf(Axes motion) {
  constexpr float kLeastMotion = 1e-20F;
  return flipBy(Axes::of(1), motion) / max(abs(motion), Axes::of(kLeastMotion));
}

/// Half the size of a moving box, grown by more than rounding can misplace it within the level.
inline Axes withRounding(const BvhView& bvh, Axes from, Axes motion, Axes half) {
  constexpr float kRounding = 0x1p-20F;  // for each metre
  return half + (half + abs(from) + min(abs(motion), Axes::of(bvh.extent))) * Axes::of(kRounding);
}

/// By the axes along which a motion runs backwards: for each axis, where in a node the row of sides
/// is that it enters by, and that it leaves by, in bytes.
constexpr auto kRowsByDirection = [] {
  std::array<std::array<size_t, 8>, kAllAxes + 1> rows{};
  for (size_t backwards = 0; backwards <= kAllAxes; ++backwards)
    for (size_t row = 0; row < 6; ++row)
      rows[backwards][row] = (row ^ (backwards >> row / 2 & 1)) * sizeof(LaneValues);
  return rows;
}();

class Slabs {
 public:
  Slabs(Axes from, Axes inverse, Axes half) {
    const Axes ahead = flipBy(half, inverse);
    const Axes entries = flipBy(from + ahead, Axes::of(-1)) * inverse;
    const Axes exits = (ahead - from) * inverse;
    const auto& rows = kRowsByDirection[negatives(inverse)];
    x_ = {spread<0>(inverse), {spread<0>(entries), rows[0]}, {spread<0>(exits), rows[1]}};
    y_ = {spread<1>(inverse), {spread<1>(entries), rows[2]}, {spread<1>(exits), rows[3]}};
    z_ = {spread<2>(inverse), {spread<2>(entries), rows[4]}, {spread<2>(exits), rows[5]}};
  }

  /// Only a search whose answer does not depend on the boxes that it enters may set `kMayFuse`.
  template <bool kMayFuse>
  Interval test(const BvhNode& node, size_t batch, float limit) const {
    auto passes = [&](const Floats& scale, const Side& side) {
      const auto& row = *reinterpret_cast<const LaneValues*>(
          reinterpret_cast<const std::byte*>(&node) + side.row);
      const Floats places = Floats::load(&row[batch * kLanes]);
      return kMayFuse ? multiplyAdd(places, scale, side.offset) : places * scale + side.offset;
    };
    auto enters = [&](const Slab& slab) { return passes(slab.scale, slab.entry); };
    auto leaves = [&](const Slab& slab) { return passes(slab.scale, slab.exit); };
    return {maxBits(maxBits(enters(x_), all(0)), maxBits(enters(y_), enters(z_))),
            minBits(minBits(leaves(x_), all(limit)), minBits(leaves(y_), leaves(z_)))};
  }

 private:
  struct Side {
    Floats offset;
    size_t row;
  };
  struct Slab {
    Floats scale;
    Side entry, exit;
  };

  Slab x_, y_, z_;
};
