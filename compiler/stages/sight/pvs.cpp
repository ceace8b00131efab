#include "compiler/stages/sight/pvs.hpp"

#include <tbb/enumerable_thread_specific.h>

#include "compiler/stages/sight/flow.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// Tests of a portal or a chunk that a whole level may take at an effort of 1.
constexpr double kWorkBudget = 1e9;

struct Row {
  std::vector<uint32_t> words;  // the chunk words that are not zero
  uint32_t triangles = 0;
  bool isOverBudget = false;
};

template <int kStrips>
std::vector<Row> flowFromEachCell(const FlowInput& input, Pvs& pvs, Progress& progress) {
  const uint32_t count = input.cells.size();
  const size_t cellWords = format::wordsFor(count);
  const size_t maskWords = format::wordsFor(format::wordsFor(input.chunks.size()));
  pvs.cellMatrix.assign(count * cellWords, ~0U);
  pvs.masks.assign(count * maskWords, 0);

  std::vector<Row> rows(count);
  tbb::enumerable_thread_specific<Flow<kStrips>> flows([&] { return Flow<kStrips>(input); });
  parallelFor(count, [&](uint32_t cell) {
    progress.advance(1.0 / count);
    if (input.cells.cells[cell].seesEverything) return;
    const Sight& sight = flows.local().from(cell);
    std::ranges::copy(sight.cellBits, &pvs.cellMatrix[cell * cellWords]);
    Row& row = rows[cell];
    row.isOverBudget = sight.isOverBudget;
    for (size_t word = 0; word < sight.chunkBits.size(); ++word) {
      if (sight.chunkBits[word] == 0) continue;
      setBit(std::span(pvs.masks).subspan(cell * maskWords), word);
      row.words.push_back(sight.chunkBits[word]);
    }
    forEachBit(sight.chunkBits, [&](uint32_t c) { row.triangles += input.chunks.trianglesIn(c); });
  });
  return rows;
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

VisibilityReport summarise(const Space& space, const Cells& cells, const Chunks& chunks,
                           const std::vector<Row>& rows) {
  VisibilityReport report;
  const double drawn = std::max(chunks.chunks.back().firstSlot, 1U);
  double volume = 0;
  double weighted = 0;
  for (uint32_t index = 0; index < cells.size(); ++index) {
    const Cells::Cell& cell = cells.cells[index];
    if (cell.seesEverything || cell.volume <= 0) continue;
    const double share = rows[index].triangles / drawn;
    if (volume == 0 || share > report.worstShare) {
      report.worstShare = share;
      report.worstCell = index;
      report.worstPosition = space.frame.out(cell.middle);
    }
    volume += cell.volume;
    weighted += share * cell.volume;
    report.cellsOverBudget += rows[index].isOverBudget ? 1 : 0;
  }
  if (volume > 0) report.meanShare = weighted / volume;
  return report;
}

}  // namespace

Pvs computePvs(const Space& space, const Cells& cells, const Chunks& chunks,
               const CompileSettings& settings, Progress& progress) {
  Pvs pvs;
  if (settings.visibility == VisibilityMode::None || cells.cells.empty()) return pvs;
  const bool isFull = settings.visibility == VisibilityMode::Full;
  const double effort = settings.visibilityEffort * (isFull ? 1 : 0.25);
  FlowInput input{
      cells, chunks, space.tolerances, {}, uint64_t(effort * kWorkBudget / cells.size())};
  parallelFor(input.graphs.size(), [&](uint32_t octant) {
    input.graphs[octant] = makeOctantGraph(cells, Octant::number(int(octant)));
  });

  const std::vector<Row> rows = effort < 0.5 ? flowFromEachCell<4>(input, pvs, progress)
                                : effort < 1 ? flowFromEachCell<8>(input, pvs, progress)
                                : effort < 2 ? flowFromEachCell<16>(input, pvs, progress)
                                             : flowFromEachCell<64>(input, pvs, progress);
  makeSymmetric(pvs.cellMatrix, cells.size());
  for (const Row& row : rows) {
    pvs.firstWords.push_back(uint32_t(pvs.words.size()));
    pvs.words.insert(pvs.words.end(), row.words.begin(), row.words.end());
  }
  pvs.report = summarise(space, cells, chunks, rows);
  return pvs;
}

}  // namespace warren
