#include <map>
#include <set>

#include "compiler/stages/regions/leaks.hpp"
#include "compiler/stages/regions/path_finder.hpp"
#include "compiler/stages/regions/rims.hpp"
#include "compiler/support/disjoint_sets.hpp"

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
  std::set<std::string> names;
  for (size_t i = 0; i < corners.size(); i += 1 + corners.size() / kMostCorners)
    for (uint32_t triangle : space.tracer.trianglesNear(corners[i], space.tolerances.rimReach))
      names.insert(objectNames[space.mesh.surfaceOf(triangle).object]);
  return {names.begin(), names.end()};
}

/// In frame coordinates.
struct HoleShape {
  Vec3d position;
  double area;
  Polygon outline;
  std::vector<Vec3d> corners;  // at which to look for its neighbours
  const Opening* central;
};

HoleShape measure(const Space& space, const Hole& hole, const std::vector<bool>& beyondHoles) {
  std::vector<Vec3d> corners;
  double area = 0;
  Vec3d centre;
  Vec3d outward;
  for (const Opening* opening : hole) {
    const double part = areaOf(opening->polygon);
    area += part;
    centre += middleOf(opening->polygon) * part;
    outward += opening->plane.normal * (beyondHoles[opening->link.front] ? part : -part);
    corners.insert(corners.end(), opening->polygon.begin(), opening->polygon.end());
  }
  // The centre of a ring or a corner is not in the hole, but that of the nearest opening is.
  const Opening* central = std::ranges::min(hole, {}, [&](const Opening* opening) {
    return distance(middleOf(opening->polygon) * area, centre);
  });

  const double flatness = length(outward) / area;
  const bool hasDirection = flatness > 0.05;
  const Vec3d normal = hasDirection ? normalise(outward) : central->plane.normal;
  if (flatness < 0.95) {
    const std::vector<Vec3d> touching = cornersOnLevel(space, corners);
    if (const Polygon rim = rimInFacePlane(space, touching); !rim.empty() && areaOf(rim) < area)
      return {middleOf(rim), areaOf(rim), rim, {rim.begin(), rim.end()}, central};
    if (hasDirection && flatness < 0.7)
      if (const Polygon rim = rimSquareTo(space, touching, normal); !rim.empty())
        return {middleOf(rim), length(outward), rim, corners, central};
  }
  const Vec3d position = middleOf(central->polygon);
  return {position, area, convexHull(corners, Planed::fromNormal(normal, position)), corners,
          central};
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
    const auto [position, area, outline, corners, central] = measure(space, hole, beyondHoles);
    Leak& leak = leaks.emplace_back();
    leak.position = space.frame.out(position);
    leak.area = area;
    for (Vec3d corner : outline) leak.outline.push_back(space.frame.out(corner));
    leak.objects = neighboursOf(space, corners, objectNames);

    uint32_t inside = space.tree.leafAt(position);
    if (!paths.hasReached(inside))
      inside = beyondHoles[central->link.front] ? central->link.back : central->link.front;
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
