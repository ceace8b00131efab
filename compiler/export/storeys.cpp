#include "compiler/export/storeys.hpp"

#include <utility>

#include "compiler/export/cell_shapes.hpp"
#include "warren/collision.hpp"

namespace warren {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kHeadroom = 1.5;     // metres
constexpr double kFloorSlack = 0.05;  // a storey begins this far under its lowest floor
constexpr int kColumnsAcross = 160;
/// A storey is divided if that uncovers this share of its floor, and of the whole level's.
constexpr double kHiddenShareOfStorey = 0.08;
constexpr double kHiddenShareOfLevel = 0.02;

/// A place to stand.
struct FloorSample {
  double height;
  double next;  // the height of the floor above it, or infinity
  bool isIndoors;
};

/// The places to stand in a grid of columns over the level, sorted by height.
std::vector<FloorSample> sampleFloors(const Level& level, const Bounds& bounds) {
  std::vector<FloorSample> samples;
  for (int column = 0; column < kColumnsAcross * kColumnsAcross; ++column) {
    const auto [row, place] = std::div(column, kColumnsAcross);
    const double x = bounds.min.x + bounds.size().x * (place + 0.5) / kColumnsAcross;
    const double z = bounds.min.z + bounds.size().z * (row + 0.5) / kColumnsAcross;
    double next = kInfinity;
    for (double height : floorsAt(level, bounds, {x, 0, z})) {
      const bool isIndoors = isBlocked(level, Vec3(Vec3d{x, height + kFloorSlack, z}),
                                       Vec3(Vec3d{x, bounds.max.y + 1, z}));
      samples.push_back({height, std::exchange(next, height), isIndoors});
    }
  }
  std::ranges::stable_sort(samples, {}, &FloorSample::height);
  return samples;
}

/// The height that comes between the most pairs of stacked floors under `top`, and their count.
std::pair<double, size_t> bestDivision(std::span<const FloorSample> samples, double top) {
  std::vector<std::pair<double, int>> changes;
  for (const FloorSample& sample : samples)
    if (sample.next < top)
      changes.insert(changes.end(), {{sample.height, 1}, {sample.next - kFloorSlack, -1}});
  std::ranges::sort(changes);
  std::pair<double, size_t> best;
  size_t between = 0;
  for (const auto& [height, change] : changes) {
    if (change < 0 && between > best.second) best = {height, between};
    between += change;
  }
  return best;
}

void divide(std::span<const FloorSample> samples, Storey storey, double leastHidden,
            std::vector<Storey>& storeys) {
  const auto [height, hidden] = bestDivision(samples, storey.top);
  if (double(hidden) > std::max(leastHidden, kHiddenShareOfStorey * double(samples.size()))) {
    const auto above = std::ranges::lower_bound(samples, height, {}, &FloorSample::height);
    Storey lower = storey;
    Storey upper = storey;
    lower.top = upper.bottom = height;
    divide({samples.begin(), above}, lower, leastHidden, storeys);
    divide({above, samples.end()}, upper, leastHidden, storeys);
    return;
  }
  if (!samples.empty()) storey.floor = samples[samples.size() / 2].height;
  for (const FloorSample& sample : samples) storey.weight += sample.isIndoors ? 1 : 0.1;
  storeys.push_back(storey);
}

/// Returns the bounds of the level, less any sky dome and any ground that is as wide as one.
Bounds siteOf(const Level& level) {
  constexpr float kMostShareOfDome = 1.0F / 3;
  const Bounds whole = level.info().bounds;
  const float largest = kMostShareOfDome * length(whole.size());
  Bounds rest;
  for (uint32_t object = 0; object < level.info().objects; ++object)
    if (const Bounds box = level.objectBounds(object); !box.empty() && length(box.size()) < largest)
      rest.add(box);
  if (rest.empty() || length(rest.size()) >= largest) return whole;

  // The furniture of a hall is small too, but it has no rooms, or else walls stand near it.
  const Vec3 top{rest.centre().x, rest.max.y, rest.centre().z};
  const float clearance = length(rest.size());
  for (const Vec3 way : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}})
    if (isBlocked(level, top + Vec3{0, 1, 0}, top + (way + Vec3{0, 0.5F, 0}) * clearance))
      return whole;
  return std::ranges::any_of(sampleFloors(level, rest), &FloorSample::isIndoors) ? rest : whole;
}

}  // namespace

// Either side of a face may be a floor, since artists' levels have many that are turned over.
std::vector<double> floorsAt(const Level& level, const Bounds& site, Vec3d point) {
  const Bounds bounds = site.grown(1);
  const auto x = float(point.x);
  const auto z = float(point.z);
  std::vector<double> floors;
  for (float from = bounds.max.y, ceiling = Bounds::kFar; from > bounds.min.y;) {
    const auto hit = castRay(level, {x, from, z}, {x, bounds.min.y, z});
    if (!hit) break;
    const float y = hit->point.y;
    if (hit->normal.y > kLeastFloorNormalY && ceiling - y > kHeadroom &&
        hasShape(level, level.locate({x, y + float(kCutHeight), z})))
      floors.push_back(y);
    ceiling = y;
    from = std::min(from, y) - 10 * contactTolerance(hit->point);
  }
  return floors;
}

std::vector<Storey> findStoreys(const Level& level) {
  const Bounds site = siteOf(level);
  const std::vector<FloorSample> samples = sampleFloors(level, site);
  const Storey whole{-kInfinity, kInfinity, site.centre().y - kCutHeight, 0, site};
  std::vector<Storey> storeys;
  divide(samples, whole, kHiddenShareOfLevel * double(samples.size()), storeys);
  return storeys;
}

}  // namespace warren
