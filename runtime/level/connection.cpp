// Which cells the open doors connect.
#include <numeric>

#include "runtime/level/level_data.hpp"

namespace warren {

bool Level::areConnected(uint32_t cellA, uint32_t cellB, Doors doors) const {
  if (cellA >= data_->cells.size() || cellB >= data_->cells.size()) return false;
  auto zoneOf = [&](uint32_t cell) { return data_->cells[cell].zone; };
  if (zoneOf(cellA) == zoneOf(cellB)) return true;

  // Zones that have a door are numbered first, so a union-find over them fits on the stack.
  auto mayHaveDoor = [&](uint32_t cell) { return zoneOf(cell) < format::kMaxDoorZones; };
  if (!mayHaveDoor(cellA) || !mayHaveDoor(cellB)) return false;
  std::array<uint16_t, format::kMaxDoorZones> parents;
  std::iota(parents.begin(), parents.end(), uint16_t{0});
  auto rootOf = [&](uint32_t cell) {
    auto zone = uint16_t(zoneOf(cell));
    while (parents[zone] != zone) {
      parents[zone] = parents[parents[zone]];  // halves the path for the next search
      zone = parents[zone];
    }
    return zone;
  };
  for (const format::Portal& portal : data_->portals.first(data_->info[0].doorPortals)) {
    const auto [front, back] = portal.cells;
    if (!doors.isClosed(portal.door) && mayHaveDoor(front) && mayHaveDoor(back))
      parents[rootOf(front)] = rootOf(back);
  }
  return rootOf(cellA) == rootOf(cellB);
}

}  // namespace warren
