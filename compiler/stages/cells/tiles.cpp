#include "compiler/stages/cells/tiles.hpp"

#include <numeric>

namespace warren {
namespace {

constexpr size_t kMostInTile = 6144;

/// Halves some cells across their longest extent, until each part is small enough.
void addTiles(const CellGraph& graph, std::span<uint32_t> cells, std::vector<Tile>& tiles) {
  if (cells.size() <= kMostInTile) {
    std::ranges::sort(cells);
    tiles.emplace_back().cells.assign(cells.begin(), cells.end());
    return;
  }
  Boundsd middles;
  for (const uint32_t cell : cells) middles.add(graph.cells[cell].middle);
  const int axis = longestAxis(middles.size());
  const size_t half = cells.size() / 2;
  std::ranges::nth_element(cells, cells.begin() + ptrdiff_t(half), {}, [&](uint32_t cell) {
    return std::pair(graph.cells[cell].middle[axis], cell);
  });
  addTiles(graph, cells.first(half), tiles);
  addTiles(graph, cells.subspan(half), tiles);
}

}  // namespace

std::vector<Tile> divideIntoTiles(const Draft& draft) {
  std::vector<uint32_t> cells(draft.graph.size());
  std::iota(cells.begin(), cells.end(), 0U);
  std::vector<Tile> tiles;
  addTiles(draft.graph, cells, tiles);

  std::vector<Tile*> homes(cells.size());
  std::vector<uint32_t> places(cells.size());
  for (Tile& tile : tiles) {
    for (uint32_t place = 0; place < tile.cells.size(); ++place) {
      homes[tile.cells[place]] = &tile;
      places[tile.cells[place]] = place;
    }
  }
  for (uint32_t index = 0; index < draft.graph.portals.size(); ++index) {
    const CellGraph::Portal& portal = draft.graph.portals[index];
    if (homes[portal.front] == homes[portal.back])
      homes[portal.front]->portals.push_back({index, places[portal.front], places[portal.back]});
  }
  for (const auto [a, b] : draft.voidNeighbours)
    if (homes[a] == homes[b]) homes[a]->voidNeighbours.push_back({places[a], places[b]});
  return tiles;
}

CellGraph graphOf(const Tile& tile, const Draft& draft) {
  CellGraph graph;
  for (const uint32_t cell : tile.cells) graph.cells.push_back(draft.graph.cells[cell]);
  graph.portals.reserve(tile.portals.size());
  for (const auto [index, front, back] : tile.portals) {
    const CellGraph::Portal& portal = draft.graph.portals[index];
    graph.portals.push_back({portal.plane, portal.corners, front, back, portal.door});
  }
  return graph;
}

}  // namespace warren
