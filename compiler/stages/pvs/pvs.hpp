// The potentially visible set of each cell, in its stored form.
#pragma once

#include "compiler/stages/clusters/clusters.hpp"

namespace warren {

/// All of it is empty for VisibilityMode::None.
struct Pvs {
  std::vector<uint32_t>
      cellMatrix;  ///< Each cell has a row, with a bit for each cell that it sees.
  /// A cell's set has a bit for each cluster. Only the words of it that are not zero are kept, and
  /// the cell's mask has a bit for each word to say which those are.
  std::vector<uint32_t> masks, words;
  std::vector<uint32_t> firstWords;  ///< Each cell's words begin here.

  std::vector<uint32_t> triangleCounts;  ///< Each cell lists this many triangles.
  std::vector<uint32_t> cellsOverBudget;
};

Pvs computePvs(const CellGraph& cells, const Clusters& clusters, const Tolerances& tolerances,
               const CompileSettings& settings, Progress& progress);

}  // namespace warren
