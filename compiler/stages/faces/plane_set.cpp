#include "compiler/stages/faces/plane_set.hpp"

#include <bit>

#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

double furthestFrom(const Planed& plane, std::span<const Vec3d> corners) {
  double furthest = 0;
  for (Vec3d corner : corners) furthest = std::max(furthest, std::abs(plane.distanceTo(corner)));
  return furthest;
}

}  // namespace

PlaneSet::PlaneSet(size_t capacity, double tolerance)
    : tolerance_(tolerance), buckets_(std::bit_ceil(2 * capacity + 1), kNone) {}

Planed PlaneSet::snapped(const Planed& plane, std::span<const Vec3d> corners) const {
  constexpr double kLeastCosine = 0.9999;
  Vec3d axis;
  axis[longestAxis(plane.normal)] = 1;
  const Planed square = Planed::fromNormal(axis, middleOf(corners));
  const bool fits = std::abs(dot(axis, plane.normal)) > kLeastCosine &&
                    furthestFrom(square, corners) < tolerance_ / 2;
  return fits ? square : plane;
}

uint32_t PlaneSet::share(std::span<const Vec3d> corners, const Planed& own,
                         std::span<const uint32_t> likely) {
  const uint32_t known = findBestFit(corners, own, likely);
  return known != kNone ? known : add(own);
}

uint32_t PlaneSet::findBestFit(std::span<const Vec3d> corners, const Planed& own,
                               std::span<const uint32_t> likely) const {
  constexpr int kLongestSearch = 16;
  const double closeEnough = tolerance_ / 100;
  uint32_t best = kNone;
  double bestFit = tolerance_;
  auto consider = [&](uint32_t index) {
    // Most planes already miss the first corner.
    if (index == best || std::abs(planes_[index].distanceTo(corners[0])) >= bestFit) return;
    const double fit = furthestFrom(planes_[index], corners);
    if (fit >= bestFit) return;
    best = index;
    bestFit = fit;
  };
  for (const uint32_t index : likely)
    if (index != kNone) consider(index);
  for (const double nudge : {-0.5, 0.5}) {
    if (bestFit < closeEnough) break;
    uint32_t index = buckets_[bucketOf(own, nudge)];
    for (int tried = 0; index != kNone && tried < kLongestSearch; ++tried) {
      consider(index);
      index = earlier_[index];
    }
  }
  return best;
}

uint32_t PlaneSet::add(const Planed& plane) {
  uint32_t& latest = buckets_[bucketOf(plane, 0)];
  earlier_.push_back(latest);
  latest = uint32_t(planes_.size());
  planes_.push_back(plane);
  return latest;
}

size_t PlaneSet::bucketOf(const Planed& plane, double nudge) const {
  constexpr double kNormalSteps = 128;
  constexpr double kTolerancesInOffsetStep = 16;
  constexpr uint64_t kFibonacciMultiplier = 0x9E3779B97F4A7C15;
  const Vec3d normal = absolute(plane.normal) * kNormalSteps;
  const double offset = std::abs(plane.offset) / (kTolerancesInOffsetStep * tolerance_) + nudge;
  uint64_t hash = 0;
  // Adding 1.5 rounds to the nearest step, and keeps a nudged offset positive.
  for (const double steps : {normal.x, normal.y, normal.z, offset})
    hash = (hash + uint64_t(steps + 1.5)) * kFibonacciMultiplier;
  return (hash >> 32) & (buckets_.size() - 1);
}

}  // namespace warren
