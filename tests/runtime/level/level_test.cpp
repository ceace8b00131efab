#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"

namespace warren::test {
namespace {

constexpr Boundsd kLongHall{{-20, 0, -20}, {20, 5, 20}};

TEST_CASE("a segment's cells are those of its points, in order, joined by portals that it passes") {
  const Compiled compiled(pillarHall(16).scene);
  const Level& level = compiled.level;
  Random random(1);
  int crossings = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const Vec3 from(random.inside(kLongHall));
    const Vec3 to(random.inside(kLongHall));
    std::array<uint32_t, 256> buffer{};
    const auto cells = std::span(buffer).first(level.cellsAlong(from, to, buffer).count);
    auto next = cells.begin();
    for (int step = 0; step <= 100; ++step) {
      const uint32_t cell = level.locate(pointAlong(from, to, float(step) / 100));
      if (cell == kNone) continue;
      next = std::find(next, cells.end(), cell);
      REQUIRE(next != cells.end());
    }
    if (isBlocked(level, from, to)) continue;
    for (size_t index = 1; index < cells.size(); ++index, ++crossings)
      REQUIRE(std::ranges::any_of(level.cell(cells[index]).portals, [&](uint32_t portal) {
        return level.portal(portal).neighbourOf(cells[index]) == cells[index - 1] &&
               level.passesThrough(portal, from, to);
      }));
  }
  CHECK(crossings > 100);
}

TEST_CASE("a box touches the cells of all its points") {
  const Compiled compiled(pillarHall(16).scene);
  Random random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3d centre = random.inside(kLongHall);
    const Boundsd box = Boundsd{centre, centre}.grown(random.between(0, 3));
    std::array<uint32_t, 256> buffer{};
    const Written written = compiled.level.cellsTouching(Bounds(box), buffer);
    std::set<uint32_t> cells(buffer.begin(), buffer.begin() + written.count);
    REQUIRE(cells.size() == written.count);
    REQUIRE(cells.size() < compiled.level.info().cells / 2);
    cells.insert(kNone);
    for (int point = 0; point < 30; ++point)
      REQUIRE(cells.contains(compiled.level.locate(Vec3(random.inside(box)))));
  }
}

TEST_CASE("full buffers, missed portals and non-finite points have defined answers") {
  const Compiled compiled(twoRooms().scene);
  const Level& level = compiled.level;
  std::array<uint32_t, 1> one{};
  CHECK(level.cellsAlong({1, 1, 2}, {7, 1, 2}, one).truncated);
  CHECK(one[0] == level.locate({1, 1, 2}));
  CHECK_FALSE(level.cellsAlong({1, 1, 2}, {1, 1, 2}, one).truncated);
  CHECK(level.cellsTouching({{1, 1, 1}, {7, 2, 2}}, one).truncated);
  CHECK(level.passesThrough(0, {7, 1, 2}, {1, 1, 2}));
  CHECK_FALSE(level.passesThrough(0, {7, 1, 1}, {1, 1, 1}));
  CHECK_FALSE(level.passesThrough(0, {7, 1, 2}, {5, 1, 2}));
  CHECK(level.locate({NAN, 1, 1}) == kNone);
  CHECK(level.cellsAlong({1, 1, 1}, {INFINITY, 1, 1}, one).count == 0);
  CHECK_FALSE(level.areConnected(0, kNone));
}

TEST_CASE(
    "only the kinds that are drawn are in the draw mesh, and only those that collide are hit") {
  const auto [kind, isDrawn, collides] =
      GENERATE(table<SurfaceKind, bool, bool>({{SurfaceKind::Sky, true, true},
                                               {SurfaceKind::SeeThrough, true, true},
                                               {SurfaceKind::Clip, false, true},
                                               {SurfaceKind::Decoration, true, false},
                                               {SurfaceKind::Door, true, false},
                                               {SurfaceKind::Part, true, true},
                                               {SurfaceKind::Ignored, false, false},
                                               {SurfaceKind::Detail, true, true}}));
  const Compiled compiled(twoRooms().object("pane", kind).face(doorwayPane()).scene);
  const Level& level = compiled.level;
  const uint32_t last = level.info().triangles - 1;
  CHECK(level.triangle(last).kind == kind);
  CHECK(std::ranges::count(level.drawMesh().triangles, last) == (isDrawn ? 1 : 0));
  CHECK(isBlocked(level, {2, 1, 2}, {7, 1, 2}) == collides);
}

TEST_CASE("a portal's corners run counter-clockwise from its front") {
  const Compiled compiled(everyFeature());
  REQUIRE(compiled.level.info().portals > 0);
  for (uint32_t index = 0; index < compiled.level.info().portals; ++index) {
    const Portal portal = compiled.level.portal(index);
    CHECK(dot(areaVector(portal.corners), portal.plane.normal) > 0);
  }
}

TEST_CASE("markers keep their names, transforms and properties") {
  Scene scene = twoRooms().scene;
  const Mat4d turned = Mat4d::fromAxes({0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {6, 0, 2});
  scene.markers = {{"lampe à huile", {}, {}},
                   {"spawn", turned, {{"team", "red"}, {"health", "80"}}, true},
                   {"lampe à huile", {}, {}}};
  const Compiled compiled(scene);
  const Level& level = compiled.level;
  REQUIRE(level.findMarker("spawn") == 1);
  CHECK(level.marker(1).position() == Vec3{6, 0, 2});
  CHECK(level.marker(1).transform.column(0) == Vec3{0, 0, -1});
  CHECK(level.marker(1).properties[0].key == "health");
  CHECK(level.findProperty(1, "team") == "red");
  CHECK_FALSE(level.findProperty(0, "team"));
  CHECK(level.findMarker("lampe à huile", 1) == 2);
  CHECK(level.findMarker("lampe à huile", 3) == kNone);
}

}  // namespace
}  // namespace warren::test
