// A point or a box that moves along a segment, against the boxes of a node.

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
    // Negated, so that a row is what gets subtracted, which x86 can do as it loads.
    entryScale[axis] = all(-inverse * (1 - kSlack));
    exitScale[axis] = all(-inverse * (1 + kSlack));
    return inverse;
  }

  static Floats row(const BvhNode& node, size_t offset, size_t batch) {
    return Floats::load(reinterpret_cast<const std::byte*>(&node) + offset +
                        batch * sizeof(Floats));
  }

  /// `leading` and `trailing` are the corners of the moving box that enter first and leave last.
  Window test(const BvhNode& node, size_t batch, const std::array<Floats, 3>& leading,
              const std::array<Floats, 3>& trailing, float limit) const {
    const Floats entersX = (leading[0] - row(node, entryRow[0], batch)) * entryScale[0];
    const Floats entersY = (leading[1] - row(node, entryRow[1], batch)) * entryScale[1];
    const Floats entersZ = (leading[2] - row(node, entryRow[2], batch)) * entryScale[2];
    const Floats leavesX = (trailing[0] - row(node, exitRow[0], batch)) * exitScale[0];
    const Floats leavesY = (trailing[1] - row(node, exitRow[1], batch)) * exitScale[1];
    const Floats leavesZ = (trailing[2] - row(node, exitRow[2], batch)) * exitScale[2];
    return {maxBits(maxBits(entersX, entersY), maxBits(entersZ, all(0))),
            minBits(minBits(leavesX, leavesY), minBits(leavesZ, all(limit)))};
  }

  std::array<size_t, 3> entryRow, exitRow;  // in bytes from the node's start
  std::array<Floats, 3> entryScale, exitScale;
};
