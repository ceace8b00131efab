#include "runtime/sound/walls.hpp"

#include <utility>

#include "runtime/shared/bits.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

constexpr uint32_t kWallLayer = 1;
constexpr uint32_t kDoorLayer = 2;

/// The faces of a slab nearly cancel, even if it lacks a bottom. Those of a sheet add up.
std::vector<bool> findThickDoors(const LevelData& level) {
  std::vector<std::pair<Vec3, float>> sums(level.doorNames.size());
  for (size_t run = 0; run < level.surfaces.size(); ++run) {
    const uint32_t door = level.surfaces[run].door;
    const size_t end =
        run + 1 < level.surfaces.size() ? level.surfaces[run + 1].firstTriangle : kNone;
    for (size_t triangle = level.surfaces[run].firstTriangle;
         door != kNone && triangle < std::min(end, level.corners.size()); ++triangle) {
      const Vec3 area = areaVector(cornersAt(level, level.triangleSlots[triangle]));
      sums[door].first += area;
      sums[door].second += length(area);
    }
  }
  std::vector<bool> isThick(sums.size());
  for (size_t door = 0; door < sums.size(); ++door)
    isThick[door] = length(sums[door].first) < sums[door].second / 2;
  return isThick;
}

}  // namespace

Walls::Walls(const LevelData& level)
    : surfaces_(level.surfaces.begin(), level.surfaces.end()),
      doorOfObject_(level.objectNames.size(), kNone),
      isThick_(findThickDoors(level)) {
  static_cast<format::Sections&>(level_) = level;
  level_.surfaces = surfaces_;
  level_.extent = level.extent;
  level_.kernels = level.kernels;
  doorsPassed_.reserve(level.doorNames.size());
  for (format::Surface& surface : surfaces_) {
    const auto kind = SurfaceKind(surface.kind);
    surface.layers = kind == SurfaceKind::Solid || kind == SurfaceKind::Sky ? kWallLayer : 0;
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

void Walls::forEach(Callback<bool(const std::array<Vec3, 3>&)> visit) const {
  size_t run = 0;
  for (uint32_t triangle = 0; triangle < level_.corners.size(); ++triangle) {
    while (run + 1 < surfaces_.size() && surfaces_[run + 1].firstTriangle <= triangle) ++run;
    if (surfaces_[run].layers == kWallLayer && !isDetail(triangle) &&
        !visit(cornersAt(level_, level_.triangleSlots[triangle])))
      return;
  }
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
  level_.kernels->anyHit(level_, from, to, {kWallLayer}, Sides::Both, &taker);
  return first;
}

void Walls::passDoor(const RayHit& hit) {
  const uint32_t door = doorOfObject_[hit.object];
  const auto known = std::ranges::find(doorsPassed_, door, &DoorCrossing::door);
  if (known == doorsPassed_.end())
    doorsPassed_.push_back({hit.t, door, isThick_[door] ? 0.5F : 1, hit.front});
  else if (known->meetsFront != hit.front)
    known->share = 1;
}

bool Walls::isClear(Vec3 from, Vec3 to) {
  doorsPassed_.clear();
  for (const auto& blocker : blockers_)
    if (crossTriangle(blocker, from, to)) return false;
  bool isBlocked = false;
  const auto take = [&](const RayHit& hit) {
    if (hit.material == kWallLayer) {
      if (!isDetail(hit.triangle) && !std::exchange(isBlocked, true))
        blockers_[blockerCount_++ % blockers_.size()] =
            cornersAt(level_, level_.triangleSlots[hit.triangle]);
    } else {
      passDoor(hit);
    }
    return isBlocked ? -1.0F : 1.0F;
  };
  const Callback<float(const RayHit&)> taker(take);
  level_.kernels->anyHit(level_, from, to, {}, Sides::Both, &taker);
  std::ranges::sort(doorsPassed_, {}, &DoorCrossing::t);
  return !isBlocked;
}

}  // namespace warren
