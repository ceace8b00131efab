// Air, solid, holes and what the report says of them.
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"

namespace warren::test {
namespace {

/// A room whose ceiling, at y = 3, is the object "roof" and lacks some rectangles.
SceneBuilder roomWithHoles(const std::vector<Boundsd>& holes) {
  std::vector<Boundsd> boxes = {{{0, 0, 0}, {8, 3, 8}}};
  boxes.insert(boxes.end(), holes.begin(), holes.end());
  const Scene chimneys = SceneBuilder().rooms(boxes).scene;
  SceneBuilder builder;
  builder.object("roof").scene.vertices = chimneys.vertices;
  for (SceneTriangle triangle : chimneys.triangles) {
    const auto [low, high] = std::minmax({chimneys.vertices[triangle.corners[0]].y,
                                          chimneys.vertices[triangle.corners[1]].y,
                                          chimneys.vertices[triangle.corners[2]].y});
    triangle.surface = low == 3 ? 1 : 0;
    if (high <= 3) builder.scene.triangles.push_back(triangle);
  }
  return builder;
}

Scene insideOut(Scene scene) {
  for (SceneTriangle& triangle : scene.triangles) std::ranges::reverse(triangle.corners);
  return scene;
}

std::vector<std::string> codesOf(const Compiled& compiled) {
  std::vector<std::string> codes;
  codes.reserve(compiled.warnings.size());
  for (const Diagnostic& warning : compiled.warnings) codes.emplace_back(warning.codeName());
  return codes;
}

TEST_CASE("holes are listed largest first, with place, area, outline, objects and a path") {
  const std::vector<Boundsd> holes = {{{5, 3, 5}, {6, 4, 7}}, {{1, 3, 1}, {1.5, 4, 1.5}}};
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U, 2U));
  const Vec3d seed = placement.point({4, 1, 4});
  const bool isSeeded = GENERATE(true, false);
  const Compiled compiled(transformed(roomWithHoles(holes).scene, placement),
                          {.seeds = std::vector(isSeeded ? 1 : 0, seed)});
  CHECK_FALSE(compiled.level.info().sealed);
  CHECK(compiled.level.locate(Vec3(seed)) != kNone);

  const std::vector<Leak>& leaks = compiled.output.report.leaks;
  REQUIRE(leaks.size() == 2);
  for (size_t index = 0; index < 2; ++index) {
    const Leak& leak = leaks[index];
    const double area = holes[index].size().x * holes[index].size().z;
    const Vec3d position = placement.rigidInverse().point(leak.position);
    CHECK(holes[index].grown(0.01).contains(position));
    CHECK(position.y == Approx(3).margin(0.01));
    CHECK(leak.area == Approx(area).epsilon(0.02));
    CHECK(length(areaVector(leak.outline)) == Approx(area).epsilon(0.03));
    CHECK(leak.objects == std::vector<std::string>{"roof"});

    REQUIRE(leak.path.size() >= 2);
    if (isSeeded) CHECK(distance(leak.path.front(), seed) < 1e-3);
    CHECK(distance(leak.path.back(), leak.position) < 1e-3);
    for (size_t step = 1; step < leak.path.size(); ++step)
      CHECK_FALSE(isBlocked(compiled.level, Vec3(leak.path[step - 1]), Vec3(leak.path[step])));
  }
}

TEST_CASE("a triangle that is missing from the wall of a cluttered room is found in its place") {
  const uint32_t seed = GENERATE(range(0U, 4U));
  CAPTURE(seed);
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {8, 3, 8}}, {{2, 0, 2}, {4, 2, 4}}, {{6, 0, 6}, {8, 2, 8}}});
  Scene& scene = builder.scene;
  Random random(seed);
  const auto missing = scene.triangles.begin() + random.below(scene.triangles.size());
  const auto [a, b, c] = missing->corners;
  const std::array hole = {scene.vertices[a], scene.vertices[b], scene.vertices[c]};
  scene.triangles.erase(missing);
  // The last has so many leaves that they are first cut in groups.
  for (int prop = 0; prop < (seed < 3 ? 200 : 2000); ++prop)
    builder.place(Mat4d::translation(random.inside({{1, 1.5, 1}, {7, 2.5, 7}})) * random.rotation())
        .block({{-0.05, -0.05, -0.05}, {0.05, 0.05, 0.05}});

  const Compiled compiled(
      scene,
      {.seeds = {{4, 1, 4}}, .visibility = VisibilityMode::None, .autoDetail = seed % 2 == 0});
  const std::vector<Leak>& leaks = compiled.output.report.leaks;
  REQUIRE(leaks.size() == 1);
  CHECK(leaks[0].area == Approx(length(areaVector(hole))).epsilon(0.05));
  const Vec3d across = normalise(areaVector(hole)) * 0.01;
  CHECK(crossTriangle(hole, leaks[0].position - across, leaks[0].position + across));
}

