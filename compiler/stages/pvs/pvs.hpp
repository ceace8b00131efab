// The potentially visible set of each cell, in its stored form.
#pragma once

#include "compiler/stages/clusters/clusters.hpp"

namespace warren {

/// Empty for VisibilityMode::None.
struct Pvs {
  std::vector<uint32_t> cellMatrix;
  std::vector<uint32_t> masks, words;
  std::vector<uint32_t> firstWords;  // by cell

  std::vector<uint32_t> triangleCounts;  // by cell, of what it lists
  std::vector<uint32_t> cellsOverBudget;
};

Pvs computePvs(const CellGraph& cells, const Clusters& clusters, const Tolerances& tolerances,
               const CompileSettings& settings, Progress& progress);

}  // namespace warren
