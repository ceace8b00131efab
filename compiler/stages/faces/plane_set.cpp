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

size_t PlaneSet::bucketOf(const Planed& plane, double nudge) const {
  constexpr double kNormalSteps = 128;
  const Vec3d steps = absolute(plane.normal) * kNormalSteps;
  uint64_t hash = 0;
  for (double value :
       {steps.x, steps.y, steps.z, std::abs(plane.offset) / (16 * tolerance_) + nudge})
    hash = (hash + uint64_t(value + 1.5)) * 0x9E3779B97F4A7C15;
  return (hash >> 32) & (buckets_.size() - 1);
}

uint32_t PlaneSet::share(std::span<const Vec3d> corners, Planed own,
                         std::span<const uint32_t> likely) {
  // A plane square to an axis is exact however far it reaches, unlike one from a face's corners.
  Vec3d axis;
  axis[longestAxis(own.normal)] = 1;
  const Planed square = Planed::fromNormal(axis, middleOf(corners));
  if (std::abs(dot(axis, own.normal)) > 0.9999 && furthestFrom(square, corners) < tolerance_ / 2)
    own = square;

  uint32_t best = kNone;
  double bestFit = tolerance_;
  auto consider = [&](uint32_t index) {
    const double fit = furthestFrom(planes_[index], corners);
    if (fit >= bestFit) return;
    best = index;
    bestFit = fit;
  };
  for (uint32_t index : likely)
    if (index != kNone) consider(index);
  constexpr int kLongestSearch = 16;
  for (double nudge : {-0.5, 0.5}) {
    if (bestFit < tolerance_ / 100) break;
    uint32_t index = buckets_[bucketOf(own, nudge)];
    for (int tried = 0; index != kNone && tried < kLongestSearch; ++tried, index = earlier_[index])
      consider(index);
  }
  if (best != kNone) return best;

  uint32_t& last = buckets_[bucketOf(own, 0)];
  earlier_.push_back(last);
  last = uint32_t(planes_.size());
  planes_.push_back(own);
  return last;
}

}  // namespace warren