TEST_CASE("a wall that is wholly missing is reported at its rim") {
  const Scene scene = SceneBuilder().rooms({kWestRoom}).removeWallAt(4).scene;
  const Compiled compiled(scene, {.seeds = {{1, 1, 2}}});
  REQUIRE(compiled.output.report.leaks.size() == 1);
  CHECK(distance(compiled.output.report.leaks[0].position, {4, 1.5, 2}) < 0.1);
  CHECK(compiled.output.report.leaks[0].area == Approx(12).epsilon(0.01));
}

TEST_CASE("cracks under the gap close, and those twice as wide stay open") {
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  auto isSealed = [&](double width, double gap) {
    const Scene scene = roomWithHoles({{{2, 3, 2}, {2 + width, 4, 6}}}).scene;
    return Compiled(transformed(scene, placement), {.gap = gap}).level.info().sealed;
  };
  CHECK(isSealed(0.0015, 0.002));
  CHECK_FALSE(isSealed(0.0045, 0.002));
  CHECK(isSealed(0.015, 0.02));
}

TEST_CASE("a hole stays open behind a board that hangs a hair from it and covers most of it") {
  const double height = 3 + GENERATE(-0.005, -0.0016, 0.0016, 0.005);
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  SceneBuilder builder = roomWithHoles({{{2, 3, 2}, {3, 4, 3}}});
  builder.face({{1, height, 1}, {2.8, height, 1}, {2.8, height, 7}, {1, height, 7}});
  const Compiled compiled(transformed(builder.scene, placement), {.autoDetail = false});
  CHECK_FALSE(compiled.level.info().sealed);
}

TEST_CASE("a round room of slivers is sealed, though floats tilt each its own way") {
  constexpr int kSides = 1000;
  auto corner = [](int index, double height) {
    const double angle = 2 * std::numbers::pi * (index % kSides) / kSides;
    return Vec3d{10 * std::cos(angle), height, 10 * std::sin(angle)};
  };
  SceneBuilder builder;
  for (int side = 0; side < kSides; ++side) {
    builder.face({corner(side, 0), corner(side + 1, 0), corner(side + 1, 4), corner(side, 4)});
    if (side == 0 || side + 1 == kSides) continue;
    builder.face({corner(0, 0), corner(side + 1, 0), corner(side, 0)});
    builder.face({corner(0, 4), corner(side, 4), corner(side + 1, 4)});
  }
  Random random(GENERATE(8U, 41U));
  const Mat4d placement = Mat4d::translation({1500, 0, 0}) * random.rotation();
  const Compiled compiled(
      transformed(builder.scene, placement),
      {.seeds = {placement.point({1, 2, 1})}, .visibility = VisibilityMode::None});
  CHECK(compiled.level.info().sealed);
}

TEST_CASE("a scanned room that lacks one triangle has one leak, there") {
  Random random(GENERATE(1U, 2U));
  Scene scene = scannedRoom(random, 24).scene;
  const auto missing = scene.triangles.begin() + random.below(scene.triangles.size());
  const Vec3d corner = scene.vertices[missing->corners[0]];
  scene.triangles.erase(missing);
  const Compiled compiled(scene, {.seeds = {{3, 1, 3}}, .visibility = VisibilityMode::None});
  REQUIRE(compiled.output.report.leaks.size() == 1);
  CHECK(distance(compiled.output.report.leaks[0].position, corner) < 0.4);
}

TEST_CASE("a large hole is one leak, with its rim for an outline, whatever fills the room") {
  Random random(GENERATE(0U, 1U, 2U, 3U));
  SceneBuilder builder;
  builder.rooms({{{-6, 0, -6}, {6, 6, 6}}});
  Scene& scene = builder.scene;
  const auto missing = scene.triangles.begin() + random.below(scene.triangles.size());
  const auto [a, b, c] = missing->corners;
  const std::array hole = {scene.vertices[a], scene.vertices[b], scene.vertices[c]};
  scene.triangles.erase(missing);
  addBall(builder, {0, 2.5, 0}, 2, 10);
  addCards(builder, random, {{-2, 3, -2}, {2, 5, 2}}, 100);

  const Compiled compiled(scene, {.seeds = {{4, 1.5, 4}},
                                  .visibility = VisibilityMode::None,
                                  .autoDetail = GENERATE(true, false)});
  CHECK_FALSE(compiled.output.report.isOpenToSky);
  REQUIRE(compiled.output.report.leaks.size() == 1);
  const Leak& leak = compiled.output.report.leaks[0];
  CHECK(leak.area == Approx(length(areaVector(hole))).epsilon(0.01));
  CHECK(length(areaVector(leak.outline)) == Approx(leak.area).epsilon(0.01));
  for (const Vec3d corner : hole)
    CHECK(std::ranges::any_of(leak.outline, [&](Vec3d p) { return distance(p, corner) < 0.02; }));
  const Vec3d across = normalise(areaVector(hole)) * 0.01;
  CHECK(crossTriangle(hole, leak.position - across, leak.position + across));
}

