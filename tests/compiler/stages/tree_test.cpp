// Invariants of the tree, the leaves, the cells and the portals.
#include <set>

#include "compiler/stages/tree/splitter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/partition.hpp"

namespace warren::test {
namespace {

double airVolume(const Level& level) {
  double volume = 0;
  for (uint32_t cell = 0; cell < level.info().cells; ++cell) volume += level.cell(cell).volume;
  return volume;
}

/// By counting the cubes of the grid that the boxes lie on.
double unionVolume(const std::vector<Boundsd>& boxes) {
  std::set<std::array<long, 3>> cubes;
  for (const Boundsd& box : boxes)
    for (long x = std::lround(2 * box.min.x); x < std::lround(2 * box.max.x); ++x)
      for (long y = std::lround(2 * box.min.y); y < std::lround(2 * box.max.y); ++y)
        for (long z = std::lround(2 * box.min.z); z < std::lround(2 * box.max.z); ++z)
          cubes.insert({x, y, z});
  return double(cubes.size()) / 8;
}

/// A pyramid on the unit square, 1 m high.
void addSpike(SceneBuilder& builder, const Mat4d& placement) {
  const std::vector<Vec3d> base = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}};
  builder.place(placement).face(base);
  for (size_t i = 0; i < 4; ++i) builder.face({base[(i + 1) % 4], base[i], {0, 1, 0}});
}

/// Negative inside that pyramid, and no more than the distance to it.
double outsideSpike(Vec3d p, Vec3d scale) {
  const double slope = scale.x / scale.y;
  const double side = std::max(std::abs(p.x), std::abs(p.z)) - scale.x + slope * p.y;
  return std::max(-p.y, side / std::hypot(1, slope));
}

TEST_CASE("the leaves' volumes sum to the bounds, for any soup of triangles") {
  Random random(GENERATE(1U, 2U, 3U));
  SceneBuilder builder;
  const Boundsd extent{{-5, -5, -5}, {5, 5, 5}};
  for (int count = 0; count < 60; ++count)
    builder.face({random.inside(extent), random.inside(extent), random.inside(extent)});

  const Partition partition(builder.scene);
  double volume = 0;
  for (const BspLeaf& leaf : partition.bsp.graph.leaves) {
    REQUIRE(leaf.volume > -1e-6);
    volume += leaf.volume;
  }
  const Vec3d size = partition.bsp.tree.box.size();
  CHECK(volume == Approx(size.x * size.y * size.z).epsilon(1e-9));
}

TEST_CASE("the ends of walls that poke a hair into a node are not halved by a wafer of a leaf") {
  // The walls cross like spokes, so only a plane square to x could part them evenly.
  std::vector<std::array<Vec3d, 3>> ends;
  std::vector<Planed> planes;
  for (int wall = 0; wall < 40; ++wall) {
    const Vec3d spoke{0, std::sin(0.07 * wall), std::cos(0.07 * wall)};
    const Vec3d hair{1e-6, 0, 0};
    const Vec3d tip = wall < 39 ? hair * (wall + 0.5) : Vec3d{10, 0, 0};  // one is a whole wall
    ends.push_back({hair * wall + spoke, hair * wall - spoke, tip});
    planes.push_back(Planed::fromCorners(ends.back()[0], ends.back()[1], ends.back()[2]));
  }
  std::vector<Fragment> fragments;
  fragments.reserve(ends.size());
  for (const auto& end : ends) fragments.push_back({end, uint32_t(fragments.size()), 1e-12F});
  CHECK(chooseSplitter(fragments, planes, 0, false, Tolerances(0.002, 0)).facePlane != kNone);
}

