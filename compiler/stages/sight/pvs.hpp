// The potentially visible sets, in their stored form.
#pragma once

#include "compiler/stages/sight/chunks.hpp"

namespace warren {

/// Empty for VisibilityMode::None.
struct Pvs {
  std::vector<uint32_t> cellMatrix;
  std::vector<uint32_t> masks, words;
  std::vector<uint32_t> firstWords;  // by cell
  VisibilityReport report;           // in level coordinates
};

/// `otherBytes` is the size of the rest of the level.
Pvs computePvs(const Space& space, const Cells& cells, const Chunks& chunks,
               const CompileSettings& settings, size_t otherBytes, Progress& progress);

}  // namespace warren
