// What a Level holds.
#pragma once

#include <vector>

#include "common/bvh/kernels.hpp"
#include "common/grouping.hpp"
#include "common/stored_geometry.hpp"
#include "runtime/level/file_bytes.hpp"
#include "warren/level.hpp"

namespace warren {

/// A node on a cache line of its own, as it is in a file.
struct alignas(format::kSectionAlignment) AlignedBvhNode : format::BvhNode {};

/// What stands in for the sections of a level of an older version.
struct Migrated {
  format::Info info{};
  std::vector<AlignedBvhNode> bvhNodes;
  std::vector<format::Cell> cells;
  std::optional<Grouping> grouping;
  std::vector<format::PvsRow> pvsRows;
  std::vector<format::BitBlock> pvsBlocks;
};

struct LevelData : format::Sections {
  LevelInfo summary;
  BvhView bvh;
  std::vector<BvhView> partBvhs;
  size_t drawnSlots = 0;  // The doors follow the last cluster in the draw order, and end here.
  const Kernels* kernels = nullptr;
  FileBytes file;  // empty where the caller owns the bytes
  Migrated migrated;
};

inline bool seesEverything(const LevelData& level, uint32_t cell) {
  return cell >= level.cells.size() || level.pvsRows.empty() ||
         level.pvsRows[cell].cells.count == 0;
}

}  // namespace warren