TEST_CASE("a watertight scene's air has the analytic volume, under any rotation") {
  const uint32_t seed = GENERATE(range(0U, 12U));
  CAPTURE(seed);
  Random random(seed);
  const std::vector<Boundsd> boxes = randomRooms(random, 10);
  const Compiled compiled(transformed(SceneBuilder().rooms(boxes).scene, randomPlacement(seed)));
  CHECK(compiled.level.info().sealed);
  CHECK(compiled.output.report.leaks.empty());
  CHECK(compiled.warnings.empty());
  CHECK(airVolume(compiled.level) == Approx(unionVolume(boxes)).epsilon(1e-4));
}

TEST_CASE("every portal lies on its plane and joins two different cells, which list it") {
  const uint32_t seed = GENERATE(range(0U, 4U));
  Random random(seed);
  const Scene scene =
      seed % 2 == 0 ? SceneBuilder().rooms(randomRooms(random, 12)).scene : pillarHall(16).scene;
  const Compiled compiled(transformed(scene, randomPlacement(seed)),
                          {.cellBudget = 50, .autoDetail = false});
  const Level& level = compiled.level;
  REQUIRE(level.info().portals > 0);
  for (uint32_t index = 0; index < level.info().portals; ++index) {
    const Portal portal = level.portal(index);
    REQUIRE(classifyFace(portal.corners, portal.plane, 1e-4F) == Side::On);
    REQUIRE(dot(areaVector(portal.corners), portal.plane.normal) > 0);
    REQUIRE(portal.frontCell != portal.backCell);
    REQUIRE(std::ranges::count(level.cell(portal.frontCell).portals, index) == 1);
    REQUIRE(std::ranges::count(level.cell(portal.backCell).portals, index) == 1);
  }
}

TEST_CASE("an L-shaped room needs no markup") {
  const Compiled compiled(
      SceneBuilder().rooms({{{0, 0, 0}, {8, 3, 3}}, {{0, 0, 0}, {3, 3, 8}}}).scene);
  CHECK(compiled.level.locate({7, 1, 1}) != kNone);
  CHECK(compiled.level.locate({1, 1, 7}) != kNone);
  CHECK(compiled.level.locate({6, 1, 6}) == kNone);
  CHECK(airVolume(compiled.level) == Approx(3 * (8 * 3 + 5 * 3)));
}

TEST_CASE("two rooms and their doorway are found") {
  const Compiled compiled(twoRooms().scene);
  const Level& level = compiled.level;
  const uint32_t west = level.locate({2, 1, 2});
  const uint32_t east = level.locate({6, 1, 2});
  CHECK(level.info().cells <= 3);
  REQUIRE(west != east);
  for (const uint32_t room : {west, east}) {
    CHECK(level.cell(room).volume == Approx(48).margin(0.41));
    REQUIRE(level.cell(room).portals.size() == 1);
    const Portal portal = level.portal(level.cell(room).portals[0]);
    CHECK(length(areaVector(portal.corners)) == Approx(2).margin(0.03));
  }
}

TEST_CASE("overlapping thin spikes are solid exactly where their union is") {
  const Boundsd room{{-2, 0, -2}, {2, 3, 2}};
  const Vec3d scale{0.08, 2.5, 0.08};
  const std::array spikes = {
      Mat4d::translation({-0.3, 0.2, 0}) * Mat4d::rotation({0, 0, 1}, -0.3),
      Mat4d::translation({0.3, 0.2, 0.02}) * Mat4d::rotation({0, 0, 1}, 0.3)};
  SceneBuilder builder;
  builder.rooms({room});
  for (const Mat4d& spike : spikes) addSpike(builder, spike * Mat4d::scaling(scale));
  const Mat4d placement = Mat4d::translation({0.1, 0.3, 0.7}) * Mat4d::rotation({1, 2, 3}, 0.2967);
  const Compiled compiled(transformed(builder.scene, placement),
                          {.autoDetail = GENERATE(false, true)});

  Random random(5);
  int solid = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    const Vec3d point = random.inside({{-0.5, 0.1, -0.1}, {0.5, 2.8, 0.1}});
    const double away = std::min(outsideSpike(spikes[0].rigidInverse().point(point), scale),
                                 outsideSpike(spikes[1].rigidInverse().point(point), scale));
    if (std::abs(away) <= compiled.output.report.gap) continue;
    solid += away < 0 ? 1 : 0;
    REQUIRE((compiled.level.locate(Vec3(placement.point(point))) == kNone) == (away < 0));
  }
  CHECK(solid > 500);

  const Vec3 eye(placement.point({0.2, 1, 1}));
  for (int trial = 0; trial < 1000; ++trial) {
    const auto hit = castRay(compiled.level, eye, eye + Vec3(random.direction()) * 10);
    REQUIRE(hit);
    const auto [a, b, c] = compiled.level.triangle(hit->triangle).corners;
    REQUIRE(std::min({hit->u, hit->v, 1 - hit->u - hit->v}) > -1e-5F);
    REQUIRE(distance(hit->point, a + (b - a) * hit->u + (c - a) * hit->v) < 1e-4F);
  }
}

