#include "warren/parts.hpp"

#include <utility>

#include "runtime/parts/parts_data.hpp"
#include "warren/collision.hpp"

namespace warren {
namespace {

using Standing = PartsData::Standing;

/// How far rounding may misplace a point of a box, in metres.
float roundingIn(const Bounds& box) {
  return 4 * contactTolerance(absolute(box.centre()) + box.size());
}

/// Whether a pose leaves all of a box where it is, but for the rounding of a turn about a pivot.
bool leavesInPlace(const Pose& pose, const Bounds& box, double rounding) {
  const Vec3d centre(box.centre());
  const Vec3d shift = pose.pointToWorld(centre) - centre;
  if (dot(shift, shift) > rounding * rounding) return false;
  const auto [x, y, z] = Vec3d(box.size());
  return std::ranges::all_of(
      std::array<Vec3d, 3>{{{x, 0, 0}, {0, y, 0}, {0, 0, z}}},
      [&](Vec3d edge) { return distance(edge, pose.directionToWorld(edge)) <= rounding; });
}

}  // namespace

PartsData::PartsData(const LevelData& data)
    : level(data),
      entries(data.parts.size()),
      nextSurfaces(data.surfaces.size(), kNone),
      closedDoors(data.doorNames.size()),
      everyDoor(data.doorNames.size(), 1),
      restingSurfaces(data.surfaces.begin(), data.surfaces.end()),
      restingBvh(data.bvh),
      moved(data.summary.bounds, data.summary.parts) {
  restingBvh.surfaces = restingSurfaces;
  for (uint32_t surface = 0; surface < data.surfaces.size(); ++surface)
    if (const uint32_t part = format::partOf(data.surfaces[surface]); part != kNone)
      nextSurfaces[surface] = std::exchange(entries[part].firstSurface, surface);
  for (uint32_t part = 0; part < entries.size(); ++part) {
    entries[part].bounds = toBounds(data.parts[part].bounds);
    if (part < closedDoors.size()) setStanding(part, Standing::Off);
  }
}

void PartsData::setStanding(uint32_t part, Standing standing) {
  Entry& entry = entries[part];
  if (standing == Standing::Moved)
    moved.put(part, entry.bounds);
  else
    moved.remove(part);

  const bool rests = standing == Standing::AtRest;
  const bool rested = std::exchange(entry.standing, standing) == Standing::AtRest;
  if (rests == rested) return;
  if (part < closedDoors.size()) closedDoors[part] = rests ? 1 : 0;
  for (uint32_t surface = entry.firstSurface; surface != kNone; surface = nextSurfaces[surface]) {
    // A door's own triangles are masked by its byte, which a query may override.
    if (level.surfaces[surface].door == kNone)
      restingSurfaces[surface].layers = rests ? level.surfaces[surface].layers : 0;
  }
}

Parts::Parts(const Level& level)
    : level_(level), data_(std::make_unique<PartsData>(dataOf(level))) {}
Parts::Parts(Parts&& other) noexcept = default;
Parts& Parts::operator=(Parts&& other) noexcept = default;
Parts::~Parts() = default;

bool Parts::place(uint32_t part, const Mat4& placement) {
  if (part >= data_->entries.size()) return false;
  const Pose pose(placement);
  const Bounds built = toBounds(data_->level.parts[part].bounds);
  const Bounds placed(pose.boxToWorld(Boundsd(built)));
  if (!pose.hasInverse() || !isFinite(placed.size())) return false;

  const float rounding = roundingIn(placed);
  PartsData::Entry& entry = data_->entries[part];
  entry.pose = pose;
  entry.placement = placement;
  entry.bounds = placed.grown(rounding);
  // A lift must not stick at the start of a slow rise, so only a door is given any slack.
  const bool isDoor = part < data_->closedDoors.size();
  data_->setStanding(
      part, leavesInPlace(pose, built, isDoor ? rounding : 0) ? Standing::AtRest : Standing::Moved);
  return true;
}

void Parts::switchOff(uint32_t part) {
  if (part < data_->entries.size()) data_->setStanding(part, Standing::Off);
}

bool Parts::isOn(uint32_t part) const {
  return part < data_->entries.size() && data_->entries[part].standing != Standing::Off;
}

Mat4 Parts::placement(uint32_t part) const {
  return part < data_->entries.size() ? data_->entries[part].placement : Mat4{};
}

Bounds Parts::bounds(uint32_t part) const {
  return part < data_->entries.size() ? data_->entries[part].bounds : Bounds{};
}

Parts::operator Doors() const { return {data_->closedDoors, data_.get()}; }

}  // namespace warren
