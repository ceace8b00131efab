// A chart grows outward from its largest triangle, for as long as it stays in a thin slab. A thick
// slab would hide less: its depth is that of its far side, and an eye within it cannot use it.
#include "compiler/stages/antiportals/charts.hpp"

#include <numeric>

#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// A chart takes in the triangles that face its way from this cosine on, such as bevels.
constexpr double kLeastFacing = 0.3;
/// The slab of a curved chart may be this share of the width of its curved part. A rim may add
/// more.
constexpr double kThicknessOfChart = 0.14;
constexpr double kThicknessOfRim = 0.25;
/// A rim grows until it makes its chart this many times as large.
constexpr double kGrowthByRim = 1.5;
constexpr size_t kMostInChart = 1024;
/// A chart does not spread through a vertex that has more triangles than this. Every chart round
/// the hub of a fan would otherwise look at them all.
constexpr size_t kMostAtVertex = 64;

}  // namespace

/// A chart as it grows.
class ChartGrower::Growth {
 public:
  Growth(const Shell& shell, uint32_t first, double relief)
      : shell_(shell),
        first_(shell.triangles[first]),
        plane_(Planed::fromNormal(Vec3d(first_.normal), Vec3d(shell.vertices[first_.corners[0]]))),
        relief_(relief) {}

  bool faces(uint32_t index) const {
    const Shell::Triangle& triangle = shell_.triangles[index];
    return triangle.flags == first_.flags && dot(triangle.normal, first_.normal) > kLeastFacing;
  }

  /// Adds a triangle, unless the slab would then be too thick. Returns whether it did.
  bool add(uint32_t index, double thickness) {
    constexpr float kFlat = 0.9999F;
    const Shell::Triangle& triangle = shell_.triangles[index];
    HeightRange heights = heights_;
    for (const uint32_t corner : triangle.corners)
      heights.add(plane_.distanceTo(Vec3d(shell_.vertices[corner])));
    const bool isFlat = dot(triangle.normal, first_.normal) > kFlat;
    const double curvedArea = curvedArea_ + (isFlat ? 0 : triangle.area);
    if (heights.high - heights.low > relief_ + thickness * std::sqrt(curvedArea)) return false;
    heights_ = heights;
    curvedArea_ = curvedArea;
    area += triangle.area;
    chart.push_back(index);
    return true;
  }

  Chart chart;
  double area = 0;

 private:
  const Shell& shell_;
  const Shell::Triangle& first_;
  Planed plane_;
  double relief_;
  HeightRange heights_;
  double curvedArea_ = 0;
};

ChartGrower::ChartGrower(const Shell& shell, double relief)
    : shell_(shell), relief_(relief), isTaken_(shell.triangles.size()) {}

template <class Visitor>
void ChartGrower::forEachFreeNeighbour(uint32_t triangle, const Visitor& visit) const {
  for (const uint32_t vertex : shell_.triangles[triangle].corners)
    if (const auto around = shell_.trianglesAt[vertex]; around.size() <= kMostAtVertex)
      for (const uint32_t other : around)
        if (!isTaken_[other]) visit(other);
}

std::vector<Chart> ChartGrower::divide(double leastArea) {
  std::vector<std::pair<float, uint32_t>> largestFirst(shell_.triangles.size());
  for (uint32_t index = 0; index < largestFirst.size(); ++index)
    largestFirst[index] = {-shell_.triangles[index].area, index};
  parallelSort(largestFirst);

  std::vector<Chart> charts;
  for (const auto& [minusArea, first] : largestFirst) {
    if (isTaken_[first]) continue;
    Growth growth(shell_, first, relief_);
    auto offer = [&](uint32_t index) {
      if (growth.faces(index) && growth.add(index, kThicknessOfChart)) isTaken_[index] = true;
    };
    offer(first);
    for (size_t next = 0; next < growth.chart.size() && growth.chart.size() < kMostInChart; ++next)
      forEachFreeNeighbour(growth.chart[next], offer);
    if (growth.area >= leastArea) charts.push_back(std::move(growth.chart));
  }
  isTaken_.assign(isTaken_.size(), false);
  return charts;
}

Chart ChartGrower::withRim(const Chart& chart) {
  Growth growth(shell_, chart[0], relief_);
  for (const uint32_t index : chart) isTaken_[index] = growth.add(index, Boundsd::kFar);
  const double wantedArea = kGrowthByRim * growth.area;
  auto offer = [&](uint32_t index) {
    if (growth.faces(index) && growth.add(index, kThicknessOfRim)) isTaken_[index] = true;
  };
  // Each round adds a whole ring, so that the rim is as wide on every side.
  size_t next = 0;
  while (next < growth.chart.size() && growth.area < wantedArea && next < 2 * kMostInChart)
    for (const size_t end = growth.chart.size(); next < end; ++next)
      forEachFreeNeighbour(growth.chart[next], offer);
  for (const uint32_t index : growth.chart) isTaken_[index] = false;
  return std::move(growth.chart);
}

}  // namespace warren
