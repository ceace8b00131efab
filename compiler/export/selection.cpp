#include "compiler/export/selection.hpp"

#include "compiler/support/input_error.hpp"
#include "warren/visibility.hpp"

namespace warren {

size_t indexOfStorey(std::span<const Storey> storeys, uint32_t number) {
  if (number - 1 < storeys.size()) return number - 1;
  throw InputError("there is no storey {}; the level has {}", number, storeys.size());
}

uint32_t cellOfViewer(const Level& level, Vec3d viewer) {
  const uint32_t cell = level.locate(Vec3(viewer - level.info().origin));
  if (cell == kNone)
    throw InputError("({}, {}, {}) is in no cell; choose a point in open space, above the floor",
                     viewer.x, viewer.y, viewer.z);
  return cell;
}

std::vector<bool> selectCells(const Level& level, std::optional<uint32_t> storey,
                              std::optional<Vec3d> viewer) {
  // A cell must reach this many metres into a storey, so that the ceiling below does not count.
  constexpr double kLeastReach = 0.3;
  Storey heights{-Boundsd::kFar, Boundsd::kFar};
  if (storey) {
    const std::vector<Storey> storeys = findStoreys(level);
    heights = storeys[indexOfStorey(storeys, *storey)];
  }
  const uint32_t from = viewer ? cellOfViewer(level, *viewer) : kNone;
  std::vector<bool> isSelected;
  for (uint32_t cell = 0; cell < level.info().cells; ++cell) {
    const Bounds bounds = level.cell(cell).bounds;
    isSelected.push_back(canSee(level, from, cell) && bounds.max.y > heights.bottom + kLeastReach &&
                         bounds.min.y < heights.top - kLeastReach);
  }
  return isSelected;
}

}  // namespace warren
