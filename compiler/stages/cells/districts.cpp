#include "compiler/stages/cells/districts.hpp"

#include <numeric>

namespace warren {
namespace {

constexpr size_t kMostInDistrict = 6144;

/// Halves some cells across their longest extent, until each part is small enough.
void addDistricts(const CellGraph& graph, std::span<uint32_t> cells,
                  std::vector<District>& districts) {
  if (cells.size() <= kMostInDistrict) {
    std::ranges::sort(cells);
    districts.emplace_back().cells.assign(cells.begin(), cells.end());
    return;
  }
  Boundsd middles;
  for (const uint32_t cell : cells) middles.add(graph.cells[cell].middle);
  const int axis = longestAxis(middles.size());
  const size_t half = cells.size() / 2;
  std::ranges::nth_element(cells, cells.begin() + ptrdiff_t(half), {}, [&](uint32_t cell) {
    return std::pair(graph.cells[cell].middle[axis], cell);
  });
  addDistricts(graph, cells.first(half), districts);
  addDistricts(graph, cells.subspan(half), districts);
}

}  // namespace

std::vector<District> divideIntoDistricts(const Draft& draft) {
  std::vector<uint32_t> cells(draft.graph.size());
  std::iota(cells.begin(), cells.end(), 0U);
  std::vector<District> districts;
  addDistricts(draft.graph, cells, districts);

  std::vector<District*> homes(cells.size());
  std::vector<uint32_t> places(cells.size());
  for (District& district : districts) {
    for (uint32_t place = 0; place < district.cells.size(); ++place) {
      homes[district.cells[place]] = &district;
      places[district.cells[place]] = place;
    }
  }
  for (uint32_t index = 0; index < draft.graph.portals.size(); ++index) {
    const CellGraph::Portal& portal = draft.graph.portals[index];
    if (homes[portal.front] == homes[portal.back])
      homes[portal.front]->portals.push_back({index, places[portal.front], places[portal.back]});
  }
  for (const auto [a, b] : draft.voidNeighbours)
    if (homes[a] == homes[b]) homes[a]->voidNeighbours.push_back({places[a], places[b]});
  return districts;
}

CellGraph graphOf(const District& district, const Draft& draft) {
  CellGraph graph;
  for (const uint32_t cell : district.cells) graph.cells.push_back(draft.graph.cells[cell]);
  graph.portals.reserve(district.portals.size());
  for (const auto [index, front, back] : district.portals) {
    const CellGraph::Portal& portal = draft.graph.portals[index];
    graph.portals.push_back({portal.plane, portal.corners, front, back, portal.door});
  }
  return graph;
}

}  // namespace warren
