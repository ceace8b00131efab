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
  std::vector<Diagnostic> warnings;
  for (uint32_t door = 0; door < doorObjects.size(); ++door) {
    const PortalPolygon* polygon = largest[door];
    const std::optional<Doorway::Gap>& gap = structure.doorways[door].widestGap;
    if (!polygon)
      warnings.push_back(
          {DiagnosticCode::DoorClosesNothing,
           "a door lies wholly in solid or on a wall; it must stand in an opening",
           {},
           geometry.frame.out(middleOf(bsp.faces.cornersOf(bsp.faces.ofDoor(door)))).value});
    else if (gap &&
             regions.indexOf(polygon->portal.way[0]) == regions.indexOf(polygon->portal.way[1]))
      warnings.push_back(misfit(geometry, *gap, *polygon, paths));
    else
      continue;
    warnings.back().object = objects[doorObjects[door]].name;
  }
  return warnings;
}

}  // namespace warren
