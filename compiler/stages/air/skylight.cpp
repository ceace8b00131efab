#include "compiler/stages/air/skylight.hpp"

#include "compiler/stages/mesh/samples.hpp"

namespace warren {
namespace {

Vec3d atHeight(const Geometry& geometry, Vec3d point, double height) {
  InLevel<Vec3d> moved = geometry.frame.out(point);
  moved.value.y = height;
  return geometry.frame.in(moved);
}

}  // namespace

Vec3d pointAbove(const Geometry& geometry, Vec3d point) {
  return atHeight(geometry, point, geometry.mesh.bounds.value.max.y + 2 * geometry.tolerances.gap);
}

Vec3d pointBelow(const Geometry& geometry, Vec3d point) {
  return atHeight(geometry, point, geometry.mesh.bounds.value.min.y - 2 * geometry.tolerances.gap);
}

bool isUnderSky(const Geometry& geometry, const Structure& structure, Vec3d point) {
  return !geometry.tracer.isBlocked(point, pointAbove(geometry, point),
                                    [&](uint32_t triangle) { return structure.holds(triangle); });
}

Skylight measureSkylight(const Geometry& geometry, const Structure& structure, const Tree& tree,
                         const Air& air) {
  constexpr uint32_t kFloorSamples = 1024;
  // A floor slopes by at most 45 degrees.
  constexpr double kLeastUpward = 0.7;
  if (air.leakingSeeds.empty()) return {};
  const Mesh& mesh = geometry.mesh;
  auto isStructure = [&](uint32_t triangle) { return structure.holds(triangle); };
  std::vector<uint32_t> floors;
  double floorArea = 0;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    if (!isStructure(triangle)) continue;
    const Vec3d area = areaVector(mesh.cornersOf(triangle).value);
    if (area.y <= kLeastUpward * length(area)) continue;
    floors.push_back(triangle);
    floorArea += area.y;
  }

  std::vector<bool> isReached(air.regions.size());
  isReached[air.regions.outer()] = true;
  for (const Seed& seed : air.seeds) isReached[air.regions.indexOf(seed.leaf)] = true;
  Skylight skylight;
  double floor = 0;
  double ground = 0;
  double litGround = 0;
  for (const auto [point, normal] : sampleSurface(mesh, geometry.frame, floors, kFloorSamples)) {
    const Vec3d lift = normal * geometry.tolerances.gap;
    if (!isReached[air.regions.indexOf(tree.leafAt(point + lift))]) continue;
    const bool isGround = !geometry.tracer.isBlocked(point - lift, pointBelow(geometry, point),
                                                     isStructure, Sides::FrontOnly);
    const bool isLit = isUnderSky(geometry, structure, point + lift);
    ++floor;
    if (isGround) ++ground;
    if (isGround && isLit) ++litGround;
    if (isLit) skylight.openings.push_back(pointAbove(geometry, point + lift));
  }
  skylight.shareOfFloor = double(skylight.openings.size()) / std::max(floor, 1.0);
  skylight.shareOfGround = litGround / std::max(ground, 1.0);
  skylight.area = floorArea * double(skylight.openings.size()) / kFloorSamples;
  return skylight;
}

}  // namespace warren