TEST_CASE("an oblique wall and a pillar that split the floor leave it whole") {
  const std::vector<Vec3d> floor = {{0, 0, 0}, {0, 0, 6}, {4, 0, 6}, {7, 0, 0}};
  const Vec3d up{0, 3, 0};
  SceneBuilder builder;
  builder.face(floor).face({floor[3] + up, floor[2] + up, floor[1] + up, floor[0] + up});
  for (size_t i = 0; i < 4; ++i)
    builder.face({floor[i], floor[i] + up, floor[(i + 1) % 4] + up, floor[(i + 1) % 4]});
  builder.place(Mat4d::translation({2, 0, 3}) * Mat4d::rotation({0, 1, 0}, 0.4))
      .block({{-0.5, 0, -0.5}, {0.5, 3, 0.5}});
  const Compiled compiled(builder.scene, {.cellBudget = 8, .autoDetail = false});
  const Level& level = compiled.level;
  CHECK(level.info().sealed);
  CHECK(level.info().area == Approx(2 * 33 + 3 * (17 + std::hypot(3, 6)) + 14));
  CHECK(airVolume(level) == Approx(3 * (33 - 1)));

  // Portals end on the lines along which the faces were split.
  REQUIRE(level.info().portals > 0);
  const Vec3 eye{4, 1.5F, 1};
  for (uint32_t index = 0; index < level.info().portals; ++index)
    for (Vec3 corner : level.portal(index).corners)
      REQUIRE(isBlocked(level, eye, eye + normalise(corner - eye) * 20));
}

TEST_CASE("a floor with 70,000 distinct vertices keeps its last triangle") {
  constexpr uint32_t kSide = 265;
  Scene scene = SceneBuilder()
                    .rooms({{{-1, -1, -1}, {27.5, 3, 27.5}}})
                    .object("floor", SurfaceKind::Detail)
                    .scene;
  const auto first = uint32_t(scene.vertices.size());
  for (uint32_t x = 0; x < kSide; ++x)
    for (uint32_t z = 0; z < kSide; ++z) {
      const auto here = uint32_t(scene.vertices.size());
      scene.vertices.push_back({0.1 * x, 0.2 * std::sin(0.05 * x) * std::sin(0.05 * z), 0.1 * z});
      if (x == 0 || z == 0) continue;
      scene.triangles.push_back({{here, here - 1, here - kSide - 1}, 1});
      scene.triangles.push_back({{here, here - kSide - 1, here - kSide}, 1});
    }
  REQUIRE(scene.vertices.size() - first > 70000);
  const Compiled compiled(scene, {.visibility = VisibilityMode::None});
  const auto hit = castRay(compiled.level, {26.32F, 2, 26.38F}, {26.32F, -2, 26.38F});
  REQUIRE(hit);
  CHECK(hit->triangle == scene.triangles.size() - 1);
  CHECK(hit->front);
}

}  // namespace
}  // namespace warren::test
