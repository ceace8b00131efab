// What each leaf is to the cells.
#pragma once

#include "compiler/stages/air/air.hpp"

namespace warren {

enum class LeafRole : uint8_t {
  Closed,
  Playable,
  Void,    ///< It lies behind the walls, where only sight goes.
  Pocket,  ///< It is in a closed space that is too small to deserve a cell.
};

struct LeafRoles {
  std::vector<LeafRole> roles;
  DisjointSets
      spaces;  ///< The leaves of a space are joined by portals that sight passes both ways.
};

/// This also takes out of `bsp` the portals that are mere cracks between the rooms and the void.
LeafRoles assignRoles(const Geometry& geometry, Bsp& bsp, const Air& air, double nookSize);

/// Joins the open leaves across the portals for which `joins(portal)` holds.
DisjointSets joinOpenLeaves(const LeafGraph& graph, const Air& air,
                            Callback<bool(const LeafPortal&)> joins);

}  // namespace warren
