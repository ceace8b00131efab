// Props are the pieces of detail that have an inside. The tree has air where they stand, so
// Level::locate() tests them by themselves.
#pragma once

#include "compiler/stages/air/air.hpp"

namespace warren {

struct Props {
  /// A bit is set for each triangle of a prop. There are no words if there are no props.
  std::vector<uint32_t> triangleBits;
  /// A bit is set for each of those that faces into its prop. There are no words if none does.
  std::vector<uint32_t> flippedBits;
  /// This tree has a leaf for each prop, in level coordinates.
  std::vector<format::BoxNode> boxes;
  /// A piece has 1 if it is a two-sided prop whose backs can be seen only from inside its box.
  std::vector<uint8_t> hidesItsBacks;
};

/// A piece of detail is a prop if it is closed, or is open only against structure, as a crate with
/// no bottom is against the floor.
Props findProps(const Geometry& geometry, const Structure& structure, const Tree& tree,
                const Air& air, ProgressShare progress = {});

}  // namespace warren
