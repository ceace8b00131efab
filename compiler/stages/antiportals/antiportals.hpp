// The outlines that a view draws into its depth buffer, in their stored form.
#pragma once

#include "compiler/stages/cells/cell_graph.hpp"
#include "compiler/stages/detail/structure.hpp"
#include "compiler/support/progress.hpp"

namespace warren {

struct Antiportals {
  std::vector<format::Antiportal> list;
  std::vector<format::Float3> corners;
  std::vector<format::BoxNode> boxes;
};

/// A level with no open cell gets none, since its portals do better. `nookSize` gives the level's
/// scale, in metres.
Antiportals makeAntiportals(const Geometry& geometry, const Structure& structure,
                            const CellGraph& cells, double nookSize, ProgressShare progress);

}  // namespace warren
