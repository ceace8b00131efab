#include "compiler/stages/sealing/holes.hpp"

#include <set>

#include "compiler/stages/mesh/samples.hpp"
#include "compiler/stages/sealing/leak_cut.hpp"
#include "compiler/support/disjoint_sets.hpp"
#include "compiler/support/sweep_and_prune.hpp"

namespace warren {
namespace {

/// Its polygons' planes face outward.
using Hole = std::vector<PortalPolygon>;

/// Polygons that touch are one hole.
std::vector<Hole> gatherHoles(std::vector<PortalPolygon> polygons, double gap) {
  std::vector<Boundsd> boxes;
  boxes.reserve(polygons.size());
  for (const PortalPolygon& polygon : polygons)
    boxes.push_back(boundsOf(polygon.corners).grown(gap));
  DisjointSets sets(polygons.size());
  forEachOverlappingPair(boxes, 0, [&](uint32_t a, uint32_t b) { sets.join(a, b); });

  std::vector<Hole> holes(polygons.size());
  for (uint32_t index = 0; index < polygons.size(); ++index)
    holes[sets.find(index)].push_back(std::move(polygons[index]));
  std::erase_if(holes, [](const Hole& hole) { return hole.empty(); });
  return holes;
}

/// The share of a hole's area that has no detail over it within `reach` metres, by sampling.
double openShareOf(const Geometry& geometry, const Structure& structure, const Hole& hole,
                   double reach) {
  constexpr uint32_t kRays = 64;
  double area = 0;
  double open = 0;
  for (const auto& [portal, plane, door, corners] : hole) {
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

/// In frame coordinates.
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

std::vector<Hole> findHoles(const Geometry& geometry, const Bsp& bsp, const Sealing& sealing) {
  std::vector<LeafPortal> cut;
  std::ranges::copy_if(bsp.graph.portals, back_inserter(cut), [&](const LeafPortal& portal) {
    return isInHole(portal, sealing.isBeyondHoles);
  });
  std::vector<PortalPolygon> polygons = polygonsOf(geometry, bsp, std::move(cut));
  for (PortalPolygon& polygon : polygons)
    if (!sealing.isBeyondHoles[polygon.portal.front]) polygon.plane = polygon.plane.flipped();
  return gatherHoles(std::move(polygons), geometry.tolerances.gap);
}

}  // namespace

std::vector<Leak> describeHoles(const Geometry& geometry, const Structure& structure,
                                const Bsp& bsp, const Sealing& sealing,
                                std::span<const SceneObject> objects) {
  const std::vector<bool>& isBeyond = sealing.isBeyondHoles;
  const std::vector<Seed>& seeds = sealing.air.roomSeeds;
  PathFinder paths(bsp.graph, [&](const LeafPortal& portal) {
    return portal.letsAirThrough() && !isBeyond[portal.front] && !isBeyond[portal.back];
  });
  for (const Seed& seed : seeds) paths.spread(seed.leaf);

  std::vector<Leak> leaks;
  std::vector<Leak> covered;
  for (const Hole& hole : findHoles(geometry, bsp, sealing)) {
    const auto [position, area, outline, rim, central] = measure(geometry, structure, hole);
    uint32_t inside = bsp.tree.leafAt(position);
    if (!paths.hasReached(inside))
      inside = isBeyond[central->front] ? central->back : central->front;
    const double share = openShareOf(geometry, structure, hole, sealing.nookSize / 2);
    std::vector<Leak>& list = share > 0 ? leaks : covered;
    list.push_back({geometry.frame.out(position).value,
                    share > 0 ? area * share : area,
                    {},
                    objectsAlong(geometry, rim, objects),
                    pathToLeak(geometry.frame, paths, seeds, inside, position)});
    for (Vec3d corner : outline) list.back().outline.push_back(geometry.frame.out(corner).value);
  }
  // The leak is proven, so if detail lies over every hole, it does not close them all.
  if (leaks.empty()) leaks = std::move(covered);
  std::ranges::stable_sort(leaks, std::greater(), &Leak::area);
  return leaks;
}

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

}  // namespace warren
