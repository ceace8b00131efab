// The detail that has an inside. The tree knows nothing of it, so locate() asks these.
#pragma once

#include "compiler/stages/sealing/air.hpp"

namespace warren {

struct Props {
  std::vector<uint32_t> triangleBits;  // empty if there are no props
  std::vector<format::BoxNode> boxes;  // in level coordinates
};

/// A piece of detail is a prop if it is closed, or is open only against structure, as a crate with
/// no bottom is against the floor.
Props findProps(const Geometry& geometry, const Structure& structure, const Tree& tree,
                const Air& air);

}  // namespace warren
