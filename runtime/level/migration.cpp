#include "runtime/level/migration.hpp"

namespace warren {
namespace {

/// In version 1 a box holds its packets whole, so its own diagonal is no shorter than theirs.
void padBoxes(format::BvhNode& node) {
  auto& rows = node.bounds;
  for (size_t slot = 0; slot < format::BvhNode::kWidth; ++slot) {
    const Bounds box{{rows[0][slot], rows[2][slot], rows[4][slot]},
                     {rows[1][slot], rows[3][slot], rows[5][slot]}};
    if (box.empty()) continue;
    const float padding = length(box.size()) * format::kBoxPadding;
    for (size_t row = 0; row < rows.size(); ++row)
      rows[row][slot] += row % 2 == 0 ? -padding : padding;
  }
}

}  // namespace

void migrate(LevelData& level, uint32_t version) {
  if (version > 1) return;
  level.migratedNodes.reserve(level.bvhNodes.size());
  for (const format::BvhNode& node : level.bvhNodes) {
    level.migratedNodes.push_back({node});
    padBoxes(level.migratedNodes.back());
  }
  level.bvhNodes = {static_cast<const format::BvhNode*>(level.migratedNodes.data()),
                    level.migratedNodes.size()};
}

}  // namespace warren
