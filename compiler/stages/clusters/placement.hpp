// Finding the cells that each drawn triangle can be seen in.
#pragma once

#include "compiler/stages/cells/cells.hpp"
#include "compiler/stages/props/props.hpp"

namespace warren {

/// A triangle that is listed from everywhere has this in place of a cell.
inline constexpr uint32_t kEverywhere = kNone;
/// A triangle that no cell can see has this in place of a cell.
inline constexpr uint32_t kBuried = kNone - 1;

/// Which sides of a triangle border on a cell. A one-sided back only casts a shadow there.
enum class PlacedSides : uint8_t { Front, Back, Both };

/// The part of a triangle that lies in one cell.
struct Placement {
  void absorb(const Placement& other) { bounds.add(other.bounds); }

  uint32_t triangle;
  uint32_t cell;
  PlacedSides sides;
  Bounds bounds;
};

/// Leaves one of the items from `first` on for each cell, which has absorbed the others.
template <class Item>
void joinByCell(std::vector<Item>& items, size_t first) {
  if (items.size() <= first + 1) return;
  std::ranges::stable_sort(std::span(items).subspan(first), {}, &Item::cell);
  size_t last = first;
  for (size_t index = first + 1; index < items.size(); ++index) {
    if (items[index].cell == items[last].cell)
      items[last].absorb(items[index]);
    else
      items[++last] = items[index];
  }
  items.resize(last + 1);
}

/// The placements come in the order of their triangles. A triangle that is buried in solid, or has
/// no area, gets none.
std::vector<Placement> placeTriangles(const Geometry& geometry, const Structure& structure,
                                      const Props& props, const Cells& cells, Progress& progress);

}  // namespace warren
