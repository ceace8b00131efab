// The potentially visible set of each cell, in its stored form.
#pragma once

#include "common/sparse_bits.hpp"
#include "compiler/stages/clusters/clusters.hpp"

namespace warren {

/// All of it is empty for VisibilityMode::None.
struct Pvs {
  SparseBits cellsSeenFrom(uint32_t cell) const {
    return {std::span(blocks).subspan(rows[cell].cells.first, rows[cell].cells.count), cellWords};
  }

  std::vector<format::PvsRow> rows;
  std::vector<format::BitBlock> blocks;
  std::vector<uint32_t> cellWords, clusterWords;

  std::vector<uint32_t> triangleCounts;  ///< Each cell lists this many triangles.
  std::vector<uint32_t> cellsOverBudget;
};

Pvs computePvs(const CellGraph& cells, const Clusters& clusters, const Tolerances& tolerances,
               const CompileSettings& settings, Progress& progress);

}  // namespace warren
