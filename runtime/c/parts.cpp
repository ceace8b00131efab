#include "runtime/c/convert.hpp"

using namespace warren;

WarrenPart warrenPart(const WarrenLevel* level, uint32_t index) {
  const Part part = level->part(index);
  return {.name = part.name.data(),
          .object = part.object,
          .bounds = toC(part.bounds),
          .pivot = toC(part.pivot),
          .ranges = viewAs<WarrenDrawRange>(part.ranges),
          .rangeCount = part.ranges.size(),
          .isDoor = part.isDoor,
          .hides = part.hides};
}

uint32_t warrenFindPart(const WarrenLevel* level, const char* name, uint32_t start) {
  return level->findPart(name, start);
}

WarrenParts* warrenCreateParts(const WarrenLevel* level) { return new WarrenParts(*level); }

void warrenDestroyParts(WarrenParts* parts) { delete parts; }

bool warrenPlacePart(WarrenParts* parts, uint32_t part, const float* placement) {
  return parts->place(part, placement ? fromC(placement) : Mat4{});
}

void warrenSwitchPartOff(WarrenParts* parts, uint32_t part) { parts->switchOff(part); }

WarrenPartState warrenPartState(const WarrenParts* parts, uint32_t part) {
  WarrenPartState state{{}, toC(parts->bounds(part)), parts->isOn(part)};
  std::ranges::copy(parts->placement(part).elements, state.placement);
  return state;
}

WarrenDoors warrenPartsAsDoors(const WarrenParts* parts) {
  const Doors doors = *parts;
  return {doors.closed.data(), doors.closed.size(), parts};
}
