// Props are the pieces of detail that have an inside. The tree has air where they stand, so
// Level::locate() tests them by themselves.
#pragma once

#include "compiler/stages/sealing/air.hpp"

namespace warren {

struct Props {
  /// A bit is set for each triangle of a prop. There are no words if there are no props.
  std::vector<uint32_t> triangleBits;
  /// This tree has a leaf for each prop, in level coordinates.
  std::vector<format::BoxNode> boxes;
};

/// A piece of detail is a prop if it is closed, or is open only against structure, as a crate with
/// no bottom is against the floor.
Props findProps(const Geometry& geometry, const Structure& structure, const Tree& tree,
                const Air& air);

}  // namespace warren
