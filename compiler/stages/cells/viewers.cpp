#include "compiler/stages/cells/viewers.hpp"

#include "compiler/stages/cells/flow.hpp"
#include "compiler/stages/mesh/samples.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// The portals that the viewers may test, for each cell. Where each viewer sees much there are few
/// of them, and where each sees little there are many, so every cell gets about as much evidence.
constexpr uint64_t kWorkForCell = 400;
constexpr uint32_t kMostViewersInCell = 2;
constexpr uint32_t kLeastWords = 2;
constexpr uint32_t kMostWords = 64;
constexpr uint32_t kTrianglesSampled = 16384;

/// Half by the area of their walls, since that is where people go, and half by their triangles.
void weigh(const Geometry& geometry, const Tree& tree, const Draft& draft,
           std::vector<CellSample>& samples) {
  const Mesh& mesh = geometry.mesh;
  std::vector<uint32_t> triangles;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
    if (isGeometry(mesh.kindOf(triangle))) triangles.push_back(triangle);
  std::vector<uint32_t> homes(std::min(mesh.geometrySize, kTrianglesSampled));
  parallelFor(homes.size(), [&](uint32_t index) {
    const uint32_t triangle = triangles[uint64_t{index} * triangles.size() / homes.size()];
    const auto corners = geometry.cornersOf(triangle);
    const Vec3d lift = normalise(areaVector(corners)) * geometry.tolerances.gap;
    homes[index] = isDrawn(mesh.kindOf(triangle))
                       ? draft.leafCells[tree.leafAt(middleOf(corners) + lift)]
                       : kNone;
  });
  std::erase(homes, kNone);
  double area = geometry.tolerances.pinholeArea;
  for (const CellGraph::Cell& cell : draft.graph.cells) area += cell.faceArea;
  for (uint32_t cell = 0; cell < samples.size(); ++cell)
    samples[cell].weight = draft.graph.cells[cell].faceArea / area / 2;
  for (const uint32_t cell : homes) samples[cell].weight += 0.5 / double(homes.size());
  for (uint32_t cell = 0; cell < samples.size(); ++cell)
    if (draft.graph.cells[cell].seesEverything) samples[cell].weight = 0;
}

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

}  // namespace

void CellSample::absorb(const CellSample& other) {
  weight += other.weight;
  std::ranges::transform(seenBy, other.seenBy, seenBy.begin(), std::bit_or());
  const auto own = double(points.size());
  const auto taken = weight > 0 ? size_t(std::lround(own * other.weight / weight)) : 0;
  // The oldest points give way.
  std::rotate(points.begin(), points.begin() + taken, points.end());
  std::copy(other.points.end() - taken, other.points.end(), points.end() - taken);
}

Viewing sampleViewers(const Geometry& geometry, const Tree& tree, const Draft& draft) {
  const CellGraph& graph = draft.graph;
  std::vector<CellSample> samples(graph.size());
  if (graph.portals.empty()) return {std::move(samples)};
  weigh(geometry, tree, draft, samples);
  parallelFor(graph.size(), [&](uint32_t cell) { spreadPoints(tree, draft, cell, samples[cell]); });
  std::vector<double> weightsUpTo;
  weightsUpTo.reserve(samples.size());
  for (const CellSample& sample : samples)
    weightsUpTo.push_back(sample.weight + (weightsUpTo.empty() ? 0 : weightsUpTo.back()));

  const OctantGraphs octants = makeOctantGraphs(graph);
  PerThread<Flow<4>> flows([&] { return Flow<4>(octants); });
  std::array<std::vector<uint32_t>, kViewersInWord> seen;
  std::atomic<uint64_t> work = 0;
  const uint32_t mostWords =
      std::min(kMostWords, kMostViewersInCell * graph.size() / kViewersInWord);
  for (uint32_t word = 0;
       word < kLeastWords || (word < mostWords && work < kWorkForCell * graph.size()); ++word) {
    parallelFor(kViewersInWord, [&](uint32_t bit) {
      const Vec3d choice = spreadPoint(word * kViewersInWord + bit);
      const auto cell =
          uint32_t(std::ranges::lower_bound(weightsUpTo, choice.x * weightsUpTo.back()) -
                   weightsUpTo.begin());
      const Vec3d eye =
          samples[cell].points[size_t(choice.y * double(samples[cell].points.size()))];
      seen[bit].clear();
      work += flows.local().from(cell, Boundsd{eye, eye}.grown(geometry.tolerances.gap), UINT64_MAX,
                                 [&](const auto& arrival) { seen[bit].push_back(arrival.cell); });
    });
    for (CellSample& sample : samples) sample.seenBy.push_back(0);
    for (uint32_t bit = 0; bit < kViewersInWord; ++bit)
      for (const uint32_t cell : seen[bit]) samples[cell].seenBy.back() |= uint64_t{1} << bit;
  }
  const double portalsInView = double(work) / double(samples[0].seenBy.size() * kViewersInWord);
  return {std::move(samples), portalsInView};
}

}  // namespace warren
