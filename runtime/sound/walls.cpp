#include "runtime/sound/walls.hpp"

#include "runtime/shared/bits.hpp"

namespace warren {
namespace {

constexpr uint32_t kWallLayer = 1;
constexpr uint32_t kDoorLayer = 2;

}  // namespace

Walls::Walls(const LevelData& level)
    : surfaces_(level.surfaces.begin(), level.surfaces.end()),
      doorOfObject_(level.objectNames.size(), kNone) {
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
    } else if (const uint32_t door = doorOfObject_[hit.object];
               std::ranges::count(doorsPassed_, door, &DoorCrossing::door) == 0) {
      doorsPassed_.push_back({hit.t, door});
    }
    return isBlocked ? -1.0F : 1.0F;
  };
  const Callback<float(const RayHit&)> taker(take);
  level_.kernels->anyHit(level_, from, to, {}, Sides::Both, &taker);
  std::ranges::sort(doorsPassed_, {}, &DoorCrossing::t);
  return !isBlocked;
}

}  // namespace warren
