// Two faces that were moved onto shared planes can leave a crack between them. Covers close it, but
// once in many thousands of faces a leaf threads it lengthwise, and joins the air to the solid.
//
// Leaves are convex, so the line from the middle of one through a portal to the middle of the next
// meets no face. If it meets a true triangle, it has gone through such a crack. Each small portal
// is judged so, by itself.
#include "compiler/stages/sealing/cracks.hpp"

#include "compiler/support/parallel.hpp"

namespace warren {

void closeCracks(const Geometry& geometry, const Structure& structure, LeafGraph& graph) {
  parallelFor(graph.portals.size(), [&](uint32_t index) {
    LeafPortal& portal = graph.portals[index];
    auto isBlockedFrom = [&](uint32_t leaf) {
      return geometry.tracer.isBlocked(
          Vec3d(graph.leaves[leaf].middle), Vec3d(portal.middle),
          [&](uint32_t triangle) { return structure.holds(triangle); });
    };
    if (portal.letsAirThrough() && portal.area < geometry.tolerances.pinholeArea &&
        portal.back != graph.outside() &&
        (isBlockedFrom(portal.front) || isBlockedFrom(portal.back)))
      portal.barrier = Barrier::Opaque;
  });
  std::erase_if(graph.portals,
                [](const LeafPortal& portal) { return portal.barrier == Barrier::Opaque; });
}

}  // namespace warren
