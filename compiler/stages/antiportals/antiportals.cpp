// Any set of opaque triangles is a valid antiportal, whichever of them are chosen.
// The choices are for speed and tightness: few, large and nearly flat charts, with short outlines.
#include "compiler/stages/antiportals/antiportals.hpp"

#include "common/stored_geometry.hpp"
#include "compiler/stages/antiportals/charts.hpp"
#include "compiler/stages/antiportals/outline.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/support/joined.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// A dome or a hall makes a level's nooks large, but its other walls are no larger for that.
constexpr double kMostNookSize = 0.5;

// These three lengths are in nook sizes, each of which is a sixth of a usual room's height.

constexpr double kReliefOfChart = 0.2;
/// A chart is worth drawing if it has the area of a square of this side.
constexpr double kLeastAntiportalSize = 2;
/// A chart that is narrower than this, such as a frame or a railing, covers no whole pixels.
constexpr double kLeastAntiportalWidth = 0.5;

struct OutlinedChart {
  format::Antiportal antiportal;
  std::vector<Vec3> corners;
  Bounds bounds;
};

/// The slab is across the chart's mean normal, which makes it about as thin as it can be.
OutlinedChart measureChart(const Shell& shell, const Chart& chart, std::vector<Vec3> corners,
                           const Tolerances& tolerances) {
  Vec3d area;
  for (const uint32_t index : chart)
    area += Vec3d(shell.triangles[index].normal) * double(shell.triangles[index].area);
  const Vec3 normal(normalise(area));
  HeightRange heights;
  Bounds bounds;
  for (const uint32_t index : chart) {
    for (const uint32_t vertex : shell.triangles[index].corners) {
      heights.add(dot(Vec3d(normal), Vec3d(shell.vertices[vertex]) - Vec3d(corners[0])));
      bounds.add(shell.vertices[vertex]);
    }
  }
  const format::Antiportal antiportal{.normal = {normal.x, normal.y, normal.z},
                                      .low = float(heights.low),
                                      .high = float(heights.high),
                                      .slack = float(tolerances.outlineSlack),
                                      .area = float(length(area)),
                                      .corners = {},
                                      .flags = shell.triangles[chart[0]].flags};
  return {antiportal, std::move(corners), bounds};
}

double widthOf(const OutlinedChart& chart) {
  double perimeter = 0;
  for (size_t first = 0, index = 1; index < chart.corners.size(); ++index) {
    perimeter += distance(chart.corners[index - 1], chart.corners[index]);
    if (chart.corners[index] == chart.corners[first]) first = ++index;
  }
  return 2 * chart.antiportal.area / perimeter;
}

std::array<Chart, 2> halvesOf(const Shell& shell, Chart chart) {
  auto middleOfTriangle = [&](uint32_t index) {
    const auto [a, b, c] = shell.triangles[index].corners;
    return (shell.vertices[a] + shell.vertices[b] + shell.vertices[c]) / 3;
  };
  Bounds middles;
  for (const uint32_t index : chart) middles.add(middleOfTriangle(index));
  const int axis = longestAxis(middles.size());
  std::ranges::stable_sort(chart, {},
                           [&](uint32_t index) { return middleOfTriangle(index)[axis]; });
  const auto middle = chart.begin() + ptrdiff_t(chart.size() / 2);
  return {Chart(chart.begin(), middle), Chart(middle, chart.end())};
}

class ChartOutliner {
 public:
  ChartOutliner(const Shell& shell, const Tolerances& tolerances, double nookSize)
      : shell_(shell),
        tolerances_(tolerances),
        nookSize_(nookSize),
        grower_(shell, kReliefOfChart * nookSize) {}

  std::vector<Chart> divideShell() { return grower_.divide(leastArea()); }

  /// Adds a chart if it is worth drawing. One whose outline is too long goes in as its two halves.
  void add(const Chart& chart, std::vector<OutlinedChart>& outlined) {
    const Chart rimmed = grower_.withRim(chart);
    std::vector<Vec3> corners = outlineOf(shell_, rimmed, tolerances_.onOutline);
    if (corners.empty()) return;
    OutlinedChart whole = measureChart(shell_, rimmed, std::move(corners), tolerances_);
    if (whole.antiportal.area < leastArea() || widthOf(whole) < kLeastAntiportalWidth * nookSize_)
      return;
    if (whole.corners.size() <= format::Antiportal::kMostCorners)
      outlined.push_back(std::move(whole));
    else if (chart.size() > 1)
      for (const Chart& half : halvesOf(shell_, chart)) add(half, outlined);
  }

 private:
  double leastArea() const {
    const double side = kLeastAntiportalSize * nookSize_;
    return side * side;
  }

  const Shell& shell_;
  const Tolerances& tolerances_;
  double nookSize_;
  ChartGrower grower_;
};

}  // namespace

Antiportals makeAntiportals(const Geometry& geometry, const Structure& structure,
                            const CellGraph& cells, double nookSize, ProgressShare progress) {
  if (std::ranges::none_of(cells.cells, &CellGraph::Cell::isOpen)) return {};
  const Shell shell = makeShell(geometry, structure);
  PerThread<ChartOutliner> outliners(
      [&] { return ChartOutliner(shell, geometry.tolerances, std::min(nookSize, kMostNookSize)); });
  const std::vector<Chart> charts = outliners.local().divideShell();
  std::vector<std::vector<OutlinedChart>> outlined(charts.size());
  progress.advance(0.5);
  parallelFor(charts.size(), progress.part(0.4),
              [&](uint32_t index) { outliners.local().add(charts[index], outlined[index]); });

  Antiportals antiportals;
  std::vector<BvhItem> items;
  for (auto& [antiportal, corners, bounds] : joined(std::move(outlined))) {
    items.push_back({bounds.grown(antiportal.slack), uint32_t(antiportals.list.size())});
    antiportal.corners = {uint32_t(antiportals.corners.size()), uint32_t(corners.size())};
    antiportals.list.push_back(antiportal);
    for (const auto [x, y, z] : corners) antiportals.corners.push_back({x, y, z});
  }
  antiportals.boxes = buildBoxTree(std::move(items));
  return antiportals;
}

}  // namespace warren
