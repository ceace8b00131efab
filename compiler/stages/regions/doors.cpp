#include "compiler/stages/regions/doors.hpp"

#include "compiler/stages/regions/path_finder.hpp"
#include "compiler/stages/regions/regions.hpp"

namespace warren {
namespace {

bool isOpenAir(const Link& link) { return link.barrier == Barrier::None; }

Warning wayRound(const Space& space, const Opening& door, PathFinder& paths) {
  paths.forget();
  paths.spread(door.link.front, door.link.back);
  std::vector<Vec3d> path = {middleOf(door.polygon)};
  if (paths.hasReached(door.link.back))
    std::ranges::copy(paths.pathTo(door.link.back).points, std::back_inserter(path));
  // The gap is where the path gets behind the door's plane.
  const auto gap = std::find_if(path.begin() + 1, path.end(), [&](Vec3d point) {
    return door.plane.distanceTo(point) < space.tolerances.gap;
  });
  Warning warning{"door-does-not-separate",
                  "a door does not separate its two sides, so closing it hides little; the way "
                  "round it passes here",
                  {},
                  space.frame.out(gap == path.end() ? path.back() : *gap)};
  path.push_back(path.front());
  for (Vec3d point : path) warning.path.push_back(space.frame.out(point));
  return warning;
}

}  // namespace

std::vector<Warning> checkDoors(const Space& space, const LeafGraph& graph, const Air& air,
                                std::span<const std::string> objectNames) {
  const std::vector<uint32_t>& doorObjects = space.mesh.doorObjects;
  if (doorObjects.empty()) return {};
  std::vector<Link> links;
  std::ranges::copy_if(graph.links, std::back_inserter(links), [&](const Link& link) {
    return link.barrier == Barrier::Door && air.isOpen(link.front);
  });
  const std::vector<Opening> openings = findOpenings(space, links);
  std::vector<const Opening*> largest(doorObjects.size());
  for (const Opening& opening : openings)
    if (auto& kept = largest[opening.door]; !kept || opening.link.area > kept->link.area)
      kept = &opening;

  const Regions regions(graph, isOpenAir);
  PathFinder paths(graph, isOpenAir);
  std::vector<Warning> warnings;
  for (size_t door = 0; door < doorObjects.size(); ++door) {
    const Opening* opening = largest[door];
    if (!opening)
      warnings.push_back(
          {"door-closes-nothing",
           "a door lies wholly in solid or on a wall; it must stand in an opening",
           {},
           space.frame.out(middleOf(space.faces.cornersOf(space.faces.faces[door])))});
    else if (regions.indexOf(opening->link.front) == regions.indexOf(opening->link.back))
      warnings.push_back(wayRound(space, *opening, paths));
    else
      continue;
    warnings.back().object = objectNames[doorObjects[door]];
  }
  return warnings;
}

}  // namespace warren
