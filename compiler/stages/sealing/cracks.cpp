// Two faces that were moved onto shared planes can leave a crack between them. Covers close it, but
// once in many thousands of faces a leaf threads it lengthwise, and joins the air to the solid.
//
// Leaves are convex, so a line between two points of one meets no face. If it meets a true
// triangle, it has gone through such a crack.
#include "compiler/stages/sealing/cracks.hpp"

#include <map>

#include "compiler/stages/sealing/regions.hpp"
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

/// A point just past the leaf that lies on one side of a portal, if that is a sheet.
Vec3d pointAcross(const Tree& tree, const LeafPortal& portal, uint32_t sheet, double gap) {
  constexpr double kThickest = 3;  // a wedge's thick end, over its mean
  const Vec3d normal = tree.planes[tree.nodes[portal.node].plane].normal;
  return Vec3d(portal.middle) + normal * (sheet == portal.front ? gap : -gap) * kThickest;
}

/// A sheet of a leaf can thread a crack and have wide portals at both ends. A line within it grazes
/// the walls, so one that is blocked proves little. Its portals into the solid are closed only if
/// it borders on air too, none of its other portals sees any of them, and none leads straight
/// across it out of the solid, as a real opening would.
void closeSheets(const Tree& tree, LeafGraph& graph, const Tolerances& tolerances,
                 IsBlocked isBlocked) {
  std::vector<bool> isSheet(graph.leaves.size());
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf)
    isSheet[leaf] = graph.leaves[leaf].thickness() < tolerances.gap;
  auto isOpen = [](const LeafPortal& portal) {
    return portal.letsAirThrough() && portal.barrier != Barrier::Opaque;
  };
  const Regions regions(graph, [&](const LeafPortal& portal) {
    return isOpen(portal) && !isSheet[portal.front] && !isSheet[portal.back];
  });
  auto isSolid = [&](uint32_t leaf) {
    return !isSheet[leaf] && regions.of(leaf).backArea > regions.of(leaf).frontArea;
  };
  auto forEachPortalOfSheet = [&](auto visit) {
    for (LeafPortal& portal : graph.portals)
      for (const uint32_t leaf : {portal.front, portal.back})
        if (isSheet[leaf] && isOpen(portal)) visit(leaf, portal, portal.beyond(leaf));
  };

  std::vector<bool> bordersAir(graph.leaves.size());
  std::vector<bool> bordersSolid(graph.leaves.size());
  forEachPortalOfSheet([&](uint32_t sheet, const LeafPortal& /*portal*/, uint32_t beyond) {
    if (!isSheet[beyond]) (isSolid(beyond) ? bordersSolid : bordersAir)[sheet] = true;
  });
  struct Suspect {
    std::vector<LeafPortal*> intoSolid;
    std::vector<Vec3> otherMiddles;
  };
  std::map<uint32_t, Suspect> suspects;
  forEachPortalOfSheet([&](uint32_t sheet, LeafPortal& portal, uint32_t beyond) {
    if (!bordersAir[sheet] || !bordersSolid[sheet]) return;
    if (isSolid(beyond))
      suspects[sheet].intoSolid.push_back(&portal);
    else
      suspects[sheet].otherMiddles.push_back(portal.middle);
  });
  for (const auto& entry : suspects) {
    const Suspect& suspect = entry.second;
    auto mayLeadAcross = [&](const LeafPortal* portal) {
      if (portal->barrier == Barrier::Door || portal->back == graph.outside()) return true;
      return portal->area >= tolerances.pinholeArea &&
             !isSolid(tree.leafAt(pointAcross(tree, *portal, entry.first, tolerances.gap)));
    };
    auto isSeen = [&](const LeafPortal* portal) {
      return !std::ranges::all_of(suspect.otherMiddles,
                                  [&](Vec3 middle) { return isBlocked(middle, portal->middle); });
    };
    if (std::ranges::any_of(suspect.intoSolid, mayLeadAcross) ||
        std::ranges::any_of(suspect.intoSolid, isSeen))
      continue;
    for (LeafPortal* portal : suspect.intoSolid) portal->barrier = Barrier::Opaque;
  }
}

}  // namespace

void closeCracks(const Geometry& geometry, const Structure& structure, Bsp& bsp) {
  auto& portals = bsp.graph.portals;
  const auto isBlocked = [&](Vec3 from, Vec3 to) {
    return geometry.tracer.isBlocked(Vec3d(from), Vec3d(to),
                                     [&](uint32_t triangle) { return structure.holds(triangle); });
  };
  closePinholes(bsp.graph, geometry.tolerances.pinholeArea, isBlocked);
  closeSheets(bsp.tree, bsp.graph, geometry.tolerances, isBlocked);
  auto isClosed = [](const LeafPortal& portal) { return portal.barrier == Barrier::Opaque; };
  portals.erase(std::remove_if(portals.begin(), portals.end(), isClosed), portals.end());
}

}  // namespace warren