TEST_CASE("a hole that is larger than the doorway before it is found in its own place") {
  const Compiled compiled(twoRooms().removeWallAt(8.2).scene, {.seeds = {{1, 1, 1}}});
  REQUIRE(compiled.output.report.leaks.size() == 1);
  CHECK(compiled.output.report.leaks[0].position.x == Approx(8.2).margin(0.01));
}

TEST_CASE("a wide gap, or another scale, neither hides a hole nor joins rooms") {
  const auto [scale, gap] = GENERATE(std::pair(1.0, 0.01), std::pair(1.0, 0.03),
                                     std::pair(0.05, 0.002), std::pair(40.0, 0.002));
  const Mat4d scaling = Mat4d::scaling({scale, scale, scale});
  const Compiled holed(transformed(roomWithHoles({{{2, 3, 2}, {3, 4, 3}}}).scene, scaling),
                       {.gap = gap});
  REQUIRE(holed.output.report.leaks.size() == 1);
  CHECK(holed.output.report.leaks[0].area == Approx(scale * scale).epsilon(0.1));
  const Compiled pair(transformed(twoRooms().scene, scaling), {.gap = gap});
  CHECK(pair.level.locate(Vec3(scaling.point({2, 1, 2}))) !=
        pair.level.locate(Vec3(scaling.point({6, 1, 2}))));
}

TEST_CASE("a guessed seed lies in the main space, and is a note") {
  const Boundsd hall{{0, 0, 0}, {20, 4, 20}};
  const Scene scene = SceneBuilder().rooms({hall, {{22, 0, 0}, {23, 1, 1}}}).scene;
  const Compiled guessed(scene);
  const Report& report = guessed.output.report;
  CHECK(report.seedsGuessed);
  REQUIRE(report.diagnostics.size() == 1);
  CHECK(report.diagnostics[0].code == DiagnosticCode::SeedGuessed);
  CHECK(hall.contains(report.diagnostics[0].position.value()));
  const Compiled given(scene, {.seeds = {{1, 1, 1}}});
  CHECK_FALSE(given.output.report.seedsGuessed);
  CHECK(given.output.report.diagnostics.empty());
}

TEST_CASE("a town is open to the sky, as one leak and a note") {
  SceneBuilder town;
  town.face({{-30, 0, -30}, {-30, 0, 30}, {30, 0, 30}, {30, 0, -30}});
  for (const double x : {-25, -5, 15})
    for (const double z : {-25, -5, 15}) town.block({{x, -1, z}, {x + 15, 30, z + 15}});
  const Compiled compiled(town.scene, {.seeds = std::vector(GENERATE(0, 1), Vec3d{-7, 2, -7})});
  const Report& report = compiled.output.report;
  CHECK(report.isOpenToSky);
  CHECK_FALSE(compiled.level.info().sealed);
  CHECK(compiled.warnings.empty());
  CHECK(report.diagnostics.back().code == DiagnosticCode::OpenSky);
  REQUIRE(report.leaks.size() == 1);
  CHECK(report.leaks[0].position.y == Approx(30).margin(0.01));
  CHECK(report.leaks[0].area == Approx(3600).epsilon(0.05));
}

TEST_CASE("a slit in a roofed room is a hole, however wide the ground outside") {
  SceneBuilder builder = roomWithHoles({{{2, 3, 2}, {3, 4, 2.1}}});
  builder.block({{-40, -2, -40}, {40, -1, 40}});
  const Compiled compiled(builder.scene, {.seeds = {{1, 1, 1}}});
  CHECK_FALSE(compiled.output.report.isOpenToSky);
  REQUIRE(compiled.output.report.leaks.size() == 1);
  CHECK(compiled.output.report.leaks[0].area == Approx(0.1).epsilon(0.1));
}

TEST_CASE("a seed in a nook does not hide that the level is open to the sky") {
  SceneBuilder builder = roomWithHoles({{{2, 3, 2}, {5, 4, 5}}});
  builder.scene = transformed(builder.scene, Mat4d::scaling({0.125, 0.125, 0.125}));
  builder.block({{-40, -2, -40}, {40, -1, 40}});
  CHECK(Compiled(builder.scene, {.seeds = {{0.1, 0.1, 0.1}}}).output.report.isOpenToSky);
}

