#include "runtime/c/convert.hpp"

using namespace warren;

WarrenVolume warrenVolume(const WarrenLevel* level, uint32_t index) {
  const Volume volume = level->volume(index);
  return {volume.name.data(), toC(volume.bounds), volume.object, volume.layers};
}

uint32_t warrenFindVolume(const WarrenLevel* level, const char* name) {
  return level->findVolume(name);
}

WarrenWritten warrenVolumesAt(WarrenCollider collider, const WarrenShape* shape,
                              WarrenVec3 position, uint32_t layers, uint32_t* volumes,
                              size_t capacity) {
  const std::span buffer(volumes, capacity);
  return toC(shape ? volumesAt(fromC(collider), fromC(*shape), fromC(position), buffer, layers)
                   : volumesAt(fromC(collider), fromC(position), buffer, layers));
}

WarrenWritten warrenCrossVolumes(WarrenCollider collider, const WarrenShape* shape, WarrenVec3 from,
                                 WarrenVec3 to, uint32_t layers, WarrenVolumeCrossing* crossings,
                                 size_t capacity) {
  return fill<VolumeCrossing>(crossings, capacity, [&](std::span<VolumeCrossing> records) {
    return crossVolumes(fromC(collider), shape ? fromC(*shape) : Shape::sphere(0), fromC(from),
                        fromC(to), records, layers);
  });
}

bool warrenMayIncludeVolume(const WarrenVisibleSet* set, uint32_t volume) {
  return set->mayIncludeVolume(volume);
}
