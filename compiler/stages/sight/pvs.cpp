#include "compiler/stages/sight/pvs.hpp"

#include <tbb/enumerable_thread_specific.h>

#include "compiler/stages/sight/flow.hpp"
#include "compiler/stages/sight/share_sets.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// Tests of a portal or a chunk that a whole level may take at an effort of 1.
constexpr double kWorkBudget = 1e9;
/// The size of file to aim for, unless the settings ask for more.
constexpr size_t kBytesPerTriangle = 158;
/// Sets that take no more than this are never worth loosening.
constexpr size_t kSmallSetsBytes = 32768;

/// Each cell's chunks. It fills in the matrix of cells, and counts those that ran out of work.
template <int kStrips>
std::vector<ChunkSet> flowFromEachCell(const FlowInput& input, Pvs& pvs, Progress& progress) {
  const uint32_t count = input.cells.size();
  const size_t cellWords = format::wordsFor(count);
  pvs.cellMatrix.assign(count * cellWords, ~0U);

  std::vector<ChunkSet> sets(count);
  std::atomic<uint32_t> overBudget = 0;
  tbb::enumerable_thread_specific<Flow<kStrips>> flows([&] { return Flow<kStrips>(input); });
  parallelFor(count, [&](uint32_t cell) {
    progress.advance(1.0 / count);
    if (input.cells.cells[cell].seesEverything) return;
    const Sight& sight = flows.local().from(cell);
    std::ranges::copy(sight.cellBits, &pvs.cellMatrix[cell * cellWords]);
    sets[cell] = sight.chunkBits;
    overBudget += sight.isOverBudget ? 1 : 0;
  });
  pvs.report.cellsOverBudget = overBudget;
  return sets;
}

/// Sight goes both ways, so what either of two cells has ruled out is ruled out.
void makeSymmetric(std::vector<uint32_t>& matrix, uint32_t count) {
  const size_t words = format::wordsFor(count);
  const std::vector<uint32_t> oneWay = matrix;
  parallelFor(count, [&](uint32_t from) {
    const auto row = std::span(matrix).subspan(from * words, words);
    std::ranges::fill(row, 0U);
    forEachBit(std::span(oneWay).subspan(from * words, words), [&](uint32_t to) {
      if (to < count && hasBit(std::span(oneWay).subspan(to * words), from)) setBit(row, to);
    });
  });
}

/// Stores the words that are not zero, with a mask of which those are.
void pack(const std::vector<ChunkSet>& sets, std::span<const uint32_t> owners, size_t maskWords,
          Pvs& pvs) {
  pvs.masks.assign(sets.size() * maskWords, 0);
  for (uint32_t cell = 0; cell < sets.size(); ++cell) {
    const bool isOwn = owners[cell] == cell;
    pvs.firstWords.push_back(isOwn ? uint32_t(pvs.words.size()) : pvs.firstWords[owners[cell]]);
    const ChunkSet& set = sets[owners[cell]];
    for (size_t word = 0; word < set.size(); ++word) {
      if (set[word] == 0) continue;
      setBit(std::span(pvs.masks).subspan(cell * maskWords), word);
      if (isOwn) pvs.words.push_back(set[word]);
    }
  }
}

void summarise(const Space& space, const Cells& cells, const Chunks& chunks,
               const std::vector<ChunkSet>& sets, std::span<const uint32_t> owners,
               VisibilityReport& report) {
  std::vector<uint32_t> triangles(cells.size());
  parallelFor(cells.size(), [&](uint32_t cell) {
    uint32_t count = 0;
    forEachBit(sets[owners[cell]], [&](uint32_t chunk) { count += chunks.trianglesIn(chunk); });
    triangles[cell] = count;
  });
  const double drawn = std::max(chunks.chunks.back().firstSlot, 1U);
  double volume = 0;
  double weighted = 0;
  for (uint32_t index = 0; index < cells.size(); ++index) {
    const Cells::Cell& cell = cells.cells[index];
    if (cell.seesEverything || cell.volume <= 0) continue;
    const double share = triangles[index] / drawn;
    if (volume == 0 || share > report.worstShare) {
      report.worstShare = share;
      report.worstCell = index;
      report.worstPosition = space.frame.out(cell.middle);
    }
    volume += cell.volume;
    weighted += share * cell.volume;
  }
  if (volume > 0) report.meanShare = weighted / volume;
}

/// The words that the sets may take, so that the file stays in proportion to its triangles.
size_t wordBudget(size_t otherBytes, uint32_t triangles, const CompileSettings& settings) {
  if (settings.cellBudget != 0 || settings.visibilityEffort > 1) return SIZE_MAX;
  const size_t fileBytes = kBytesPerTriangle * triangles;
  const size_t left = fileBytes - std::min(otherBytes, fileBytes);
  return std::max({left, fileBytes / 20, kSmallSetsBytes}) / sizeof(uint32_t);
}

}  // namespace

Pvs computePvs(const Space& space, const Cells& cells, const Chunks& chunks,
               const CompileSettings& settings, size_t otherBytes, Progress& progress) {
  Pvs pvs;
  if (settings.visibility == VisibilityMode::None || cells.cells.empty()) return pvs;
  const bool isFull = settings.visibility == VisibilityMode::Full;
  const double effort = settings.visibilityEffort * (isFull ? 1 : 0.25);
  FlowInput input{
      cells, chunks, space.tolerances, {}, uint64_t(effort * kWorkBudget / cells.size())};
  parallelFor(input.graphs.size(), [&](uint32_t octant) {
    input.graphs[octant] = makeOctantGraph(cells, Octant::number(int(octant)));
  });

  std::vector<ChunkSet> sets = effort < 0.5 ? flowFromEachCell<4>(input, pvs, progress)
                               : effort < 1 ? flowFromEachCell<8>(input, pvs, progress)
                               : effort < 2 ? flowFromEachCell<16>(input, pvs, progress)
                                            : flowFromEachCell<64>(input, pvs, progress);
  makeSymmetric(pvs.cellMatrix, cells.size());

  const size_t maskWords = format::wordsFor(format::wordsFor(chunks.size()));
  otherBytes += (pvs.cellMatrix.size() + cells.size() * maskWords) * sizeof(uint32_t);
  const std::vector<uint32_t> owners =
      shareSets(sets, cells, wordBudget(otherBytes, space.mesh.size(), settings));
  pack(sets, owners, maskWords, pvs);
  summarise(space, cells, chunks, sets, owners, pvs.report);
  return pvs;
}

}  // namespace warren
