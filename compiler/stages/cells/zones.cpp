#include "compiler/stages/cells/zones.hpp"

#include "compiler/support/disjoint_sets.hpp"
#include "compiler/support/input_error.hpp"
#include "formats/records.hpp"

namespace warren {

Zones findZones(const CellGraph& cells) {
  DisjointSets sets(cells.size());
  for (const CellGraph::Portal& portal : cells.portals)
    if (portal.door == kNone) sets.join(portal.front, portal.back);

  std::vector<uint32_t> zones(cells.size(), kNone);
  uint32_t count = 0;
  auto number = [&](uint32_t cell) {
    uint32_t& zone = zones[sets.find(cell)];
    if (zone == kNone) zone = count++;
    zones[cell] = zone;
  };
  for (const CellGraph::Portal& portal : cells.portals)
    if (portal.door != kNone)
      for (uint32_t cell : {portal.front, portal.back}) number(cell);
  const uint32_t withDoors = count;
  for (uint32_t cell = 0; cell < cells.size(); ++cell) number(cell);
  return {std::move(zones), withDoors};
}

void checkZoneCount(const CellGraph& cells) {
  if (const uint32_t count = findZones(cells).withDoors; count > format::kMaxDoorZones)
    throw InputError("doors divide the level into {} parts, and the limit is {}", count,
                     format::kMaxDoorZones);
}

}  // namespace warren
