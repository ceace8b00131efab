#include <queue>

#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"

namespace warren::test {
namespace {

constexpr float kEndless = SoundListener::kEndless;

std::optional<SoundPath> pathBetween(SoundListener& listener, Vec3 ears, Vec3 source) {
  listener.listen(ears, kEndless);
  return listener.hear(source);
}

/// Rooms of 4 m in a square, with a doorway at some place in most of the walls between them.
std::vector<Boundsd> maze(Random& random, int side) {
  std::vector<Boundsd> boxes;
  for (int index = 0; index < side * side; ++index) {
    const auto [row, column] = std::div(index, side);
    const Vec3d corner{4.25 * row, 0, 4.25 * column};
    boxes.push_back({corner, corner + Vec3d{4, 3, 4}});
    const double slot = 0.75 * random.below(5);
    if (row > 0) boxes.push_back({corner + Vec3d{-0.25, 0, slot}, corner + Vec3d{0, 2, slot + 1}});
    if (column > 0 && (row == 0 || random.below(3) == 0))
      boxes.push_back({corner + Vec3d{slot, 0, -0.25}, corner + Vec3d{slot + 1, 2, 0}});
  }
  return boxes;
}

/// The shortest ways from one cube of a fine grid to all others, by steps of up to two cubes each
/// way. It knows the boxes, and nothing of the level.
class Grid {
 public:
  static constexpr double kStep = 0.25;

  Grid(std::span<const Boundsd> boxes, Vec3d start)
      : distances_(size_t{kSide} * kSide * kHeight, -1) {
    for (size_t cube = 0; cube < distances_.size(); ++cube)
      if (std::ranges::any_of(boxes,
                              [&](const Boundsd& box) { return box.contains(middleOf(cube)); }))
        distances_[cube] = Boundsd::kFar;
    std::priority_queue<std::pair<double, size_t>> queue;
    queue.emplace(distances_[cubeAt(start)] = 0, cubeAt(start));
    for (; !queue.empty(); queue.pop()) {
      const auto [key, cube] = queue.top();
      for (int step = 0; step < 125 && -key == distances_[cube]; ++step) {
        const auto [rest, x] = std::div(step, 5);
        const auto [z, y] = std::div(rest, 5);
        const Vec3d from = middleOf(cube);
        const Vec3d to = from + Vec3d{x - 2.0, y - 2.0, z - 2.0} * kStep;
        const double further = distances_[cube] + distance(from, to);
        if (further < at(to) && at(pointAlong(from, to, 0.4)) >= 0 &&
            at(pointAlong(from, to, 0.6)) >= 0) {
          distances_[cubeAt(to)] = further;
          queue.emplace(-further, cubeAt(to));
        }
      }
    }
  }

  static Vec3d snapped(Vec3d point) { return middleOf(cubeAt(point)); }

  /// Negative in a wall.
  double at(Vec3d point) const {
    constexpr Boundsd kAll{{0, 0, 0},
                           {kSide * kStep - 0.01, kHeight * kStep - 0.01, kSide * kStep - 0.01}};
    return kAll.contains(point) ? distances_[cubeAt(point)] : -1;
  }

 private:
  static constexpr int kSide = 50, kHeight = 12;

  static size_t cubeAt(Vec3d point) {
    return (size_t(point.y / kStep) * kSide + size_t(point.z / kStep)) * kSide +
           size_t(point.x / kStep);
  }
  static Vec3d middleOf(size_t cube) {
    const auto [rest, x] = std::div(int(cube), kSide);
    const auto [y, z] = std::div(rest, kSide);
    return Vec3d{x + 0.5, y + 0.5, z + 0.5} * kStep;
  }

