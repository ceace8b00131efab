// Two faces that were moved onto shared planes can leave a crack between them. Covers close it, but
// once in many thousands of faces a leaf threads it lengthwise, and joins the air to the solid.
//
// Leaves are convex, so a line between two points of one meets no face. If it meets a true
// triangle, it has gone through such a crack.
#include "compiler/stages/sealing/cracks.hpp"

#include "compiler/stages/sealing/wafers.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

using IsBlocked = Callback<bool(Vec3 from, Vec3 to)>;

/// Each small portal is judged by itself, from the middles of its two leaves.
void closePinholes(LeafGraph& graph, double pinholeArea, IsBlocked isBlocked) {
  parallelFor(graph.portals.size(), [&](uint32_t index) {
    LeafPortal& portal = graph.portals[index];
    if (portal.letsAirThrough() && portal.area < pinholeArea && portal.back != graph.outside() &&
        (isBlocked(graph.leaves[portal.front].middle, portal.middle) ||
         isBlocked(graph.leaves[portal.back].middle, portal.middle)))
      portal.barrier = Barrier::Opaque;
  });
}

}  // namespace

void closeCracks(const Geometry& geometry, const Structure& structure, Bsp& bsp) {
  const auto isBlocked = [&](Vec3 from, Vec3 to) {
    return geometry.tracer.isBlocked(Vec3d(from), Vec3d(to),
                                     [&](uint32_t triangle) { return structure.holds(triangle); });
  };
  closePinholes(bsp.graph, geometry.tolerances.pinholeArea, isBlocked);
  closeWafers(bsp.tree, bsp.graph, geometry.tolerances.gap, isBlocked);
  std::erase_if(bsp.graph.portals,
                [](const LeafPortal& portal) { return portal.barrier == Barrier::Opaque; });
}

}  // namespace warren
