#include "compiler/stages/leaks/holes.hpp"

#include <set>

#include "common/box_tree.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/stages/leaks/leak_cut.hpp"
#include "compiler/stages/mesh/samples.hpp"
#include "compiler/stages/plugs/path_finder.hpp"
#include "compiler/support/disjoint_sets.hpp"

namespace warren {
namespace {

/// A hole's polygons have planes that face outward.
using Hole = std::vector<PortalPolygon>;

/// Polygons that touch are one hole.
std::vector<Hole> gatherHoles(std::vector<PortalPolygon> polygons, double gap) {
  std::vector<Boundsd> boxes;
  boxes.reserve(polygons.size());
  for (const PortalPolygon& polygon : polygons)
    boxes.push_back(boundsOf(polygon.corners).grown(gap));
  DisjointSets sets(polygons.size());
  const auto tree = buildBoxTree(boxes, [](const Boundsd& box) { return Bounds(box); });
  for (uint32_t index = 0; index < boxes.size(); ++index)
    forEachLeaf(
        tree, [own = Bounds(boxes[index])](const Bounds& box) { return box.overlaps(own); },
        [&](uint32_t other) { sets.join(index, other); });

  std::vector<Hole> holes(polygons.size());
  for (uint32_t index = 0; index < polygons.size(); ++index)
    holes[sets.find(index)].push_back(std::move(polygons[index]));
  std::erase_if(holes, [](const Hole& hole) { return hole.empty(); });
  return holes;
}

/// Returns the share of a hole's area that has no detail over it within `reach` metres, by
/// sampling.
double openShareOf(const Geometry& geometry, const Structure& structure, const Hole& hole,
                   double reach) {
  constexpr uint32_t kRays = 64;
  double area = 0;
  double open = 0;
  for (const auto& [portal, plane, face, corners] : hole) {
    const auto rays = uint32_t(1 + kRays / hole.size());
    for (uint32_t ray = 0; ray < rays; ++ray) {
      const Vec3d spread = spreadPoint(ray);
      const Vec3d onEdge =
          pointAlong(corners[ray % corners.size()], corners[(ray + 1) % corners.size()], spread.x);
      const Vec3d point = pointAlong(middleOf(corners), onEdge, std::sqrt(spread.y));
      const bool isCovered = geometry.tracer.isBlocked(
          point - plane.normal * reach, point + plane.normal * reach,
          [&](uint32_t triangle) { return structure.mayPromote(triangle); });
      area += areaOf(corners) / rays;
      open += isCovered ? 0 : areaOf(corners) / rays;
    }
  }
  return area > 0 ? open / area : 0;
}

struct HoleShape {
  Vec3d position;
  double area;
  Polygon outline;
  std::vector<Vec3d> rim;
  const LeafPortal* central;
};

// Where no splitter lies across a hole, the cut bulges out of it. Its rim is still where the cut
// meets the faces, and the sum of its area vectors depends on the rim alone, by Stokes's theorem.
HoleShape measure(const Geometry& geometry, const Structure& structure, const Hole& hole) {
  // The share of the cut's area that faces one way: it is flat from the first, and under the second
  // it goes round something, and has no rim to be drawn back to.
  constexpr double kFlat = 0.95;
  constexpr double kClosed = 0.02;
  auto touchesFace = [&](Vec3d point) {
    return geometry.tracer.isNear(point, geometry.tolerances.rimReach,
                                  [&](uint32_t triangle) { return structure.holds(triangle); });
  };
  std::vector<Vec3d> corners;
  double area = 0;
  Vec3d centre;
  Vec3d outward;
  for (const PortalPolygon& polygon : hole) {
    const double part = areaOf(polygon.corners);
    area += part;
    centre += middleOf(polygon.corners) * part;
    outward += polygon.plane.normal * part;
    corners.insert(corners.end(), polygon.corners.begin(), polygon.corners.end());
  }
  // The centre of a ring or a corner is not in the hole, but that of the nearest polygon is.
  const PortalPolygon& central =
      *std::ranges::min_element(hole, {}, [&](const PortalPolygon& polygon) {
        return distance(middleOf(polygon.corners) * area, centre);
      });
  const double flatness = length(outward) / area;
  const Vec3d normal = flatness > kClosed ? normalise(outward) : central.plane.normal;
  HoleShape shape{
      middleOf(central.corners), area, convexHull(corners, normal), {}, &central.portal};
  std::ranges::copy_if(corners, back_inserter(shape.rim), touchesFace);
  if (flatness >= kFlat || flatness <= kClosed) return shape;

  Polygon outline = convexHull(shape.rim, normal);
  if (outline.size() < 3 || 2 * areaOf(outline) < length(outward)) return shape;
  if (const Vec3d middle = middleOf(outline); !touchesFace(middle)) shape.position = middle;
  shape.area = length(outward);
  shape.outline = std::move(outline);
  return shape;
}

std::vector<std::string> objectsAlong(const Geometry& geometry, std::span<const Vec3d> rim,
                                      std::span<const SceneObject> objects) {
  constexpr size_t kMostCorners = 64;
  std::set<std::string> names;
  for (size_t i = 0; i < rim.size(); i += 1 + rim.size() / kMostCorners)
    geometry.tracer.forEachNear(rim[i], geometry.tolerances.rimReach, [&](uint32_t triangle) {
      names.insert(objects[geometry.mesh.surfaceOf(triangle).object].name);
    });
  return {names.begin(), names.end()};
}

/// A doorway can be a smaller cut than the hole behind it, and so can a fence round one seed's
/// corner. So holes are sought from the leaking seeds and from a probe in each larger room that
/// leaks. The smaller half of the probes may stand in shafts and hollow walls.
std::vector<Seed> seedsInLeakingRooms(const Findings& findings) {
  const Tree& tree = findings.bsp.tree;
  std::vector<AirProbe> rooms;
  for (const AirProbe& probe : findings.probeSet.probes)
    if (probe.seemsIndoors() && findings.air.regions.reachesOutside(tree.leafAt(probe.point)))
      rooms.push_back(probe);
  std::ranges::stable_sort(rooms, std::greater(), &AirProbe::medianDistance);
  std::vector<Seed> seeds = findings.air.leakingSeeds;
  for (const AirProbe& room : std::span(rooms).first(rooms.size() / 2))
    seeds.push_back({room.point, tree.leafAt(room.point)});
  return seeds;
}

/// Returns the polygons of the portals whose ways cross the cut, facing outward.
std::vector<PortalPolygon> polygonsOfCut(const Findings& findings,
                                         const std::vector<bool>& isBeyond) {
  std::vector<LeafPortal> cut;
  for (const LeafPortal& portal : findings.bsp.graph.portals)
    if (portal.letsAirThrough() && isBeyond[portal.way[0]] != isBeyond[portal.way[1]])
      cut.push_back(portal);
  std::vector<PortalPolygon> polygons = polygonsOf(findings.geometry, findings.bsp, std::move(cut));
  for (PortalPolygon& polygon : polygons)
    if (!isBeyond[polygon.portal.way[0]]) polygon.plane = polygon.plane.flipped();
  return polygons;
}

/// Returns the path from the seed whose search reached `leaf`, if any did, to a position there.
std::vector<Vec3d> pathToLeak(const Frame& frame, const PathFinder& paths,
                              std::span<const Seed> seeds, uint32_t leaf, Vec3d position) {
  std::vector<Vec3d> path;
  if (paths.hasReached(leaf)) {
    const auto [start, points] = paths.pathTo(leaf);
    path.push_back(std::ranges::find(seeds, start, &Seed::leaf)->point);
    path.insert(path.end(), points.begin(), points.end());
  }
  path.push_back(position);
  for (Vec3d& point : path) point = frame.out(point).value;
  return path;
}

}  // namespace

Holes findHoles(const Findings& findings, ProgressShare progress) {
  const Geometry& geometry = findings.geometry;
  const Bsp& bsp = findings.bsp;
  const std::vector<Seed> seeds = seedsInLeakingRooms(findings);
  const std::vector<bool> isBeyond =
      cutAtHoles(bsp.graph, findings.air.regions, seeds, progress.part(0.6));
  std::vector<Hole> gathered;
  std::optional<PathFinder> paths;
  runSideBySide(
      [&] { gathered = gatherHoles(polygonsOfCut(findings, isBeyond), geometry.tolerances.gap); },
      [&] {
        paths.emplace(bsp.graph, [&](const LeafPortal& portal) {
          return !isBeyond[portal.way[0]] && !isBeyond[portal.way[1]];
        });
        for (const Seed& seed : seeds) paths->spread(seed.leaf);
      });
  progress.advance(0.2);

  std::vector<Leak> leaks(gathered.size());
  std::vector<double> openShares(gathered.size());
  parallelFor(gathered.size(), progress.part(0.2), [&](uint32_t index) {
    const Hole& hole = gathered[index];
    const auto [position, area, outline, rim, central] =
        measure(geometry, findings.structure, hole);
    uint32_t inside = bsp.tree.leafAt(position);
    if (!paths->hasReached(inside)) inside = central->way[isBeyond[central->way[0]] ? 1 : 0];
    openShares[index] =
        openShareOf(geometry, findings.structure, hole, findings.probeSet.nookSize / 2);
    leaks[index] = {geometry.frame.out(position).value,
                    area,
                    {},
                    objectsAlong(geometry, rim, findings.objects),
                    pathToLeak(geometry.frame, *paths, seeds, inside, position)};
    for (Vec3d corner : outline) leaks[index].outline.push_back(geometry.frame.out(corner).value);
  });

  Holes holes;
  for (const uint32_t leaf : paths->reached()) holes.volumeWithin += bsp.graph.leaves[leaf].volume;
  std::vector<Leak> covered;
  for (size_t index = 0; index < leaks.size(); ++index) {
    const bool isOpen = openShares[index] > 0;
    holes.area += leaks[index].area;
    if (isOpen) leaks[index].area *= openShares[index];
    (isOpen ? holes.leaks : covered).push_back(std::move(leaks[index]));
  }
  // The leak is proven, so if detail lies over every hole, it does not close them all.
  if (holes.leaks.empty()) holes.leaks = std::move(covered);
  std::ranges::stable_sort(holes.leaks, std::greater(), &Leak::area);
  return holes;
}

Leak describeSky(const Findings& findings, const Skylight& skylight) {
  const auto& [geometry, structure, probeSet, bsp, air, objects] = findings;
  const Seed& seed = air.leakingSeeds[0];
  const Vec3d position = std::ranges::min(skylight.openings, {},
                                          [&](Vec3d point) { return distance(point, seed.point); });
  PathFinder paths(bsp.graph, [](const LeafPortal& /*portal*/) { return true; });
  paths.spread(seed.leaf);
  const auto [low, high] = geometry.mesh.bounds.value.grown(2 * geometry.tolerances.gap);
  return {geometry.frame.out(position).value,
          skylight.area,
          {{low.x, high.y, low.z}, {low.x, high.y, high.z}, high, {high.x, high.y, low.z}},
          {},
          pathToLeak(geometry.frame, paths, air.leakingSeeds, bsp.tree.leafAt(position), position)};
}

}  // namespace warren
