#include "tests/support/every_query.hpp"

#include "tests/support/random.hpp"
#include "warren/warren.hpp"

namespace warren::test {
namespace {

size_t readContents(const Level& level) {
  const LevelInfo& info = level.info();
  size_t found = 0;
  for (uint32_t index = 0; index < info.triangles; ++index) {
    const Triangle triangle = level.triangle(index);
    found +=
        level.objectName(triangle.object).size() + level.materialName(triangle.material).size();
    if (triangle.door != kNone) found += level.findDoor(level.doorName(triangle.door));
    found += level.textureCoordinates(index, 0.25F, 0.25F) ? 1 : 0;
  }
  for (uint32_t vertex : level.drawMesh().indices)
    found += level.drawMesh().vertices[vertex].x > 0 ? 1 : 0;
  auto read = [&](const PropertyList& list) {
    for (uint32_t entry = 0; entry < list.size(); ++entry)
      found += list.find(list[entry].key) ? 1 : 0;
  };
  for (uint32_t index = 0; index < info.markers; ++index)
    read(level.marker(level.findMarker(level.marker(index).name)).properties);
  found += level.objectBounds(level.findObject("crate")).empty() ? 0 : 1;
  found += level.pointInCell(0) ? 1 : 0;
  for (uint32_t index = 0; index < info.materials; ++index) read(level.materialProperties(index));
  for (uint32_t index = 0; index < info.volumes; ++index)
    read(level.objectProperties(level.volume(level.findVolume(level.volume(index).name)).object));
  for (uint32_t index = 0; index < info.parts; ++index)
    for (const DrawRange& range : level.part(level.findPart(level.part(index).name)).ranges)
      for (uint32_t triangle : level.drawMesh().triangles.subspan(range.first, range.count))
        found += level.triangle(triangle).part;
  for (uint32_t cell = 0; cell < info.cells; ++cell)
    for (uint32_t portal : level.cell(cell).portals)
      found += level.cell(level.portal(portal).neighbourOf(cell)).portals.size() +
               (level.passesThrough(portal, {1, 1, 2}, {7, 1, 2}) ? 1 : 0);
  return found;
}

size_t collide(const Level& level, Vec3 from, Vec3 to, const Filter& filter) {
  size_t found = isBlocked(level, from, to, filter) ? 1 : 0;
  auto follow = [&](const auto& hit) {
    if (hit) found += level.triangle(hit->triangle).layers + level.objectName(hit->object).size();
  };
  std::array<RayHit, 4> hits;
  std::array<Contact, 4> contacts;
  std::array<uint32_t, 4> indices;
  std::array<VolumeCrossing, 4> crossings;
  found += volumesAt(level, from, indices).count;
  follow(castRay(level, from, to, filter));
  follow(closestPoint(level, from, INFINITY, filter));
  found += castRayAll(level, from, to, hits, filter).count;
  for (const Shape& shape :
       {Shape::sphere(0.5F), Shape::capsule(0.3F, {0.1F, 0.5F, 0}), Shape::box({0.3F, 1, 0.3F})}) {
    follow(sweep(level, shape, from, to, filter));
    found += findContacts(level, shape, to, contacts, filter).count +
             findTriangles(level, shape, to, indices, filter).count +
             volumesAt(level, shape, to, indices).count +
             crossVolumes(level, shape, from, to, crossings).count;
  }
  const Mover mover(level, {}, filter);
  follow(mover.move(from, to - from).ground);
  const std::array bodies = {Body{Shape::sphere(0.5F), to}, Body{Shape::box({1, 1, 1}), from}};
  follow(mover.among(bodies).move(from, to - from).touched);
  follow(mover.findGround(from, 3));
  follow(mover.carry(from, 0, {}, Mat4::translation(normalise(to - from))).ground);
  follow(mover.carryByPart(from, 0, {}, Mat4::translation(normalise(to - from))).touched);
  return found;
}

size_t look(const Level& level, Vec3 from, Vec3 to, Doors doors, VisibleSet& visible) {
  const uint32_t cell = level.locate(from);
  const Bounds box = Bounds{to, to}.grown(1);
  std::array<uint32_t, 8> cells{};
  size_t found = level.cellsAlong(from, to, cells).count + level.cellsTouching(box, cells).count +
                 (level.areConnected(cell, level.locate(to), doors) ? 1 : 0) +
                 (canSeeBox(level, cell, box) ? 1 : 0);
  auto follow = [&] {
    for (const DrawRange& range : visible.ranges())
      for (uint32_t triangle : level.drawMesh().triangles.subspan(range.first, range.count))
        found += level.triangle(triangle).object + level.materialName(range.material).size();
    for (uint32_t object : visible.objects()) found += level.objectName(object).size();
    for (const VisiblePrimitive& shown : visible.primitives())
      found += level.materialName(shown.material).size();
    for (uint32_t part : visible.parts()) found += level.part(part).ranges.size();
    for (uint32_t other : visible.cells()) found += level.cell(other).portals.size();
    found += (visible.mayInclude(box) ? 1 : 0) + (visible.mayIncludeVolume(0) ? 1 : 0);
  };
  visible.gatherAround(box, doors);
  follow();
  visible.gather(cell);
  follow();
  visible.gather(Frustum::fromCamera(from, to - from, {0, 1, 0}, 100, 1).value(), doors);
  follow();
  visible.gatherView(Mat4::scaling({0.3F, 0.3F, 0.1F}) * Mat4::translation(-from),
                     DepthRange::ZeroToOne, doors);
  follow();
  for (const ShadowLight& light : {ShadowLight::sun(to - from, box), ShadowLight::point(from, 5),
                                   ShadowLight::spot(from, to - from, 9, 50)}) {
    visible.gatherCasters(light, doors);
    follow();
  }
  return found + (visible.mayBeLitBy(visible) ? 1 : 0);
}

}  // namespace

size_t askEveryQuery(const Level& level) {
  constexpr Boundsd kAroundTheFixtures{{-0.5, -0.5, -0.5}, {9, 3.5, 4.5}};
  constexpr std::array<uint8_t, 1> kClosed = {1};
  constexpr Vec3 kInTheCrate{1, 0.25F, 1};
  size_t found = readContents(level) + (level.locate(kInTheCrate) == kNone ? 1 : 0);
  VisibleSet visible(level);
  SoundListener listener(level);
  Parts parts(level);
  Random random(1);
  for (int round = 0; round < 6; ++round) {
    const Vec3 from(random.inside(kAroundTheFixtures));
    const Vec3 to(random.inside(kAroundTheFixtures));
    parts.place(0, level.part(0).turned({0, 1, 0}, float(round - 2)));
    parts.place(1, Mat4::translation({0, float(round) / 4, 0}));
    const Doors doors = std::array{Doors{kClosed}, Doors{}, Doors(parts)}[round % 3];
    found += collide(level, from, to, {.doors = doors}) + look(level, from, to, doors, visible);
    listener.listen(from, 20, doors, 5);
    if (const auto path = listener.hear(to))
      for (const uint32_t door : path->doors) found += level.doorName(door).size();
  }
  constexpr Vec3 kInTheYard{-5.5F, 1, 2};
  return found + look(level, kInTheYard, {-2, 1, 2}, parts, visible);
}

}  // namespace warren::test
