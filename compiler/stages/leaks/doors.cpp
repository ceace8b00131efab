#include "compiler/stages/leaks/doors.hpp"

#include "compiler/stages/plugs/path_finder.hpp"

namespace warren {
namespace {

Diagnostic wayRound(const Geometry& geometry, const PortalPolygon& door, PathFinder& paths) {
  paths.forget();
  paths.spread(door.portal.way[0], door.portal.way[1]);
  std::vector<Vec3d> path = {middleOf(door.corners)};
  if (paths.hasReached(door.portal.way[1]))
    std::ranges::copy(paths.pathTo(door.portal.way[1]).points, std::back_inserter(path));
  // The opening is where the path gets behind the door's plane.
  const auto opening = std::find_if(path.begin() + 1, path.end(), [&](Vec3d point) {
    return door.plane.distanceTo(point) < geometry.tolerances.gap;
  });
  Diagnostic warning{DiagnosticCode::DoorDoesNotSeparate,
                     "a door does not separate its two sides, so closing it hides little; the way "
                     "round it passes here",
                     {},
                     geometry.frame.out(opening == path.end() ? path.back() : *opening).value};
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
    if (!polygon)
      warnings.push_back(
          {DiagnosticCode::DoorClosesNothing,
           "a door lies wholly in solid or on a wall; it must stand in an opening",
           {},
           geometry.frame.out(middleOf(bsp.faces.cornersOf(bsp.faces.ofDoor(door)))).value});
    else if (regions.indexOf(polygon->portal.way[0]) == regions.indexOf(polygon->portal.way[1]))
      warnings.push_back(wayRound(geometry, *polygon, paths));
    else
      continue;
    warnings.back().object = objects[doorObjects[door]].name;
  }
  return warnings;
}

}  // namespace warren
