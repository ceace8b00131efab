#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

TEST_CASE("a door is a named portal that the game opens and closes") {
  SceneBuilder builder = twoRooms();
  builder.object("crate").block({{6, 0.5, 1.5}, {7, 1.5, 2.5}}).object("gate", SurfaceKind::Door);
  // A leaf may be a quad or a box, and may reach into its frame.
  if (GENERATE(true, false))
    builder.face(doorwayPane());
  else
    builder.block({{4.07, -0.1, 1.4}, {4.13, 2.1, 2.6}});
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  const Compiled compiled(transformed(builder.scene, placement), {.cellBudget = GENERATE(0U, 1U)});
  const Level& level = compiled.level;
  CHECK(compiled.warnings.empty());
  REQUIRE(level.findDoor("gate") == 0);
  CHECK(level.findDoor("hatch") == kNone);
  CHECK(level.portal(0).door == 0);
  CHECK(level.portal(0).plane.distanceTo(Vec3(placement.point({4.1, 1, 2}))) ==
        Approx(0).margin(1e-3));

  const Vec3 west(placement.point({1, 1, 2}));
  const Vec3 east(placement.point({5, 1, 2}));
  const Triangles crate = trianglesOf(level, "crate");
  CHECK(canSee(level, level.locate(west), level.locate(east)));
  for (const bool isClosed : {false, true}) {
    const std::array closed = {uint8_t(isClosed)};
    const Doors doors{closed};
    CHECK(level.areConnected(level.locate(west), level.locate(east), doors) == !isClosed);
    CHECK(isBlocked(level, west, east, {.doors = doors}) == isClosed);
    const Triangles list = listedBy(level, camera(west, east), doors);
    CHECK((missing(crate, list).size() == crate.size()) == isClosed);
    CHECK(missing(trianglesOf(level, "gate"), list).size() == trianglesOf(level, "gate").size());
  }
}

TEST_CASE("a door that fits is no fault, though another way leads round it") {
  const Boundsd gap{{4, 0, 3}, {4.2, 0.01, 4}};
  const Compiled compiled(SceneBuilder()
                              .rooms({kWestRoom, kEastRoom, kDoorway, gap})
                              .object("gate", SurfaceKind::Door)
                              .face(doorwayPane())
                              .scene);
  CHECK(compiled.warnings.empty());

  const std::array<uint8_t, 1> closed = {1};
  const Level& level = compiled.level;
  CHECK(level.areConnected(level.locate({1, 1, 2}), level.locate({7, 1, 2}), {closed}));
}

TEST_CASE("two doors in a loop separate it together, and get no warning") {
  const Compiled compiled(SceneBuilder()
                              .rooms({kWestRoom, kEastRoom, kDoorway, {{4, 0, 3}, {4.2, 2, 4}}})
                              .object("first", SurfaceKind::Door)
                              .face(doorwayPane())
                              .object("second", SurfaceKind::Door)
                              .place(Mat4d::translation({0, 0, 1.5}))
                              .face(doorwayPane())
                              .scene);
  const Level& level = compiled.level;
  CHECK(compiled.warnings.empty());
  auto connects = [&](std::array<uint8_t, 2> closed) {
    return level.areConnected(level.locate({1, 1, 2}), level.locate({7, 1, 2}), {closed});
  };
  CHECK(connects({1, 0}));
  CHECK(connects({0, 1}));
  CHECK_FALSE(connects({1, 1}));
}

TEST_CASE("a corridor of more doors than the tree may be deep is sealed, and each one closes") {
  constexpr uint32_t kDoors = 400;
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {kDoors + 1, 3, 2}}});
  for (uint32_t door = 1; door <= kDoors; ++door)
    builder.object("door", SurfaceKind::Door)
        .place(Mat4d::translation({double(door), 0, 0}))
        .face({{0, 0, 0}, {0, 3, 0}, {0, 3, 2}, {0, 0, 2}});
  const Compiled compiled(builder.scene, {.visibility = VisibilityMode::None});
  const Level& level = compiled.level;
  CHECK(level.info().sealed);
  CHECK(compiled.warnings.empty());
  for (uint32_t door = 0; door < kDoors; ++door) {
    std::vector<uint8_t> closed(kDoors);
    closed[door] = 1;
    REQUIRE_FALSE(level.areConnected(level.locate({0.5F, 1, 1}),
                                     level.locate({kDoors + 0.5F, 1, 1}), {closed}));
  }
}

TEST_CASE("a door that is buried in a wall gets a warning") {
  const Compiled compiled(SceneBuilder()
                              .rooms({kWestRoom, kEastRoom})
                              .object("gate", SurfaceKind::Door)
                              .face(doorwayPane())
                              .scene);
  REQUIRE(compiled.warnings.size() == 1);
  CHECK(compiled.warnings[0].code == DiagnosticCode::DoorClosesNothing);
}

TEST_CASE("every door of a long corridor closes, however slight its frame") {
  constexpr int kDoors = 300;  // more than the tree is deep
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {4.0 * kDoors + 4, 3, 2}}});
  for (int door = 1; door <= kDoors; ++door) {
    auto pane = [&, x = 4.0 * door](SurfaceKind kind, double y0, double y1, double z0, double z1) {
      builder.object("pane", kind).face({{x, y0, z0}, {x, y1, z0}, {x, y1, z1}, {x, y0, z1}});
    };
    pane(SurfaceKind::Solid, 0, 3, 0, 0.5);
    pane(SurfaceKind::Solid, 0, 3, 1.5, 2);
    pane(SurfaceKind::Solid, 2.1, 3, 0.5, 1.5);
    pane(SurfaceKind::Door, 0, 2.1, 0.5, 1.5);
  }
  const Compiled compiled(builder.scene,
                          {.seeds = {{1, 1, 1}}, .visibility = VisibilityMode::None});
  const Level& level = compiled.level;
  CHECK(level.info().sealed);
  CHECK(compiled.warnings.empty());
  std::vector<uint8_t> closed(kDoors);
  for (uint8_t& door : closed) {
    door = 1;
    REQUIRE_FALSE(level.areConnected(level.locate({1, 1, 1}), level.locate({4 * kDoors + 3, 1, 1}),
                                     {closed}));
    door = 0;
  }
}

TEST_CASE("doors that make too many zones are refused before visibility is worked on") {
  static constexpr int kMostZones = 4096;
  const int doors = GENERATE(kMostZones - 1, kMostZones);
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {0.5 * (doors + 1), 3, 2}}});
  for (int door = 1; door <= doors; ++door) {
    const double x = 0.5 * door;
    builder.object("pane", SurfaceKind::Door).face({{x, 0, 0}, {x, 3, 0}, {x, 3, 2}, {x, 0, 2}});
  }
  // A level that is not refused is cancelled, so that the test stays quick.
  const auto result = compile(builder.scene, {.seeds = {{0.25, 1, 1}}},
                              [](std::string_view stage, double) { return stage != "clusters"; });
  REQUIRE_FALSE(bool(result));
  if (doors < kMostZones)
    CHECK(result.error().code == ErrorCode::Cancelled);
  else
    CHECK(result.error().message ==
          "doors divide the level into 4097 parts, and the limit is 4096");
}

}  // namespace
}  // namespace warren::test
