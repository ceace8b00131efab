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

/// Adds blocks for the words that some masks name, which are stored from `firstWord` on.
template <class MaskOf>
format::Slice addBlocks(uint32_t count, const MaskOf& maskOf, uint32_t firstWord,
                        std::vector<format::BitBlock>& blocks) {
  const auto first = uint32_t(blocks.size());
  for (uint32_t number = 0; number < count; ++number) {
    blocks.push_back({number, maskOf(number), firstWord});
    firstWord += uint32_t(std::popcount(blocks.back().mask));
  }
  return {first, count};
}

/// The words stay where they are.
void indexDensePvs(LevelData& level) {
  constexpr uint32_t kWords = format::BitBlock::kWords;
  Migrated& own = level.migrated;
  const auto rowWords = uint32_t(format::wordsFor(level.cells.size()));
  const auto maskWords = uint32_t(format::pvsMaskWords(level));
  auto maskOfCells = [&](uint32_t number) {
    return ~0U >> (kWords - std::min(rowWords - number * kWords, kWords));
  };
  own.pvsRows.resize(level.cells.size());
  for (uint32_t cell = 0; cell < level.cells.size(); ++cell) {
    if ((level.cells[cell].flags & format::Cell::kVoid) != 0) continue;
    auto maskOfClusters = [&](uint32_t number) {
      return level.pvsMasks[size_t{cell} * maskWords + number];
    };
    own.pvsRows[cell] = {
        addBlocks(uint32_t(format::wordsFor(rowWords)), maskOfCells, cell * rowWords,
                  own.pvsBlocks),
        addBlocks(maskWords, maskOfClusters, level.cells[cell].firstPvsWord, own.pvsBlocks)};
  }
  level.pvsRows = own.pvsRows;
  level.pvsBlocks = own.pvsBlocks;
}

}  // namespace

void migrate(LevelData& level, uint32_t version) {
  if (version == 1) widenBvh(level);
  if (format::lacksGroups(level)) groupClusters(level);
  if (format::hasDensePvs(level)) indexDensePvs(level);
}

}  // namespace warren
