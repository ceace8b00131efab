#include <queue>
#include <set>

#include "runtime/sound/nearest_first.hpp"
#include "runtime/sound/search.hpp"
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
  Random random(GENERATE(1U, 2U));
  const std::vector<Boundsd> boxes = maze(random, 3);
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U));
  // With one cell, the portals say nothing of the way.
  const Compiled compiled(transformed(SceneBuilder().rooms(boxes).scene, placement),
                          {.cellBudget = placement.column(3).x == 0 ? 1U : 0U});
  SoundListener listener(compiled.level);
  auto pick = [&] { return Grid::snapped(random.inside(boxes[random.below(boxes.size())])); };
  auto placed = [&](Vec3d point) { return Vec3(placement.point(point)); };

  // Off the grid, so that no line from there just grazes an edge.
  const Vec3d ears = pick() + random.direction() * 0.03;
  const Grid grid(boxes, ears);
  listener.listen(placed(ears), kEndless);
  for (int round = 0; round < 2000; ++round) {
    const Vec3d source = pick();
    const SoundPath path = listener.hear(placed(source)).value();
    CAPTURE(round, path.distance, grid.at(source));
    REQUIRE(path.distance == Approx(grid.at(source)).epsilon(0.1).margin(0.25));
    REQUIRE_FALSE(isBlocked(compiled.level, placed(ears), path.from));
    if (!isBlocked(compiled.level, placed(ears), placed(source))) {
      REQUIRE(path.distance == distance(placed(ears), placed(source)));
      REQUIRE(path.from == placed(source));
    }
    const SoundPath next = listener.hear(placed(source + random.direction() * 0.05)).value();
    REQUIRE(std::abs(next.distance - path.distance) < 0.5F);
  }
  for (int round = 0; round < 20; ++round) {
    const Vec3 source = placed(pick());
    const float there = pathBetween(listener, placed(ears), source).value().distance;
    CHECK(pathBetween(listener, source, placed(ears)).value().distance ==
          Approx(there).margin(0.01));
  }
}

TEST_CASE("the search ends with the distances that following every leg again and again gives") {
  Random random(GENERATE(1U, 2U));
  const Compiled compiled(SceneBuilder().rooms(maze(random, 3)).scene);
  Walls walls(dataOf(compiled.level));
  const SoundGraph graph(dataOf(compiled.level), walls);
  const uint32_t start = random.below(graph.size());

  std::vector<float> expected(graph.size(), kEndless);
  expected[start] = 0;
  for (std::vector<float> before; before != expected;) {
    before = expected;
    for (uint32_t from = 0; from < graph.size(); ++from)
      for (const auto [end, cost] : format::slice(graph.legs(), graph.legsFrom(from)))
        expected[end] = std::min(expected[end], expected[from] + cost);
  }

  Search search(graph);
  for (const float range : {100.0F, 6.0F}) {
    search.reset(range);
    search.offer(start, 0, {});
    search.spread();
    for (uint32_t waypoint = 0; waypoint < graph.size(); ++waypoint)
      REQUIRE((expected[waypoint] <= range ? search.distanceTo(waypoint) == expected[waypoint]
                                           : search.distanceTo(waypoint) > range));
  }
}

TEST_CASE("the queue gives the nearest of those that were wanted") {
  Random random(1);
  NearestFirst queue(2000);
  std::multiset<float> expected;
  for (int round = 0; round < 2000; ++round) {
    const auto distance = float(random.between(0, 40));
    const bool isWanted = random.below(4) != 0;
    queue.pushIf(isWanted, {distance, 0});
    if (isWanted) expected.insert(distance);
    while (!expected.empty() && random.below(3) == 0)
      REQUIRE(queue.pop().distance == expected.extract(expected.begin()).value());
    REQUIRE(queue.empty() == expected.empty());
  }
}

TEST_CASE("a remembered wall stops the rays that plainly cross it, and none that graze or miss") {
  Random random(1);
  auto anyPoint = [&] { return Vec3(random.inside({{-2, -2, -2}, {2, 2, 2}})); };
  int stopped = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::array corners = {anyPoint(), anyPoint(), anyPoint()};
    Blockers blockers;
    blockers.add(corners);
    const Vec3 from = anyPoint();
    const Vec3 to = anyPoint();
    const auto hit = crossTriangle(corners, from, to);
    const float depth =
        hit ? std::min({hit->u, hit->v, 1 - hit->u - hit->v, hit->t, 1 - hit->t}) : 0;
    if (depth == 0 || depth > 0.01F) REQUIRE(blockers.surelyStop(from, to) == hit.has_value());
    stopped += hit ? 1 : 0;
    REQUIRE_FALSE(blockers.surelyStop(from, pointAlong(from, (corners[0] + corners[1]) / 2, 2.0F)));
    REQUIRE_FALSE(blockers.surelyStop(pointAlong(corners[0], corners[1], 2.0F),
                                      pointAlong(corners[0], corners[2], 3.0F)));
  }
  CHECK(stopped > 100);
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

TEST_CASE("a footstep on the floor is heard, and nothing in a wall or a sealed room is") {
  const Scene scene =
      SceneBuilder().rooms({kWestRoom, kEastRoom, kDoorway, {{0, 0, 5}, {4, 3, 9}}}).scene;
  const Compiled compiled(scene);
  SoundListener listener(compiled.level);
  CHECK_FALSE(listener.hear({1, 1, 1}));
  listener.listen({1, 1, 0.5F}, kEndless);
  CHECK(listener.hear({1, 0, 0.5F}).value().distance == 1);
  CHECK(listener.hear({7, -1e-5F, 0.5F}));
  CHECK(listener.hear({1, 1, 0.5F}).value().distance == 0);
  for (const Vec3 source : {Vec3{4.1F, 1, 0.5F}, {1, 1, 7}, {1, -5, 1}, {NAN, 1, 1}})
    CHECK_FALSE(listener.hear(source));

  const Compiled part(scene,
                      {.contents = GENERATE(LevelContents::Visibility, LevelContents::Collision)});
  SoundListener deaf(part.level);
  CHECK_FALSE(pathBetween(deaf, {1, 1, 1}, {2, 1, 1}));
}

}  // namespace
}  // namespace warren::test
