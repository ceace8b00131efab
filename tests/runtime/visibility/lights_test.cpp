// Shadow casters and the reach of lights, against the lights' own rays.
#include "tests/runtime/visibility/house.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

ShadowLight randomLight(House& house, int kind) {
  Random& random = house.random;
  const Vec3 direction(random.direction());
  if (kind == 0) {
    const Vec3 centre = house.inARoom();
    return ShadowLight::sun(direction, Bounds{centre, centre}.grown(float(random.between(1, 12))));
  }
  const Vec3 position = random.below(5) == 0 ? house.anywhere() : house.inARoom();
  const auto range = float(random.between(1, 25));
  return kind == 1 ? ShadowLight::point(position, range)
                   : ShadowLight::spot(position, direction, range, float(random.between(10, 200)));
}

/// The light's ray as far as a point. Nothing if that is out of its reach.
std::optional<std::pair<Vec3d, Vec3d>> rayTo(const ShadowLight& light, Vec3d point) {
  const Vec3d direction(light.direction);
  if (light.kind == ShadowLight::Kind::Sun)
    return light.receivers.contains(Vec3(point))
               ? std::optional(std::pair(point - direction * 200, point + direction * 1e-5))
               : std::nullopt;
  const Vec3d from(light.position);
  const double degrees =
      2 * std::acos(dot(normalise(point - from), direction)) * 180 / std::numbers::pi;
  if (distance(from, point) > light.range ||
      (light.kind == ShadowLight::Kind::Spot && degrees > light.coneDegrees))
    return {};
  return std::pair(from, pointAlong(from, point, 1 + 1e-6));
}

TEST_CASE("whatever a light's rays meet first is a caster, from either side") {
  const uint32_t seed = GENERATE(range(0U, House::kFirstInCountry + 4));
  House house(seed);
  VisibleSet casters(house.level);
  VisibleSet view(house.level);
  std::array<int, 2> sides{};
  for (int trial = 0; trial < 45; ++trial) {
    CAPTURE(seed, trial);
    const ShadowLight light = randomLight(house, trial % 3);
    const Doors doors = trial % 2 == 0 ? Doors{kShut} : Doors{};
    casters.gatherCasters(light, doors);
    const Triangles list = listed(house.level, casters);
    REQUIRE(std::ranges::none_of(
        list, [&](uint32_t index) { return house.triangles[index].kind == SurfaceKind::Sky; }));
    for (int ray = 0; ray < 150; ++ray) {
      const auto segment = rayTo(light, house.onATriangle());
      if (!segment) continue;
      const auto [from, to] = *segment;
      for (const auto [t, triangle, front] : house.along(from, to, doors, false)) {
        if (house.triangles[triangle].kind == SurfaceKind::Sky) continue;
        REQUIRE(list.contains(triangle));
        ++sides[front ? 0 : 1];
        // One who stands in the light's way and looks at the spot sees something lit.
        const Vec3 spot(pointAlong(from, to, t));
        const Vec3 eye = spot + Vec3(normalise(from - to)) * 0.05F;
        if (ray % 10 != 0 || house.level.locate(eye) == kNone || distance(from, to) * t < 0.06)
          continue;
        view.gather(Frustum::fromPlanes(eye, {}), doors);
        REQUIRE(view.mayBeLitBy(casters));
      }
    }
  }
  CHECK(sides[0] > 100);
  CHECK(sides[1] > 20);
}

TEST_CASE("a lamp's casters and its reach end at walls, at shut doors and at its range") {
  SceneBuilder builder = twoRooms();
  builder.object("crate").block({{6, 0.5, 1.5}, {7, 1.5, 2.5}});
  builder.object("in the corner").block({{4.3, 0, 0}, {4.6, 0.3, 0.3}});
  builder.object("gate", SurfaceKind::Door).face(doorwayPane());
  const Compiled compiled(builder.scene);
  VisibleSet casters(compiled.level);
  VisibleSet view(compiled.level);
  view.gather(camera({7.5F, 1, 2}, {9, 1, 2}));

  casters.gatherCasters(ShadowLight::point({2, 1, 2}, 20));
  CHECK(std::ranges::is_permutation(casters.objects(), std::array{0U, 1U}));
  CHECK(view.mayBeLitBy(casters));
  casters.gatherCasters(ShadowLight::point({2, 1, 2}, 20), {kShut});
  CHECK(std::ranges::is_permutation(casters.objects(), List{0}));
  CHECK_FALSE(view.mayBeLitBy(casters));
  for (const ShadowLight& light :
       {ShadowLight::point({1, 1, 2}, 2), ShadowLight::spot({2, 1, 2}, {-1, 0, 0}, 20, 60)}) {
    casters.gatherCasters(light);
    CHECK(std::ranges::is_permutation(casters.objects(), List{0}));
    CHECK_FALSE(view.mayBeLitBy(casters));
    CHECK_FALSE(casters.mayInclude({{6, 1, 1}, {7, 2, 2}}));
  }
}

TEST_CASE("a lamp reaches another room through the sky") {
  SceneBuilder builder;
  builder.rooms({kWestRoom, kEastRoom}).object("sky", SurfaceKind::Sky);
  for (SceneTriangle& triangle : builder.scene.triangles)
    if (std::ranges::all_of(triangle.corners, [&](uint32_t corner) {
          return std::abs(builder.scene.vertices[corner].x - 4) < 1;
        }))
      triangle.surface = 1;
  const Compiled compiled(builder.scene);
  VisibleSet casters(compiled.level);
  VisibleSet view(compiled.level);
  casters.gatherCasters(ShadowLight::point({2, 1, 2}, 20));
  view.gather(camera({6, 1, 2}, {9, 1, 2}));
  CHECK(view.mayBeLitBy(casters));
}

TEST_CASE("the sun shines through the sky, and into no room that lacks one") {
  SceneBuilder builder;
  builder.rooms({kWestRoom, kEastRoom}).object("sky", SurfaceKind::Sky);
  for (SceneTriangle& triangle : builder.scene.triangles)
    if (std::ranges::all_of(triangle.corners, [&](uint32_t corner) {
          return builder.scene.vertices[corner].y == 3 && builder.scene.vertices[corner].x <= 4;
        }))
      triangle.surface = 1;
  const Compiled compiled(builder.scene);
  VisibleSet casters(compiled.level);
  VisibleSet view(compiled.level);
  casters.gatherCasters(ShadowLight::sun({0.2F, -1, 0.1F}, compiled.level.info().bounds));
  CHECK(casters.mayInclude({{6, 1, 1}, {7, 2, 2}}));  // as the walls round it are casters
  view.gather(camera({2, 1, 2}, {2, 1, 0}));
  CHECK(view.mayBeLitBy(casters));
  view.gather(camera({6, 1, 2}, {6, 1, 0}));
  CHECK_FALSE(view.mayBeLitBy(casters));
}

}  // namespace
}  // namespace warren::test
