// What each stage promises to the next. Builds without NDEBUG, as the sanitised tests are, assert
// these between the stages.
#pragma once

#include "compiler/stages/pvs/pvs.hpp"

namespace warren {

/// Every face lies in its plane, and every triangle that has a face is structure or a door.
bool isValid(const Faces& faces, const Geometry& geometry, const Structure& structure);

/// The leaves fill the tree's box, and every portal lies on its node's splitter, between its sides.
bool isValid(const LeafGraph& graph, const Tree& tree, const Tolerances& tolerances);

/// Air never borders on solid through a portal, and the outside is air just if the level leaks.
bool isValid(const Air& air, const LeafGraph& graph);

/// Every portal is a polygon in its plane between two cells, and those of doors come first.
bool isValid(const CellGraph& cells, const Tolerances& tolerances);

/// The draw order holds each triangle once, the drawn ones first, and sorted by material.
bool isValid(const Clusters& clusters, const Mesh& mesh);

/// Sight goes both ways, and each cell sees itself.
bool isValid(const Pvs& pvs, const CellGraph& cells);

}  // namespace warren
