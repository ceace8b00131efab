#include <map>
#include <set>

#include "compiler/stages/regions/leaks.hpp"
#include "compiler/stages/regions/path_finder.hpp"
#include "compiler/support/disjoint_sets.hpp"
#include "runtime/collision/exact.hpp"

namespace warren {
namespace {

using Hole = std::vector<const Opening*>;

/// Openings that touch are one hole.
std::vector<Hole> gatherHoles(const std::vector<Opening>& openings, double gap) {
  std::vector<std::pair<Boundsd, uint32_t>> boxes;
  boxes.reserve(openings.size());
  for (const Opening& opening : openings)
    boxes.emplace_back(boundsOf(opening.polygon).grown(gap), uint32_t(boxes.size()));
  std::ranges::sort(boxes, {}, [](const auto& box) { return box.first.min.x; });
  DisjointSets sets(openings.size());
  for (size_t i = 0; i < boxes.size(); ++i)
    for (size_t j = i + 1; j < boxes.size() && boxes[j].first.min.x <= boxes[i].first.max.x; ++j)
      if (boxes[i].first.overlaps(boxes[j].first)) sets.join(boxes[i].second, boxes[j].second);

  std::map<uint32_t, Hole> byFirst;
  for (uint32_t index = 0; index < openings.size(); ++index)
    byFirst[sets.find(index)].push_back(&openings[index]);
  std::vector<Hole> holes;
  holes.reserve(byFirst.size());
  for (auto& [first, hole] : byFirst) holes.push_back(std::move(hole));
  return holes;
}

/// The objects that touch the hole's corners.
std::vector<std::string> neighboursOf(const Space& space, std::span<const Vec3d> corners,
                                      std::span<const std::string> objectNames) {
  constexpr size_t kMostCorners = 64;
  const double reach = 4 * space.tolerances.gap;
  std::set<std::string> names;
  for (size_t i = 0; i < corners.size(); i += 1 + corners.size() / kMostCorners) {
    std::vector<uint32_t> triangles;
    space.tracer.findTriangles(Boundsd{corners[i], corners[i]}.grown(reach), {}, 0, triangles);
    for (uint32_t triangle : triangles) {
      Corners seen = space.frame.in(space.mesh.cornersOf(triangle));
      for (Vec3d& corner : seen) corner -= corners[i];
      if (separate(Capsule{{}, reach}, seen).depth > 0)
        names.insert(objectNames[space.mesh.surfaceOf(triangle).object]);
    }
  }
  return {names.begin(), names.end()};
}

/// Where a whole wall is missing no plane lies across the hole, and the cut bulges out of it. The
/// corners that touch the level are then its rim. Empty if they do not frame open space.
Polygon rimOfBulge(const Space& space, std::span<const Vec3d> corners, Vec3d normal) {
  const double reach = 4 * space.tolerances.gap;
  std::vector<Vec3d> touching;
  std::ranges::copy_if(corners, std::back_inserter(touching),
                       [&](Vec3d corner) { return space.tracer.isNear(corner, reach, seals); });
  if (touching.size() < 3) return {};
  const Planed plane = Planed::fromNormal(normal, middleOf(touching));
  const bool isFlat = std::ranges::all_of(touching, [&](Vec3d corner) {
    return std::abs(plane.distanceTo(corner)) < space.tolerances.roomSize;
  });
  const Polygon rim = convexHull(touching, plane);
  return isFlat && rim.size() >= 3 && !space.tracer.isNear(middleOf(rim), reach, seals) ? rim
                                                                                        : Polygon();
}

}  // namespace

std::vector<Leak> describeHoles(const Space& space, const LeafGraph& graph, const Air& air,
                                const std::vector<bool>& beyondHoles,
                                std::span<const std::string> objectNames) {
  if (air.leakingSeeds.empty()) return {};
  const std::vector<Opening> openings = findOpenings(space, linksInHoles(graph, beyondHoles));

  PathFinder paths(graph, [&](const Link& link) {
    return link.letsAirThrough() && !beyondHoles[link.front] && !beyondHoles[link.back];
  });
  std::map<uint32_t, Vec3d> seedPoints;
  for (const auto* seeds : {&air.leakingSeeds, &air.spareSeeds}) {
    for (const Seed& seed : *seeds) {
      paths.spread(seed.leaf);
      seedPoints.emplace(seed.leaf, seed.point);
    }
  }

  std::vector<Leak> leaks;
  for (const Hole& hole : gatherHoles(openings, space.tolerances.gap)) {
    Leak& leak = leaks.emplace_back();
    std::vector<Vec3d> corners;
    Vec3d centre;
    Vec3d outward;
    for (const Opening* opening : hole) {
      const double area = areaOf(opening->polygon);
      leak.area += area;
      centre += middleOf(opening->polygon) * area;
      outward += opening->plane.normal * (beyondHoles[opening->link.front] ? area : -area);
      corners.insert(corners.end(), opening->polygon.begin(), opening->polygon.end());
    }
    // The centre of a ring or a corner is not in the hole, but that of the nearest opening is.
    const Opening& central = *std::ranges::min(hole, {}, [&](const Opening* opening) {
      return distance(middleOf(opening->polygon) * leak.area, centre);
    });
    Vec3d position = middleOf(central.polygon);
    const bool hasDirection = length(outward) > leak.area / 20;
    const Vec3d normal = hasDirection ? normalise(outward) : central.plane.normal;
    Polygon outline;
    if (hasDirection && length(outward) < 0.7 * leak.area)
      outline = rimOfBulge(space, corners, normal);
    if (outline.empty()) {
      outline = convexHull(corners, Planed::fromNormal(normal, position));
    } else {
      position = middleOf(outline);
      leak.area = length(outward);
    }
    leak.position = space.frame.out(position);
    for (Vec3d corner : outline) leak.outline.push_back(space.frame.out(corner));
    leak.objects = neighboursOf(space, corners, objectNames);

    uint32_t inside = space.tree.leafAt(position);
    if (!paths.hasReached(inside))
      inside = beyondHoles[central.link.front] ? central.link.back : central.link.front;
    if (paths.hasReached(inside)) {
      const PathFinder::Path path = paths.pathTo(inside);
      leak.path.push_back(space.frame.out(seedPoints.at(path.start)));
      for (Vec3d point : path.points) leak.path.push_back(space.frame.out(point));
    }
    leak.path.push_back(leak.position);
  }
  std::ranges::stable_sort(leaks, std::greater(), &Leak::area);
  return leaks;
}

}  // namespace warren