TEST_CASE("a seed that hangs outside watertight walls is named in a note, and makes no hole") {
  SceneBuilder builder;
  builder.rooms({kWestRoom}).block(kWestRoom.grown(0.5));
  const Compiled compiled(builder.scene, {.seeds = {{1, 1, 1}, {-0.8, 1, 1}}});
  const Report& report = compiled.output.report;
  CHECK_FALSE(compiled.level.info().sealed);
  REQUIRE(std::ranges::count(report.diagnostics, DiagnosticCode::SeedOutside, &Diagnostic::code) ==
          1);
  CHECK(report.diagnostics[0].position.value().x == Approx(-0.8));
  CHECK(report.leaks.empty());
  CHECK_FALSE(report.isOpenToSky);
}

TEST_CASE("a deep nook in the outer skin is no leak of a level whose seed is shut in") {
  SceneBuilder kit;
  for (int side = 0; side < 6; ++side) {
    Boundsd slab{{-8, -8, -8}, {8, 8, 8}};
    slab.min[side / 2] = side % 2 == 0 ? -8.1 : 7.5;
    slab.max[side / 2] = side % 2 == 0 ? -7.5 : 8.1;
    kit.block(slab);
  }
  for (const Boundsd& wall : {Boundsd{{-3, 8, -3}, {-2, 30, 3}}, Boundsd{{2, 8, -3}, {3, 30, 3}},
                              Boundsd{{-3, 8, -3}, {3, 30, -2}}, Boundsd{{-3, 8, 2}, {3, 30, 3}}})
    kit.block(wall);
  CHECK(Compiled(kit.scene, {.seeds = {{0, 0, 0}}}).level.info().sealed);
}

TEST_CASE("a room that no seed reaches is air all the same") {
  const Compiled compiled(SceneBuilder().rooms({kWestRoom, kEastRoom}).scene,
                          {.seeds = {{2, 1, 2}}});
  const uint32_t west = compiled.level.locate({2, 1, 2});
  const uint32_t east = compiled.level.locate({6, 1, 2});
  CHECK(east != kNone);
  CHECK(compiled.level.locate({4.1F, 1, 2}) == kNone);
  CHECK_FALSE(compiled.level.areConnected(west, east));
}

TEST_CASE("a kit of overlapping blocks is sealed, and its outside and overlaps are not air") {
  SceneBuilder kit;
  for (int side = 0; side < 6; ++side) {
    Boundsd slab{{-3, -3, -3}, {3, 3, 3}};
    slab.min[side / 2] = side % 2 == 0 ? -3.1 : 2.5;
    slab.max[side / 2] = side % 2 == 0 ? -2.5 : 3.1;
    kit.block(slab);
  }
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  const Compiled compiled(transformed(kit.scene, placement));
  auto hasCell = [&](Vec3d p) { return compiled.level.locate(Vec3(placement.point(p))) != kNone; };
  CHECK(compiled.level.info().sealed);
  CHECK(hasCell({0, 0, 0}));
  CHECK_FALSE(hasCell({2.7, 0, 0}));
  CHECK_FALSE(hasCell({2.7, 2.7, 0}));
  CHECK_FALSE(hasCell({3.5, 0, 0}));
}

TEST_CASE("an open level has cells above its roofs, but not in its solids") {
  const Compiled compiled(SceneBuilder()
                              .face({{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}})
                              .block({{-2, -0.1, -2}, {2, 3, 2}})
                              .scene);
  CHECK_FALSE(compiled.level.info().sealed);
  CHECK(compiled.level.locate({5, 1, 5}) != kNone);
  CHECK(compiled.level.locate({0, 4.5F, 0}) != kNone);
  CHECK(compiled.level.locate({0, 1, 0}) == kNone);
  CHECK(compiled.level.locate({0, 500, 0}) == kNone);
}

TEST_CASE("seeds in the wrong place get warnings, never errors") {
  const Scene scene = twoRooms().block({{1, 1, 1}, {2, 2, 2}}).scene;
  using Codes = std::vector<std::string>;
  CHECK(codesOf(Compiled(scene, {.seeds = {{3, 1, 3}}})).empty());
  CHECK(codesOf(Compiled(scene, {.seeds = {{3, 0, 3}}})).empty());
  CHECK(codesOf(Compiled(scene, {.seeds = {{1.5, 1.5, 1.5}}})) == Codes{"seed-sees-back-faces"});
  CHECK(codesOf(Compiled(scene, {.seeds = {{900, 0, 0}}})) == Codes{"seed-out-of-bounds"});
}

TEST_CASE("a level that is inside out is told so, with or without a seed") {
  const auto seeds = std::vector(GENERATE(0, 1), Vec3d{2, 1, 2});
  const Compiled compiled(insideOut(twoRooms().scene), {.seeds = seeds});
  REQUIRE(compiled.warnings.size() == 1);
  CHECK(compiled.warnings[0].message.find("--flip-winding") != std::string::npos);
}

}  // namespace
}  // namespace warren::test
