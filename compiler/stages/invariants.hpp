// What each stage promises to the next, in the order of the stages. Builds without NDEBUG, as the
// sanitised tests are, assert these after each stage.
#pragma once

#include "compiler/stages/file/level_writer.hpp"

namespace warren {

/// No two vertices are equal, each triangle lies in the run of its surface, and the bounds hold all
/// the geometry.
bool isValid(const Mesh& mesh);

/// Each node lies within its box in its parent, and the packets hold just the triangles that
/// collide and have three vertices.
bool isValid(const Bvh& bvh, const Mesh& mesh);

/// The pieces hold just the triangles that seal or are detail, and each piece obeys its mark.
bool isValid(const Structure& structure, const Mesh& mesh);

/// No probe sees more than all round, and the seeds lie in the box.
bool isValid(const ProbeSet& probeSet, const Boundsd& box);

/// Every face lies in its plane, and every triangle that has a face is structure or a door.
bool isValid(const Faces& faces, const Geometry& geometry, const Structure& structure);

/// The subtrees nest within the format's depth. Unless the tree gave up on a tangle, each face's
/// plane is a splitter.
bool isValid(const Tree& tree, const Faces& faces);

/// The leaves fill the tree's box, and every portal lies on its node's splitter, between its sides.
bool isValid(const LeafGraph& graph, const Tree& tree, const Tolerances& tolerances);

/// No way leads from open space into solid, and no seed of a sealed level leaks.
bool isValid(const Air& air, const LeafGraph& graph, const Tolerances& tolerances);

/// Every triangle of a prop is detail, and lies within the root of the props' boxes.
bool isValid(const Props& props, const Mesh& mesh, const Structure& structure);

/// Every portal is a polygon in its plane between two cells, and those of doors come first.
bool isValid(const CellGraph& cells, const Tolerances& tolerances);

/// The draw order holds each triangle once, the drawn ones first, and sorted by material.
bool isValid(const Clusters& clusters, const Mesh& mesh);

/// Each cell sees itself, and sight goes both ways unless there are one-way portals.
bool isValid(const Pvs& pvs, const CellGraph& cells);

/// Each outline is made of closed loops, which lie within its slab.
bool isValid(const Antiportals& antiportals);

/// The volumes are in the order of their objects, and each facet lies within its volume's box.
bool isValid(const Volumes& volumes);

/// The file passes every check that the runtime makes when it opens one.
bool isValid(std::span<const std::byte> file);

}  // namespace warren
