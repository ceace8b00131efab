#include "compiler/stages/cells/viewers.hpp"

#include <numeric>

#include "compiler/stages/cells/flow.hpp"
#include "compiler/stages/mesh/samples.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// The viewers may test this many portals for each cell. So there are few viewers where each sees
/// much and many where each sees little, and every cell gets about as much evidence.
constexpr uint64_t kWorkForCell = 400;
constexpr uint32_t kMostViewersInCell = 2;
/// Viewers look in rounds, each of which fills one word of CellSample::seenBy.
constexpr Range<uint32_t> kViewingRounds{2, 96};

/// Draws triangles evenly from the mesh, and returns the cell before each that is drawn and has
/// one.
std::vector<uint32_t> cellsOfSampledTriangles(const Geometry& geometry, const Tree& tree,
                                              const Draft& draft) {
  constexpr uint32_t kLeastSampled = 16384;
  constexpr uint32_t kSampledForCell = 8;
  const uint32_t wanted = std::max(kLeastSampled, kSampledForCell * draft.graph.size());
  const Mesh& mesh = geometry.mesh;
  std::vector<uint32_t> triangles;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
    if (isGeometry(mesh.kindOf(triangle))) triangles.push_back(triangle);
  std::vector<uint32_t> cells(std::min(mesh.geometrySize, wanted), kNone);
  parallelFor(cells.size(), [&](uint32_t index) {
    const uint32_t triangle = triangles[uint64_t{index} * triangles.size() / cells.size()];
    if (!isDrawn(mesh.kindOf(triangle))) return;
    const auto corners = geometry.cornersOf(triangle);
    const Vec3d lift = normalise(areaVector(corners)) * geometry.tolerances.gap;
    cells[index] = draft.leafCells[tree.leafAt(middleOf(corners) + lift)];
  });
  std::erase(cells, kNone);
  return cells;
}

/// Weighs the cells half by the area of their walls, since that is where people go, and half by
/// their triangles. The void is weighed by the backs through which it leads to other cells.
void weighCells(const CellGraph& graph, const Tolerances& tolerances,
                std::span<CellSample> samples) {
  // These keep the sums above zero.
  double area = tolerances.gap;
  double triangles = 1;
  for (uint32_t index = 0; index < graph.size(); ++index) {
    area += graph.cells[index].faceArea;
    triangles += samples[index].triangles;
  }
  for (uint32_t index = 0; index < graph.size(); ++index) {
    const CellGraph::Cell& cell = graph.cells[index];
    samples[index].weight = cell.isPlayable
                                ? (cell.faceArea / area + samples[index].triangles / triangles) / 2
                                : cell.backArea / area;
  }
}

/// Tries points in a cell's box, and keeps those that lie in the cell. Its middle makes up the
/// rest.
void spreadPoints(const Tree& tree, const Draft& draft, uint32_t cell, CellSample& sample) {
  constexpr uint32_t kMostTries = 24;
  const Boundsd& bounds = draft.graph.cells[cell].bounds;
  sample.points.fill(draft.graph.cells[cell].middle);
  size_t found = 0;
  for (uint32_t attempt = 0; attempt < kMostTries && found < sample.points.size(); ++attempt) {
    const Vec3d point = spreadPointIn(bounds, cell * kMostTries + attempt);
    if (draft.leafCells[tree.leafAt(point)] == cell) sample.points[found++] = point;
  }
}

struct Viewer {
  uint32_t cell;
  Vec3d eye;
};

/// Picks a cell with a chance in proportion to its weight, and then one of its points.
/// `runningWeights` holds the sum of the weights up to each cell.
Viewer placeViewer(uint32_t number, std::span<const CellSample> samples,
                   std::span<const double> runningWeights) {
  const Vec3d choice = spreadPoint(number);
  const auto chosen = std::ranges::lower_bound(runningWeights, choice.x * runningWeights.back());
  const auto cell = uint32_t(chosen - runningWeights.begin());
  const auto& points = samples[cell].points;
  return {cell, points[size_t(choice.y * double(points.size()))]};
}

}  // namespace

void CellSample::absorb(const CellSample& other) {
  isIndoors = volume >= other.volume ? isIndoors : other.isIndoors;
  volume += other.volume;
  triangles += other.triangles;
  weight += other.weight;
  std::ranges::transform(seenBy, other.seenBy, seenBy.begin(), std::bit_or());
  // The oldest points give way to the other cell's, in proportion to its weight.
  const auto own = double(points.size());
  const auto taken = weight > 0 ? size_t(std::lround(own * other.weight / weight)) : 0;
  std::rotate(points.begin(), points.begin() + taken, points.end());
  std::copy(other.points.end() - taken, other.points.end(), points.end() - taken);
}

std::vector<CellSample> sampleCells(const Geometry& geometry, const Tree& tree, const Draft& draft,
                                    const RoomJudge& judge) {
  std::vector<CellSample> samples(draft.graph.size());
  const std::vector<uint32_t> sampled = cellsOfSampledTriangles(geometry, tree, draft);
  for (const uint32_t cell : sampled)
    samples[cell].triangles += geometry.mesh.geometrySize / double(sampled.size());
  parallelFor(samples.size(), [&](uint32_t index) {
    const CellGraph::Cell& cell = draft.graph.cells[index];
    samples[index].volume = cell.volume;
    samples[index].isIndoors = cell.isPlayable && judge.isIndoors(cell.middle);
    spreadPoints(tree, draft, index, samples[index]);
  });
  return samples;
}

double sampleViewers(const CellGraph& graph, const Tolerances& tolerances,
                     std::span<CellSample> samples) {
  if (graph.portals.empty()) return 0;
  weighCells(graph, tolerances, samples);
  std::vector<double> runningWeights(samples.size());
  for (uint32_t cell = 0; cell < graph.size(); ++cell)
    if (graph.cells[cell].isPlayable) runningWeights[cell] = samples[cell].weight;
  std::partial_sum(runningWeights.begin(), runningWeights.end(), runningWeights.begin());

  const OctantGraphs octants = makeOctantGraphs(graph);
  PerThread<Flow<4>> flows([&] { return Flow<4>(octants); });
  std::array<std::vector<uint32_t>, kViewersInWord> seen;
  std::atomic<uint64_t> work = 0;
  const uint32_t mostRounds = std::clamp(kMostViewersInCell * graph.size() / kViewersInWord,
                                         kViewingRounds.least, kViewingRounds.most);
  for (uint32_t round = 0; round < mostRounds; ++round) {
    if (round >= kViewingRounds.least && work >= kWorkForCell * graph.size()) break;
    parallelFor(kViewersInWord, [&](uint32_t bit) {
      const Viewer viewer = placeViewer(round * kViewersInWord + bit, samples, runningWeights);
      const Boundsd source = Boundsd{viewer.eye, viewer.eye}.grown(tolerances.gap);
      seen[bit].clear();
      work += *flows.local().from(viewer.cell, source, {},
                                  [&](const auto& arrival) { seen[bit].push_back(arrival.cell); });
    });
    for (CellSample& sample : samples) sample.seenBy.push_back(0);
    for (uint32_t bit = 0; bit < kViewersInWord; ++bit)
      for (const uint32_t cell : seen[bit]) samples[cell].seenBy.back() |= uint64_t{1} << bit;
  }
  return double(work) / double(samples[0].seenBy.size() * kViewersInWord);
}

}  // namespace warren