  std::vector<double> distances_;
};

TEST_CASE("a sound's distance is that of the shortest way, and changes little in a small step") {
  Random random(GENERATE(1U, 2U, 3U));
  const std::vector<Boundsd> boxes = maze(random, 3);
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  // With one cell, the portals say nothing of the way.
  const Compiled compiled(transformed(SceneBuilder().rooms(boxes).scene, placement),
                          {.cellBudget = placement.column(3).x == 0 ? 1U : 0U});
  SoundListener listener(compiled.level);
  auto pick = [&] { return Grid::snapped(random.inside(boxes[random.below(boxes.size())])); };
  auto placed = [&](Vec3d point) { return Vec3(placement.point(point)); };

  Vec3d ears = pick();
  // Off the grid, so that no line from there just grazes an edge.
  ears += random.direction() * 0.03;
  const Grid grid(boxes, ears);
  listener.listen(placed(ears), kEndless);
  for (int round = 0; round < 2000; ++round) {
    const Vec3d source = pick();
    const SoundPath path = listener.hear(placed(source)).value();
    CAPTURE(round, path.distance, grid.at(source));
    REQUIRE(path.distance == Approx(grid.at(source)).epsilon(0.1).margin(0.25));
    REQUIRE_FALSE(isBlocked(compiled.level, placed(ears), path.from));
    REQUIRE_FALSE(isBlocked(compiled.level, placed(source), path.towards));
    if (!isBlocked(compiled.level, placed(ears), placed(source))) {
      REQUIRE(path.distance == distance(placed(ears), placed(source)));
      REQUIRE(path.from == placed(source));
      REQUIRE(path.towards == placed(ears));
    }
    const SoundPath next = listener.hear(placed(source + random.direction() * 0.05)).value();
    REQUIRE(std::abs(next.distance - path.distance) < 0.5F);
  }
  for (int round = 0; round < 100; ++round) {
    const Vec3 source = placed(pick());
    const float there = pathBetween(listener, placed(ears), source).value().distance;
    CHECK(pathBetween(listener, source, placed(ears)).value().distance ==
          Approx(there).margin(0.01));
  }
}

TEST_CASE("from beside a doorway, sound takes the nearest edge of it") {
  // The two lintels are in line, and close together.
  const std::vector<Boundsd> doorways = {{{4, 0, 0.75}, {4.2, 2, 1.75}}, {{4, 0, 2}, {4.2, 2, 3}}};
  const Compiled compiled(
      SceneBuilder().rooms({kWestRoom, kEastRoom, doorways[0], doorways[1]}).scene);
  SoundListener listener(compiled.level);
  // Each end is 0.3 m from the wall, and 0.4 m to one side of the opening.
  auto distanceAcross = [&](float y, float z) {
    return pathBetween(listener, {3.7F, y, z}, {4.5F, y, z}).value().distance;
  };
  const Approx roundOneSide = Approx(0.5 + 0.2 + 0.5).margin(0.1);
  for (const float z : {1.25F, 2.5F}) CHECK(distanceAcross(2.4F, z) == roundOneSide);
  for (const float y : {0.1F, 1.0F, 1.9F})
    for (const float z : {0.35F, 3.4F}) CHECK(distanceAcross(y, z) == roundOneSide);
}

TEST_CASE("sound bends at the side of a window in a wall of no thickness") {
  SceneBuilder builder = SceneBuilder().rooms({{{0, 0, 0}, {8, 3, 5}}});
  for (const auto& [low, high] : {Boundsd{{4, 0, 0}, {4, 3, 2}},
                                  {{4, 0, 3}, {4, 3, 5}},
                                  {{4, 0, 2}, {4, 1, 3}},
                                  {{4, 2, 2}, {4, 3, 3}}})
    builder.face({low, {4, high.y, low.z}, high, {4, low.y, high.z}});
  const Compiled compiled(builder.scene);
  SoundListener listener(compiled.level);
  CHECK(pathBetween(listener, {3.7F, 1.5F, 1.6F}, {4.3F, 1.5F, 1.6F}).value().distance ==
        Approx(0.5 + 0.5).margin(0.1));
}

TEST_CASE("sound goes round a wall of no thickness, and through glass and detail") {
  const SurfaceKind kind =
      GENERATE(SurfaceKind::Solid, SurfaceKind::SeeThrough, SurfaceKind::Detail);
  SceneBuilder builder;
  builder.rooms({{{0, 0, 0}, {8, 3, 8}}})
      .object("screen", kind)
      .face({{4, 0, 0}, {4, 3, 0}, {4, 3, 5}, {4, 0, 5}});
  const Compiled compiled(builder.scene,
                          {.visibility = GENERATE(VisibilityMode::Full, VisibilityMode::None)});
  SoundListener listener(compiled.level);
  const SoundPath path = pathBetween(listener, {1, 1, 1}, {7, 1, 1}).value();
  CHECK(path.distance == Approx(kind == SurfaceKind::Solid ? 10 : 6).margin(0.12));
  CHECK(distance(path.from, kind == SurfaceKind::Solid ? Vec3{4, 1, 5} : Vec3{7, 1, 1}) < 0.25F);
}

TEST_CASE("sound goes round a smooth tower") {
  constexpr double kRadius = 3;
  SceneBuilder builder;
  builder.rooms({{{-6, 0, -6}, {6, 3, 6}}});
  addGrid(builder, 1, 200, [&](int row, int column) {
    const double angle = std::numbers::pi * (column % 200) / 100;
    return Vec3d{kRadius * std::cos(angle), 3.0 * row, kRadius * std::sin(angle)};
  });
  const Compiled compiled(builder.scene);
  SoundListener listener(compiled.level);
  const double tangentsAndArc = 2 * 4 + 2 * kRadius * std::asin(kRadius / 5);
  CHECK(pathBetween(listener, {-5, 1.5F, 0}, {5, 1.5F, 0}).value().distance ==
        Approx(tangentsAndArc).epsilon(0.03));
}

TEST_CASE("a shut door stops sound, or adds its cost") {
  SceneBuilder builder = SceneBuilder().rooms(
      {kWestRoom, kEastRoom, kDoorway, {{8.2, 0, 0}, {8.4, 2, 1}}, {{8.4, 0, 0}, {12, 3, 4}}});
  const double half = GENERATE(0.03, 0.2);  // so that the way may bend within it
  builder.object("east", SurfaceKind::Door)
      .block({{8.3 - half, -0.1, -0.1}, {8.3 + half, 2.1, 1.1}});
  builder.object("west", SurfaceKind::Door).face(doorwayPane());
  const Compiled compiled(builder.scene);
  SoundListener listener(compiled.level);
  const Vec3 ears{1, 1, 0.5F};
  const Vec3 source{9, 1, 3.5F};
  const SoundPath open = pathBetween(listener, ears, source).value();
  CHECK(std::ranges::equal(open.doors, std::array{1U, 0U}));
  CHECK(std::ranges::equal(pathBetween(listener, source, ears).value().doors, std::array{0U, 1U}));

  const std::array<uint8_t, 2> closed = {1, 1};
  listener.listen(ears, 100, {closed}, 20);
  CHECK(listener.hear(source).value().distance == Approx(open.distance + 40));
  listener.listen(ears, open.distance + 39, {closed}, 20);
  CHECK_FALSE(listener.hear(source));
  listener.listen(ears, kEndless, {std::span(closed).first(1)});
  CHECK_FALSE(listener.hear(source));
  CHECK(listener.hear({5, 1, 0.5F}));
}

TEST_CASE("with some doors shut, a room is heard just if open ones lead to it") {
  constexpr int kRooms = 5;
  Random random(GENERATE(1U, 2U, 3U, 4U));
  auto roomAt = [](int index) { return Boundsd{{4.25 * index, 0, 0}, {4.25 * index + 4, 3, 6}}; };
  std::vector<Boundsd> boxes, doorways;
  for (int room = 0; room < kRooms; ++room) {
    boxes.push_back(roomAt(room));
    for (const double z : {0.5, 4.5})
      if (room > 0) doorways.push_back({{4.25 * room - 0.25, 0, z}, {4.25 * room, 0.7, z + 0.7}});
  }
  boxes.insert(boxes.end(), doorways.begin(), doorways.end());
  SceneBuilder builder = SceneBuilder().rooms(boxes);
  for (const auto& [low, high] : doorways) {
    const double x = low.x + 0.125;
    builder.object("hatch", SurfaceKind::Door);
    if (random.below(2) == 0)
      builder.block({{x - 0.03, low.y, low.z}, {x + 0.03, high.y, high.z}});
    else
      builder.face(
          {{x, low.y, low.z}, {x, high.y, low.z}, {x, high.y, high.z}, {x, low.y, high.z}});
  }
  const Mat4d placement = randomPlacement(random.below(3));
  const Compiled compiled(transformed(builder.scene, placement));
  auto pointIn = [&](int room) { return Vec3(placement.point(random.inside(roomAt(room)))); };
  SoundListener listener(compiled.level);
  std::vector<uint8_t> closed(doorways.size());
  for (int round = 0; round < 300; ++round) {
    for (uint8_t& door : closed) door = uint8_t(random.below(2));
    listener.listen(pointIn(0), kEndless, {closed});
    bool isOpen = true;
    for (size_t room = 1; room < kRooms; ++room) {
      isOpen &= closed[2 * room - 2] == 0 || closed[2 * room - 1] == 0;
      const auto path = listener.hear(pointIn(int(room)));
      REQUIRE(path.has_value() == isOpen);
      if (path) REQUIRE(path->doors.size() == room);
    }
  }
}

TEST_CASE("an end in a machine or a wall is heard from the nearest air") {
  SceneBuilder builder =
      SceneBuilder().rooms({{{0, 0, 0}, {12, 4, 6}}, {{12.2, 0, 0}, {16, 4, 6}}});
  builder.object("machine").block({{5, 0, 2}, {7, 2, 4}});
  builder.scene.surfaces.back().isStructure = true;
  const Compiled compiled(builder.scene);
  SoundListener listener(compiled.level);
  const Vec3 inMachine{6, 1, 3};
  for (const Vec3 ears : {Vec3{1, 1, 3}, {11, 1, 3}}) {
    CHECK(pathBetween(listener, ears, inMachine).value().distance == Approx(5).margin(0.02));
    CHECK(pathBetween(listener, inMachine, ears).value().distance == Approx(5).margin(0.02));
  }
  const Vec3 inWall{12.05F, 1, 3};
  CHECK(pathBetween(listener, {11, 1, 3}, inWall).value().distance == Approx(1.05).margin(0.02));
  CHECK_FALSE(pathBetween(listener, {13, 1, 3}, inWall));
}

TEST_CASE("a footstep on the floor is heard, and nothing in a sealed room or deep in the rock is") {
  const Scene scene =
      SceneBuilder().rooms({kWestRoom, kEastRoom, kDoorway, {{0, 0, 5}, {4, 3, 9}}}).scene;
  const Compiled compiled(scene);
  SoundListener listener(compiled.level);
  CHECK_FALSE(listener.hear({1, 1, 1}));
  listener.listen({1, 1, 0.5F}, kEndless);
  CHECK(listener.hear({1, 0, 0.5F}).value().distance == 1);
  CHECK(listener.hear({7, -1e-5F, 0.5F}));
  CHECK(listener.hear({1, 1, 0.5F}).value().distance == 0);
  for (const Vec3 source : {Vec3{1, 1, 7}, {1, -5, 1}, {NAN, 1, 1}})
    CHECK_FALSE(listener.hear(source));

  const Compiled part(scene,
                      {.contents = GENERATE(LevelContents::Visibility, LevelContents::Collision)});
  SoundListener deaf(part.level);
  CHECK_FALSE(pathBetween(deaf, {1, 1, 1}, {2, 1, 1}));
}

}  // namespace
}  // namespace warren::test
