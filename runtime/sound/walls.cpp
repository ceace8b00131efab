#include "runtime/sound/walls.hpp"

#include <utility>

#include "common/bits.hpp"
#include "common/box_tree.hpp"
#include "common/slabs.hpp"
#include "common/surface_kinds.hpp"
#include "runtime/collision/query.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

constexpr uint32_t kWallLayer = 1;
constexpr uint32_t kDoorLayer = 2;

/// Calls `visit(surface, triangle)` for each.
template <class Visitor>
void forEachTriangle(const LevelData& level, Visitor visit) {
  uint32_t run = 0;
  for (uint32_t triangle = 0; triangle < level.corners.size(); ++triangle) {
    while (run + 1 < level.surfaces.size() && level.surfaces[run + 1].firstTriangle <= triangle)
      ++run;
    visit(run, triangle);
  }
}

/// The faces of a slab nearly cancel, even if it lacks a bottom. Those of a sheet add up.
std::vector<bool> findThickDoors(const LevelData& level) {
  std::vector<std::pair<Vec3, float>> sums(level.doorNames.size());
  forEachTriangle(level, [&](uint32_t surface, uint32_t triangle) {
    if (const uint32_t door = level.surfaces[surface].door; door != kNone) {
      const Vec3 area = areaVector(cornersAt(level, level.triangleSlots[triangle]));
      sums[door].first += area;
      sums[door].second += length(area);
    }
  });
  std::vector<bool> isThick(sums.size());
  for (size_t door = 0; door < sums.size(); ++door)
    isThick[door] = length(sums[door].first) < sums[door].second / 2;
  return isThick;
}

}  // namespace

Walls::Walls(const LevelData& level)
    : level_(level),
      surfaces_(level.surfaces.begin(), level.surfaces.end()),
      bvh_(level.bvh),
      doorOfObject_(level.objectNames.size(), kNone),
      isThick_(findThickDoors(level)) {
  bvh_.surfaces = surfaces_;
  for (format::Surface& surface : surfaces_) surface.layers = 0;
  // A surface that is all detail gets no layer, which spares the rays most of their hits.
  forEachTriangle(level, [&](uint32_t surface, uint32_t triangle) {
    const auto kind = SurfaceKind(surfaces_[surface].kind);
    if (blocksSight(kind) && !isDetail(triangle)) surfaces_[surface].layers = kWallLayer;
  });
  for (format::Surface& surface : surfaces_) {
    if (surface.door != kNone) {
      surface.layers = kDoorLayer;
      doorOfObject_[surface.object] = std::exchange(surface.door, kNone);
    }
    // A hit has no room for its surface, but sound has no use for its material.
    surface.material = surface.layers;
  }
}

bool Walls::isDetail(uint32_t triangle) const {
  return !level_.detailBits.empty() && hasBit(level_.detailBits, triangle);
}

std::vector<Panel> Walls::panels() const {
  std::vector<Panel> found;
  forEachTriangle(level_, [&](uint32_t surface, uint32_t triangle) {
    const uint32_t door = level_.surfaces[surface].door;
    if (door == kNone && (surfaces_[surface].layers != kWallLayer || isDetail(triangle))) return;
    const auto corners = cornersAt(level_, level_.triangleSlots[triangle]);
    if (std::ranges::all_of(corners, isInRange)) addPanel(found, corners, door);
  });
  return found;
}

std::optional<RayHit> Walls::firstHit(Vec3 from, Vec3 to) const {
  std::optional<RayHit> first;
  const auto keep = [&](const RayHit& hit) {
    if (!isDetail(hit.triangle) &&
        (!first || std::pair(hit.t, hit.triangle) < std::pair(first->t, first->triangle)))
      first = hit;
    return first ? first->t : 1;
  };
  const Callback<float(const RayHit&)> taker(keep);
  level_.kernels->anyHit(bvh_, from, to, {kWallLayer}, Sides::Both, &taker);
  return first;
}

LegTracer::LegTracer(const Walls& walls) : doorCosts(walls.isThick_.size()), walls_(walls) {
  doorsPassed_.reserve(doorCosts.size());
}

void LegTracer::passDoor(const RayHit& hit) {
  const uint32_t door = walls_.doorOfObject_[hit.object];
  const auto known = std::ranges::find(doorsPassed_, door, &DoorCrossing::door);
  if (known == doorsPassed_.end())
    doorsPassed_.push_back({hit.t, door, walls_.isThick_[door] ? 0.5F : 1, hit.front});
  else if (known->meetsFront != hit.front)
    known->share = 1;
}

/// A segment that slips past a leaf by its clearance still passes through that door's portal.
void LegTracer::passLooseDoors(Vec3 from, Vec3 to) {
  auto isOnSegment = [&](const Bounds& box) {
    const Boundsd near = Boundsd(box).grown(format::kDoorReach);
    return !timesInBox(near, Vec3d(from), Vec3d(to - from), {0, 1}).empty();
  };
  forEachLeaf(walls_.level_.looseDoorBoxes, isOnSegment, [&](uint32_t index) {
    const format::Portal& portal = walls_.level_.portals[index];
    if (std::ranges::count(doorsPassed_, portal.door, &DoorCrossing::door) > 0) return;
    const auto corners = asPoints(format::slice(walls_.level_.portalCorners, portal.corners));
    const Plane plane = Plane::fromNormal(toVec3(portal.normal), corners[0]);
    if (const auto point = crossFace(corners, plane, from, to))
      doorsPassed_.push_back({distance(from, *point) / distance(from, to), portal.door, 1, true});
  });
}

bool LegTracer::isClear(Vec3 from, Vec3 to) {
  doorsPassed_.clear();
  if (blockers_.surelyStop(from, to)) return false;
  bool isBlocked = false;
  const auto take = [&](const RayHit& hit) {
    if (hit.material == kWallLayer) {
      if (!walls_.isDetail(hit.triangle) && !std::exchange(isBlocked, true))
        blockers_.add(cornersAt(walls_.level_, walls_.level_.triangleSlots[hit.triangle]));
    } else {
      passDoor(hit);
    }
    return isBlocked ? -1.0F : 1.0F;
  };
  const Callback<float(const RayHit&)> taker(take);
  walls_.level_.kernels->anyHit(walls_.bvh_, from, to, {}, Sides::Both, &taker);
  if (!isBlocked) passLooseDoors(from, to);
  std::ranges::sort(doorsPassed_, {}, &DoorCrossing::t);
  return !isBlocked;
}

}  // namespace warren
