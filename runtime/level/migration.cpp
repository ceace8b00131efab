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

void widenBvh(LevelData& level) {
  std::vector<AlignedBvhNode>& nodes = level.migrated.bvhNodes;
  nodes.reserve(level.bvhNodes.size());
  for (const format::BvhNode& node : level.bvhNodes) {
    nodes.push_back({node});
    padBoxes(nodes.back());
  }
  level.bvhNodes = {static_cast<const format::BvhNode*>(nodes.data()), nodes.size()};
}

void groupClusters(LevelData& level) {
  Migrated& own = level.migrated;
  std::vector<uint32_t> homes(format::clusterCount(level), kNone);
  for (uint32_t cell = 0; cell < level.cells.size(); ++cell)
    for (const uint32_t cluster : format::slice(level.cellClusters, level.cells[cell].groups))
      homes[cluster] = cell;
  Grouping& grouping = own.grouping.emplace(level, homes);
  for (uint32_t group = 0; group < grouping.groups.size(); ++group) grouping.measure(level, group);

  own.cells.assign(level.cells.begin(), level.cells.end());
  for (format::Cell& cell : own.cells)
    cell.groups = grouping.addCell(format::slice(level.cellClusters, cell.groups));
  own.info = level.info[0];
  own.info.looseGroups = grouping.addCell(format::slice(level.cellClusters, own.info.looseGroups));
  level.info = {&own.info, 1};
  level.cells = own.cells;
  level.groups = grouping.groups;
  level.quads = grouping.quads;
  level.cellGroups = grouping.cellGroups;
}

}  // namespace

void migrate(LevelData& level, uint32_t version) {
  if (version == 1) widenBvh(level);
  if (format::lacksGroups(level)) groupClusters(level);
}

}  // namespace warren
