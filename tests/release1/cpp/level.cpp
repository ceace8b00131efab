// warren/level.hpp, warren/result.hpp and warren/surface.hpp.
#include "warren/level.hpp"

#include <algorithm>

#include "check.hpp"
#include "scenes.hpp"
#include "warren/result.hpp"
#include "warren/surface.hpp"

namespace release1 {
namespace {

using Indices = std::span<const uint32_t>;

static_assert(int(ErrorCode::Unreadable) == 1 && int(ErrorCode::NotALevel) == 2);
static_assert(int(ErrorCode::NewerFormat) == 3 && int(ErrorCode::Misaligned) == 4);
static_assert(int(ErrorCode::Damaged) == 5 && int(ErrorCode::BadInput) == 6);
static_assert(int(ErrorCode::Cancelled) == 7);
static_assert(are<ErrorCode>(&Error::code) && are<std::string>(&Error::message));
static_assert(are<size_t>(&Written::count) && are<bool>(&Written::truncated));

static_assert(std::is_same_v<std::underlying_type_t<SurfaceKind>, uint32_t>);
static_assert(int(SurfaceKind::Solid) == 0 && int(SurfaceKind::Sky) == 1);
static_assert(int(SurfaceKind::SeeThrough) == 2 && int(SurfaceKind::Clip) == 3);
static_assert(int(SurfaceKind::Decoration) == 4 && int(SurfaceKind::Door) == 5);
static_assert(int(SurfaceKind::Ignored) == 6);
static_assert(is(kNone, 0xffffffffU) && is(kAllLayers, 0xffffffffU));
static_assert(is(kDefaultLayer, 1U) && is(kSkyLayer, 0x80000000U));
static_assert(are<std::span<const uint8_t>>(&Doors::closed));
static_assert(Doors{kShut}.isClosed(0) && !Doors{.closed = kShut}.isClosed(1));
static_assert(!Doors{}.isClosed(0) && !Doors{kShut}.isClosed(kNone));

static_assert(are<uint32_t>(&LevelInfo::triangles, &LevelInfo::objects, &LevelInfo::materials,
                            &LevelInfo::doors, &LevelInfo::markers, &LevelInfo::nodes,
                            &LevelInfo::cells, &LevelInfo::portals));
static_assert(are<Bounds>(&LevelInfo::bounds) && are<double>(&LevelInfo::area));
static_assert(are<Vec3d>(&LevelInfo::origin));
static_assert(are<bool>(&LevelInfo::sealed, &LevelInfo::hasPvs, &LevelInfo::hasTextureCoordinates));
static_assert(are<std::array<Vec3, 3>>(&Triangle::corners));
static_assert(are<uint32_t>(&Triangle::object, &Triangle::material, &Triangle::indexInObject,
                            &Triangle::layers, &Triangle::door));
static_assert(are<SurfaceKind>(&Triangle::kind) && are<bool>(&Triangle::twoSided));
static_assert(are<std::span<const Vec3>>(&DrawMesh::vertices, &Portal::corners));
static_assert(are<Indices>(&DrawMesh::indices, &DrawMesh::triangles, &Cell::portals));
static_assert(are<Bounds>(&Cell::bounds) && are<float>(&Cell::volume));
static_assert(are<bool>(&Cell::seesEverything) && are<Plane>(&Portal::plane));
static_assert(are<uint32_t>(&Portal::frontCell, &Portal::backCell, &Portal::door));
static_assert(are<std::string_view>(&Property::key, &Property::value, &Marker::name));
static_assert(are<Mat4>(&Marker::transform) && are<uint32_t>(&Marker::properties));
static_assert(are<float>(&UV::u, &UV::v));
static_assert(std::is_nothrow_move_constructible_v<Level>);
static_assert(std::is_nothrow_move_assignable_v<Level>);

static_assert(Written{3, true}.count == 3 && Written{.count = 3, .truncated = true}.truncated);
static_assert(UV{1, 2}.v == 2 && Property{"team", "red"}.value == "red");
static_assert(Triangle{}.door == kNone && Triangle{{}, 1, 2, 3, 4, 5}.layers == 4);
static_assert(Portal{}.door == kNone && Portal{{}, {}, 1, 2, 3}.backCell == 2);

template <class T>
bool failsWith(const Result<T>& result, ErrorCode code) {
  return !result && result.error().code == code && !result.error().message.empty();
}

void checkResults() {
  Result<std::string> name = std::string("keep");
  *name += "s";
  name->push_back('!');
  const Result<std::string>& constant = name;
  CHECK(constant && *constant == "keeps!" && constant->size() == 6);
  const std::string taken = *std::move(name);
  CHECK(taken == "keeps!");

  CHECK(failsWith<int>(Error{ErrorCode::Damaged, "torn"}, ErrorCode::Damaged));
  CHECK(failsWith<int>(Error{.message = "wrong"}, ErrorCode::BadInput));
}

void checkOpening() {
  const std::vector<std::byte>& bytes = house().output.level;
  const TempFolder folder;
  const std::string path =
      folder.write("house.wrn", {reinterpret_cast<const char*>(bytes.data()), bytes.size()})
          .string();
  Level opened = orThrow(Level::open(path.c_str()));
  Level moved(std::move(opened));
  CHECK(moved.objectName(kCrate) == "crate");
  moved = orThrow(Level::view(deck().output.level));
  CHECK(moved.info().triangles == 12);

  CHECK(failsWith(Level::open((path + ".missing").c_str()), ErrorCode::Unreadable));
  CHECK(failsWith(Level::view(std::vector(4096, std::byte{'x'})), ErrorCode::NotALevel));
  CHECK(failsWith(Level::view({bytes.data(), bytes.size() / 2}), ErrorCode::Damaged));
  std::vector<std::byte> shifted(bytes.size() + 1);
  std::ranges::copy(bytes, shifted.begin() + 1);
  CHECK(failsWith(Level::view(std::span(shifted).subspan(1)), ErrorCode::Misaligned));
}

void checkInfo(const LevelInfo& info) {
  CHECK(info.triangles == 84 && info.objects == kHouseObjects && info.materials == 2);
  CHECK(info.doors == 1 && info.markers == 3);
  CHECK(info.nodes > 0 && info.cells >= 2 && info.portals > 0);
  CHECK(info.bounds.min == Vec3{0, 0, 0} && info.bounds.max == Vec3{12, 3, 6});
  // The hall, the partition, the gate, the step, the crate, three screens and the skylight.
  CHECK(isNear(info.area, 252 + 37.2 + 2 + 10 + 6 + 9 + 1));
  CHECK(info.origin == Vec3d{} && info.sealed && info.hasPvs && info.hasTextureCoordinates);
}

void checkTriangles(const Level& level) {
  const Scene scene = houseScene();
  std::array<uint32_t, kHouseObjects> counts{};
  for (uint32_t index = 0; index < scene.triangles.size(); ++index) {
    const SceneTriangle& source = scene.triangles[index];
    const SceneSurface& surface = scene.surfaces[source.surface];
    const Triangle triangle = level.triangle(index);
    CHECK(triangle.object == surface.object && triangle.material == surface.material);
    CHECK(triangle.kind == surface.kind && triangle.indexInObject == counts[surface.object]++);
    CHECK(triangle.door == (surface.object == kGate ? 0 : kNone));
    if (surface.kind == SurfaceKind::Ignored) continue;
    for (size_t corner = 0; corner < 3; ++corner)
      CHECK(triangle.corners[corner] == Vec3(scene.vertices[source.corners[corner]]));
    if (surface.object == kHall) CHECK(triangle.layers == kDefaultLayer && !triangle.twoSided);
    if (surface.object == kStep) CHECK(triangle.twoSided);
    if (surface.object == kCrate) CHECK(triangle.layers == kCrateLayer);
    if (surface.object == kSkylight) CHECK(triangle.layers == kSkyLayer);
  }

  const UV uv = level.textureCoordinates(0, 0.25F, 0.5F).value();
  CHECK(isNear(uv.u, 0.5) && isNear(uv.v, 2));
  CHECK(!deck().level.textureCoordinates(0, 0.25F, 0.5F));
}

void checkDrawMesh(const Level& level) {
  const DrawMesh mesh = level.drawMesh();
  CHECK(mesh.indices.size() == 3 * mesh.triangles.size());
  for (size_t i = 0; i < mesh.indices.size(); ++i)
    CHECK(mesh.vertices[mesh.indices[i]] == level.triangle(mesh.triangles[i / 3]).corners[i % 3]);
  for (uint32_t index = 0; index < level.info().triangles; ++index) {
    const bool isDrawn = !lists(std::array{kGate, kBarrier, kSketch}, level.triangle(index).object);
    CHECK(std::ranges::count(mesh.triangles, index) == (isDrawn ? 1 : 0));
  }
}

void checkNames(const Level& level) {
  CHECK(level.objectName(kPane) == "pane" && level.materialName(kWood) == "wood");
  CHECK(std::string(level.objectName(kHall).data()) == "hall");
  CHECK(level.doorName(0) == "gate");
  CHECK(level.findDoor("gate") == 0 && level.findDoor("hatch") == kNone);

  CHECK(level.findMarker("spawn") == 0 && level.findMarker("exit") == kNone);
  CHECK(level.findMarker("lamp") == 1 && level.findMarker("lamp", 2) == 2);
  CHECK(level.findMarker("spawn", 1) == kNone);
  const Marker spawn = level.marker(0);
  CHECK(spawn.name == "spawn" && spawn.position() == Vec3{2, 1, 3} && spawn.properties == 2);
  CHECK(spawn.transform.elements == Mat4::translation({2, 1, 3}).elements);
  const Property first = level.property(0, 0);
  CHECK(first.key == "health" && first.value == "100" && level.property(0, 1).key == "team");
  CHECK(level.findProperty(0, "team") == "red" && !level.findProperty(1, "team"));
}

void checkCells(const Level& level) {
  const uint32_t west = level.locate(kWest), east = level.locate(kEast);
  CHECK(west < level.info().cells && east < level.info().cells && west != east);
  CHECK(level.locate({6, 1, 1}) == kNone && level.locate({10.5F, 0.5F, 3}) == kNone);
  CHECK(level.locate({2, 4, 3}) == kNone && level.locate({1e6F, 0, 0}) == kNone);
  const Cell cell = level.cell(west);
  CHECK(cell.bounds.grown(0.01F).contains(kWest) && !cell.portals.empty());

  // The hall less the partition. The step and the crate, of 1 cubic metre each, may count.
  double volume = 0;
  for (uint32_t index = 0; index < level.info().cells; ++index) volume += level.cell(index).volume;
  CHECK(isNear(volume, 216 - 3.2, 5));

  std::vector<uint32_t> cells(4 * level.info().cells);
  const Written along = level.cellsAlong(kWest, kEast, cells);
  CHECK(!along.truncated && cells.front() == west && cells.at(along.count - 1) == east);
  const Written first = level.cellsAlong(kWest, kEast, {cells.data(), 1});
  CHECK(first.count == 1 && first.truncated);
  const Written touching = level.cellsTouching({kWest, kEast}, cells);
  const Indices touched(cells.data(), touching.count);
  CHECK(!touching.truncated && std::ranges::count(touched, west) == 1 && lists(touched, east));
  CHECK(level.cellsTouching({kWest, kEast}, {}).truncated);

  CHECK(level.areConnected(west, east) && level.areConnected(west, east, {}));
  CHECK(!level.areConnected(west, east, {kShut}) && level.areConnected(west, west, {kShut}));
  CHECK(!level.areConnected(west, kNone) && !level.areConnected(kNone, east));
}

void checkPortals(const Level& level) {
  const Vec3 before{5.5F, 1.3F, 3.1F}, beyond{6.5F, 1.3F, 3.1F};
  bool crossesGate = false;
  for (uint32_t index = 0; index < level.info().portals; ++index) {
    const Portal portal = level.portal(index);
    CHECK(portal.neighbourOf(portal.frontCell) == portal.backCell);
    CHECK(portal.neighbourOf(portal.backCell) == portal.frontCell);
    CHECK(lists(level.cell(portal.frontCell).portals, index));
    CHECK(lists(level.cell(portal.backCell).portals, index));
    CHECK(classifyFace(portal.corners, portal.plane, 0.01F) == Side::On);
    CHECK(dot(areaVector(portal.corners), portal.plane.normal) > 0);
    if (portal.door == kNone) continue;
    CHECK(portal.door == 0 && !level.passesThrough(index, kWest, before));
    crossesGate |=
        level.passesThrough(index, before, beyond) && level.passesThrough(index, beyond, before);
  }
  CHECK(crossesGate);
}

}  // namespace

void checkLevel() {
  const Level& level = house().level;
  checkResults();
  checkOpening();
  checkInfo(level.info());
  checkTriangles(level);
  checkDrawMesh(level);
  checkNames(level);
  checkCells(level);
  checkPortals(level);
}

}  // namespace release1
