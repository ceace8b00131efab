#include <bit>

#include "runtime/c/convert.hpp"

using namespace warren;

static_assert(int{WARREN_ERROR_DAMAGED} == int(ErrorCode::Damaged));
static_assert(int{WARREN_SURFACE_OCCLUDER} == int(SurfaceKind::Occluder));
static_assert(int{WARREN_CONTENTS_ALL} == int(LevelContents::All));
static_assert(int{WARREN_CONTENTS_COLLISION} == int(LevelContents::Collision));

namespace {

WarrenLevel* adopt(Result<Level> level, WarrenError* error) {
  if (level) return new WarrenLevel{*std::move(level)};
  if (!error) return nullptr;
  *error = {WarrenErrorCode(level.error().code), {}};
  const std::string& message = level.error().message;
  size_t kept = std::min(message.size(), sizeof error->message - 1);
  while (kept > 0 && (message[kept] & 0xc0) == 0x80) --kept;  // cut between UTF-8 characters
  std::copy_n(message.begin(), kept, error->message);
  return nullptr;
}

}  // namespace

WarrenLevel* warrenOpenLevel(const char* path, WarrenError* error) {
  return adopt(Level::open(path), error);
}

WarrenLevel* warrenViewLevel(const void* bytes, size_t size, WarrenError* error) {
  return adopt(Level::view({static_cast<const std::byte*>(bytes), size}), error);
}

void warrenCloseLevel(WarrenLevel* level) { delete level; }

WarrenLevelInfo warrenLevelInfo(const WarrenLevel* level) {
  const LevelInfo& info = level->info();
  return {.triangles = info.triangles,
          .objects = info.objects,
          .materials = info.materials,
          .doors = info.doors,
          .markers = info.markers,
          .volumes = info.volumes,
          .nodes = info.nodes,
          .cells = info.cells,
          .portals = info.portals,
          .parts = info.parts,
          .bounds = toC(info.bounds),
          .area = info.area,
          .origin = {info.origin.x, info.origin.y, info.origin.z},
          .sealed = info.sealed,
          .hasPvs = info.hasPvs,
          .hasTextureCoordinates = info.hasTextureCoordinates,
          .contents = WarrenContents(info.contents)};
}

WarrenTriangle warrenTriangle(const WarrenLevel* level, uint32_t index) {
  const Triangle triangle = level->triangle(index);
  const auto [a, b, c] = triangle.corners;
  return {.corners = {toC(a), toC(b), toC(c)},
          .object = triangle.object,
          .material = triangle.material,
          .indexInObject = triangle.indexInObject,
          .layers = triangle.layers,
          .door = triangle.door,
          .kind = WarrenSurfaceKind(triangle.kind),
          .twoSided = triangle.twoSided,
          .isDetail = triangle.isDetail,
          .primitive = triangle.primitive,
          .part = triangle.part};
}

WarrenDrawMesh warrenDrawMesh(const WarrenLevel* level) {
  const DrawMesh mesh = level->drawMesh();
  return {viewAs<WarrenVec3>(mesh.vertices), mesh.vertices.size(), toC(mesh.indices),
          toC(mesh.triangles)};
}

bool warrenTextureCoordinates(const WarrenLevel* level, uint32_t triangle, float u, float v,
                              float coordinates[2]) {
  const auto found = level->textureCoordinates(triangle, u, v);
  if (!found) return false;
  coordinates[0] = found->u;
  coordinates[1] = found->v;
  return true;
}

const char* warrenObjectName(const WarrenLevel* level, uint32_t object) {
  return level->objectName(object).data();
}

const char* warrenMaterialName(const WarrenLevel* level, uint32_t material) {
  return level->materialName(material).data();
}

uint32_t warrenFindObject(const WarrenLevel* level, const char* name, uint32_t start) {
  return level->findObject(name, start);
}

WarrenBounds warrenObjectBounds(const WarrenLevel* level, uint32_t object) {
  return toC(level->objectBounds(object));
}

WarrenObjectSource warrenObjectSource(const WarrenLevel* level, uint32_t object) {
  return std::bit_cast<WarrenObjectSource>(level->objectSource(object));
}

WarrenMaterialSource warrenMaterialSource(const WarrenLevel* level, uint32_t material) {
  return std::bit_cast<WarrenMaterialSource>(level->materialSource(material));
}

WarrenPropertyList warrenObjectProperties(const WarrenLevel* level, uint32_t object) {
  return std::bit_cast<WarrenPropertyList>(level->objectProperties(object));
}

WarrenPropertyList warrenMaterialProperties(const WarrenLevel* level, uint32_t material) {
  return std::bit_cast<WarrenPropertyList>(level->materialProperties(material));
}

WarrenProperty warrenProperty(WarrenPropertyList list, uint32_t index) {
  const Property property = std::bit_cast<PropertyList>(list)[index];
  return {property.key.data(), property.value.data()};
}

const char* warrenFindProperty(WarrenPropertyList list, const char* key) {
  const auto value = std::bit_cast<PropertyList>(list).find(key);
  return value ? value->data() : nullptr;
}

const char* warrenDoorName(const WarrenLevel* level, uint32_t door) {
  return level->doorName(door).data();
}

uint32_t warrenFindDoor(const WarrenLevel* level, const char* name) {
  return level->findDoor(name);
}

WarrenMarker warrenMarker(const WarrenLevel* level, uint32_t index) {
  const Marker marker = level->marker(index);
  WarrenMarker copy{marker.name.data(), {}, std::bit_cast<WarrenPropertyList>(marker.properties)};
  std::ranges::copy(marker.transform.elements, copy.transform);
  return copy;
}

uint32_t warrenFindMarker(const WarrenLevel* level, const char* name, uint32_t start) {
  return level->findMarker(name, start);
}

WarrenCell warrenCell(const WarrenLevel* level, uint32_t index) {
  const Cell cell = level->cell(index);
  return {toC(cell.bounds), cell.volume, toC(cell.portals), cell.seesEverything};
}

bool warrenPointInCell(const WarrenLevel* level, uint32_t cell, WarrenVec3* point) {
  return deliver(level->pointInCell(cell), point);
}

WarrenPortal warrenPortal(const WarrenLevel* level, uint32_t index) {
  const Portal portal = level->portal(index);
  return {.plane = toC(portal.plane),
          .corners = viewAs<WarrenVec3>(portal.corners),
          .cornerCount = portal.corners.size(),
          .frontCell = portal.frontCell,
          .backCell = portal.backCell,
          .door = portal.door};
}

uint32_t warrenLocate(const WarrenLevel* level, WarrenVec3 point) {
  return level->locate(fromC(point));
}

WarrenWritten warrenCellsAlong(const WarrenLevel* level, WarrenVec3 from, WarrenVec3 to,
                               uint32_t* cells, size_t capacity) {
  return toC(level->cellsAlong(fromC(from), fromC(to), {cells, capacity}));
}

WarrenWritten warrenCellsTouching(const WarrenLevel* level, WarrenBounds box, uint32_t* cells,
                                  size_t capacity) {
  return toC(level->cellsTouching(fromC(box), {cells, capacity}));
}

bool warrenPassesThrough(const WarrenLevel* level, uint32_t portal, WarrenVec3 from,
                         WarrenVec3 to) {
  return level->passesThrough(portal, fromC(from), fromC(to));
}

bool warrenAreConnected(const WarrenLevel* level, uint32_t cellA, uint32_t cellB,
                        WarrenDoors doors) {
  return level->areConnected(cellA, cellB, fromC(doors));
}
