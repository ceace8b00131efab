#include "compiler/stages/sealing/sky.hpp"

#include "compiler/stages/mesh/samples.hpp"
#include "compiler/stages/sealing/holes.hpp"
#include "compiler/stages/sealing/leak_cut.hpp"
#include "compiler/stages/sealing/regions.hpp"

namespace warren {
namespace {

constexpr uint32_t kFloorSamples = 1024;
/// A floor slopes by at most 45 degrees.
constexpr double kLeastUpward = 0.7;
/// It leaves room for arches and eaves. A building of one storey has half: its roof.
constexpr double kNearlyAll = 0.75;

/// The point at that height of the level above `point`, unless structure lies between them.
std::optional<Vec3d> skyOver(const Geometry& geometry, const Structure& structure, Vec3d point,
                             double height) {
  const Vec3d inLevel = geometry.frame.out(point).value;
  const Vec3d overhead = geometry.frame.in(InLevel(Vec3d{inLevel.x, height, inLevel.z}));
  auto isStructure = [&](uint32_t triangle) { return structure.holds(triangle); };
  if (geometry.tracer.isBlocked(point, overhead, isStructure)) return {};
  return overhead;
}

/// Whether the seeds have a room, and no mere nook, that none can walk out of. Play then stays in
/// it, however much roof or ground lies under the sky beyond its slits.
bool isShutIn(const LeafGraph& graph, const LeafRegions& regions, std::span<const Seed> seeds) {
  constexpr double kDoorwayArea = 1.5, kRoomVolume = 8;
  const std::vector<bool> isBeyondHoles = cutAtHoles(graph, seeds);
  double area = 0;
  for (const LeafPortal& portal : graph.portals)
    if (isInHole(portal, isBeyondHoles)) area += portal.area;
  double volume = 0;
  for (uint32_t leaf = 0; leaf < graph.outside(); ++leaf)
    if (!isBeyondHoles[leaf] && regions.indexOf(leaf) == regions.indexOf(graph.outside()))
      volume += graph.leaves[leaf].volume;
  return area < kDoorwayArea && volume >= kRoomVolume;
}

}  // namespace

std::optional<Leak> findOpenSky(const Geometry& geometry, const Structure& structure,
                                const Bsp& bsp, const Air& air) {
  if (air.leakingSeeds.empty()) return {};
  const auto& [mesh, frame, tracer, tolerances] = geometry;
  std::vector<uint32_t> floors;
  double floorArea = 0;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    if (!structure.holds(triangle)) continue;
    const Vec3d area = areaVector(mesh.cornersOf(triangle).value);
    if (area.y <= kLeastUpward * length(area)) continue;
    floors.push_back(triangle);
    floorArea += area.y;
  }

  const LeafRegions regions = airRegionsOf(bsp.graph);
  std::vector<bool> isReached(regions.size());
  isReached[regions.indexOf(bsp.graph.outside())] = true;
  for (const Seed& seed : air.seeds) isReached[regions.indexOf(seed.leaf)] = true;
  const auto [low, high] = mesh.bounds.value.grown(2 * tolerances.gap);
  uint32_t reached = 0;
  std::vector<Vec3d> skylights;
  for (const auto [point, normal] : sampleSurface(mesh, frame, floors, kFloorSamples)) {
    const Vec3d onFloor = point + normal * tolerances.gap;
    if (!isReached[regions.indexOf(bsp.tree.leafAt(onFloor))]) continue;
    ++reached;
    if (const auto sky = skyOver(geometry, structure, onFloor, high.y)) skylights.push_back(*sky);
  }
  if (double(skylights.size()) <= kNearlyAll * reached) return {};

  const Seed& seed = air.leakingSeeds[0];
  if (!skyOver(geometry, structure, seed.point, high.y) &&
      isShutIn(bsp.graph, regions, air.roomSeeds))
    return {};
  const Vec3d position =
      std::ranges::min(skylights, {}, [&](Vec3d point) { return distance(point, seed.point); });
  PathFinder paths(bsp.graph, [](const LeafPortal& portal) { return portal.letsAirThrough(); });
  paths.spread(seed.leaf);
  return Leak{frame.out(position).value,
              floorArea * double(skylights.size()) / kFloorSamples,
              {{low.x, high.y, low.z}, {low.x, high.y, high.z}, high, {high.x, high.y, low.z}},
              {},
              pathToLeak(frame, paths, air.leakingSeeds, bsp.tree.leafAt(position), position)};
}

}  // namespace warren
