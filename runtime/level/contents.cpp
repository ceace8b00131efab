// A level's records, in their public form.
#include <algorithm>

#include "common/bits.hpp"
#include "runtime/level/level_data.hpp"

namespace warren {
namespace {

/// An empty name still points at a NUL, since C callers read up to that.
constexpr std::string_view kNoText = "";  // NOLINT(readability-redundant-string-init)

std::string_view nameIn(const LevelData& level, format::View<format::Slice> names, uint32_t index) {
  return index < names.size() ? format::text(level, names[index]) : kNoText;
}

}  // namespace

const LevelInfo& Level::info() const { return data_->summary; }

Triangle Level::triangle(uint32_t index) const {
  if (index >= info().triangles)
    return {.corners = {}, .object = kNone, .material = kNone, .kind = SurfaceKind::Ignored};
  const format::Surface& surface = *std::prev(
      std::ranges::upper_bound(data_->surfaces, index, {}, &format::Surface::firstTriangle));
  const auto run = size_t(&surface - data_->surfaces.data());
  return {.corners = data_->corners.empty() ? std::array<Vec3, 3>{}
                                            : cornersAt(*data_, data_->triangleSlots[index]),
          .object = surface.object,
          .material = surface.material,
          .indexInObject = surface.firstInObject + (index - surface.firstTriangle),
          .layers = surface.layers,
          .door = surface.door,
          .kind = SurfaceKind(surface.kind),
          .twoSided = format::isTwoSided(surface),
          .isDetail = !data_->detailBits.empty() && hasBit(data_->detailBits, index),
          .primitive = run < data_->primitives.size() ? data_->primitives[run] : kNone,
          .part = format::partOf(surface)};
}

DrawMesh Level::drawMesh() const {
  const size_t drawn = data_->drawnSlots;
  return {asPoints(data_->vertices),
          {reinterpret_cast<const uint32_t*>(data_->corners.data()), 3 * drawn},
          data_->slotTriangles.first(drawn)};
}

std::optional<UV> Level::textureCoordinates(uint32_t triangle, float u, float v) const {
  if (triangle >= data_->uvs.size()) return {};
  const format::CornerUvs& at = data_->uvs[triangle];
  const float w = 1 - u - v;
  return UV{w * at[0] + u * at[2] + v * at[4], w * at[1] + u * at[3] + v * at[5]};
}

std::string_view Level::objectName(uint32_t object) const {
  return nameIn(*data_, data_->objectNames, object);
}

uint32_t Level::findObject(std::string_view name, uint32_t start) const {
  for (uint32_t object = start; object < info().objects; ++object)
    if (objectName(object) == name) return object;
  return kNone;
}

Bounds Level::objectBounds(uint32_t object) const {
  if (object >= info().objects) return {};
  return object < data_->objectBounds.size() ? toBounds(data_->objectBounds[object])
                                             : info().bounds;
}

std::string_view Level::materialName(uint32_t material) const {
  return nameIn(*data_, data_->materialNames, material);
}

ObjectSource Level::objectSource(uint32_t object) const {
  if (object >= data_->objectSources.size()) return {};
  return std::bit_cast<ObjectSource>(data_->objectSources[object]);
}

MaterialSource Level::materialSource(uint32_t material) const {
  if (material >= data_->materialSources.size()) return {};
  return std::bit_cast<MaterialSource>(data_->materialSources[material]);
}

std::string_view Level::doorName(uint32_t door) const {
  return nameIn(*data_, data_->doorNames, door);
}

uint32_t Level::findDoor(std::string_view name) const {
  for (uint32_t door = 0; door < info().doors; ++door)
    if (doorName(door) == name) return door;
  return kNone;
}

Part Level::part(uint32_t index) const {
  static_assert(sizeof(DrawRange) == sizeof(format::DrawRange));
  if (index >= info().parts) return {kNoText, kNone, {}, {}, {}};
  const format::Part& stored = data_->parts[index];
  const auto ranges = format::slice(data_->partRanges, stored.ranges);
  return {.name = objectName(stored.object),
          .object = stored.object,
          .bounds = toBounds(stored.bounds),
          .pivot = toVec3(stored.pivot),
          .ranges = {reinterpret_cast<const DrawRange*>(ranges.data()), ranges.size()},
          .isDoor = index < info().doors,
          .hides = (stored.flags & format::Part::kHides) != 0};
}

uint32_t Level::findPart(std::string_view name, uint32_t start) const {
  for (uint32_t index = start; index < info().parts; ++index)
    if (objectName(data_->parts[index].object) == name) return index;
  return kNone;
}

Marker Level::marker(uint32_t index) const {
  if (index >= info().markers) return {kNoText, {}, {}};
  const format::Marker& stored = data_->markers[index];
  const auto [first, count] = stored.properties;
  return {format::text(*data_, stored.name), {stored.transform}, {data_.get(), first, count}};
}

uint32_t Level::findMarker(std::string_view name, uint32_t start) const {
  for (uint32_t index = start; index < info().markers; ++index)
    if (marker(index).name == name) return index;
  return kNone;
}

Property PropertyList::operator[](uint32_t index) const {
  if (index >= count_) return {kNoText, kNoText};
  const format::Property& stored = level_->properties[first_ + index];
  return {format::text(*level_, stored.key), format::text(*level_, stored.value)};
}

std::optional<std::string_view> PropertyList::find(std::string_view key) const {
  for (uint32_t index = 0; index < count_; ++index)
    if (const Property found = (*this)[index]; found.key == key) return found.value;
  return {};
}

PropertyList Level::objectProperties(uint32_t object) const {
  if (object >= data_->objectProperties.size()) return {};
  const auto [first, count] = data_->objectProperties[object];
  return {data_.get(), first, count};
}

PropertyList Level::materialProperties(uint32_t material) const {
  if (material >= data_->materialProperties.size()) return {};
  const auto [first, count] = data_->materialProperties[material];
  return {data_.get(), first, count};
}

std::optional<std::string_view> Level::findProperty(uint32_t marker, std::string_view key) const {
  return this->marker(marker).properties.find(key);
}

Volume Level::volume(uint32_t index) const {
  if (index >= info().volumes) return {kNoText, {}};
  const format::Volume& volume = data_->volumes[index];
  return {objectName(volume.object), toBounds(data_->facetBoxes[volume.facetBoxes.first].bounds),
          volume.object, volume.layers};
}

uint32_t Level::findVolume(std::string_view name) const {
  for (uint32_t index = 0; index < info().volumes; ++index)
    if (volume(index).name == name) return index;
  return kNone;
}

Cell Level::cell(uint32_t index) const {
  if (index >= info().cells) return {.bounds = {}, .portals = {}, .seesEverything = true};
  const format::Cell& stored = data_->cells[index];
  return {toBounds(stored.bounds), stored.volume, format::slice(data_->cellPortals, stored.portals),
          seesEverything(*data_, index)};
}

Portal Level::portal(uint32_t index) const {
  if (index >= info().portals) return {{}, {}, kNone, kNone};
  const format::Portal& stored = data_->portals[index];
  const auto corners = asPoints(format::slice(data_->portalCorners, stored.corners));
  return {Plane::fromNormal(toVec3(stored.normal), corners[0]), corners, stored.cells[0],
          stored.cells[1], stored.door};
}

}  // namespace warren
