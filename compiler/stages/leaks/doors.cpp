#include "compiler/stages/leaks/doors.hpp"

#include <fmt/format.h>

#include "compiler/stages/plugs/path_finder.hpp"

namespace warren {
namespace {

Diagnostic misfit(const Geometry& geometry, const Doorway::Gap& gap, const PortalPolygon& door,
                  PathFinder& paths) {
  paths.forget();
  paths.spread(door.portal.way[0], door.portal.way[1]);
  std::vector<Vec3d> path = {middleOf(door.corners)};
  if (paths.hasReached(door.portal.way[1]))
    std::ranges::copy(paths.pathTo(door.portal.way[1]).points, std::back_inserter(path));
  const std::string fault = gap.width
                                ? fmt::format("leaves a gap of {:.1f} cm here", *gap.width * 100)
                                : "has no frame beside it here";
  Diagnostic warning{
      DiagnosticCode::DoorDoesNotSeparate,
      fmt::format(
          "a door {}, so shutting it hides little; bring its leaf within {:.0f} cm of its frame",
          fault, kDoorClearance * 100),
      {},
      geometry.frame.out(gap.position).value};
  path.push_back(path.front());
  for (Vec3d point : path) warning.path.push_back(geometry.frame.out(point).value);
  return warning;
}

/// Whether a door is a handle or the like, on one of the leaves that have these boxes.
bool isFitting(const Doorway& doorway, std::span<const Boundsd> leaves) {
  constexpr double kMostJut = 0.2;
  const Boundsd own = boundsOf(doorway.outline);
  return std::ranges::any_of(leaves, [&](const Boundsd& leaf) {
    return leaf.grown(kMostJut).contains(own.min) && leaf.grown(kMostJut).contains(own.max);
  });
}

}  // namespace

std::vector<Diagnostic> checkDoors(const Findings& findings) {
  const auto& [geometry, structure, probeSet, bsp, air, objects] = findings;
  const std::vector<uint32_t>& doorObjects = geometry.mesh.doorObjects;
  if (doorObjects.empty()) return {};
  std::vector<LeafPortal> portals;
  for (const LeafPortal& portal : bsp.graph.portals)
    if (portal.barrier == Barrier::Door && portal.letsAirThrough() && air.isOpen(portal.way[0]))
      portals.push_back(portal);
  const std::vector<PortalPolygon> polygons = polygonsOf(geometry, bsp, portals);
  std::vector<const PortalPolygon*> largest(doorObjects.size());
  for (const PortalPolygon& polygon : polygons)
    if (auto& kept = largest[bsp.faces.doorOf(polygon.face)];
        !kept || polygon.portal.area > kept->portal.area)
      kept = &polygon;

  auto isOpenAir = [](const LeafPortal& portal) { return portal.barrier == Barrier::None; };
  const LeafRegions regions(bsp.graph, isOpenAir);
  PathFinder paths(bsp.graph, isOpenAir);
  std::vector<uint32_t> misfits;
  std::vector<Boundsd> goodLeaves;
  for (uint32_t door = 0; door < doorObjects.size(); ++door) {
    const Doorway& doorway = structure.doorways[door];
    const LeafPortal* portal = largest[door] ? &largest[door]->portal : nullptr;
    if (!portal ||
        (doorway.widestGap && regions.indexOf(portal->way[0]) == regions.indexOf(portal->way[1])))
      misfits.push_back(door);
    else
      goodLeaves.push_back(boundsOf(doorway.outline));
  }

  std::vector<Diagnostic> warnings;
  for (const uint32_t door : misfits) {
    const Doorway& doorway = structure.doorways[door];
    if (isFitting(doorway, goodLeaves)) continue;
    if (largest[door] && doorway.widestGap)
      warnings.push_back(misfit(geometry, *doorway.widestGap, *largest[door], paths));
    else
      warnings.push_back(
          {DiagnosticCode::DoorClosesNothing,
           "a door lies wholly in solid or on a wall; it must stand in an opening",
           {},
           geometry.frame.out(middleOf(bsp.faces.cornersOf(bsp.faces.ofDoor(door)))).value});
    warnings.back().object = objects[doorObjects[door]].name;
  }
  return warnings;
}

}  // namespace warren
