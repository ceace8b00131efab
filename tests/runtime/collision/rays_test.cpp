#include "tests/runtime/collision/clearance.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

using Crossing = std::pair<uint32_t, TriangleCrossing<double>>;

std::vector<Crossing> crossEveryTriangle(const Level& level, Vec3 from, Vec3 to, Sides sides) {
  std::vector<Crossing> crossings;
  for (uint32_t index = 0; index < level.info().triangles; ++index) {
    const auto [a, b, c] = level.triangle(index).corners;
    if (const auto crossing =
            crossTriangle<double>({Vec3d(a), Vec3d(b), Vec3d(c)}, Vec3d(from), Vec3d(to), sides))
      crossings.emplace_back(index, *crossing);
  }
  std::ranges::sort(crossings, {}, [](const Crossing& each) { return each.second.t; });
  return crossings;
}

TEST_CASE("rays hit what testing every triangle does") {
  Random random(1);
  const Compiled compiled(triangleSoup(random, 500), {.visibility = VisibilityMode::None});
  const Level& level = compiled.level;
  const Sides sides = GENERATE(Sides::Both, Sides::FrontOnly);
  size_t total = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Vec3 from(random.inside(kSoupBounds));
    const Vec3 to(random.inside(kSoupBounds));
    const std::vector<Crossing> expected = crossEveryTriangle(level, from, to, sides);
    total += expected.size();
    REQUIRE(isBlocked(level, from, to, {}, sides) == !expected.empty());
    REQUIRE(castRay(level, from, to, {}, sides).value_or(RayHit{}).triangle ==
            (expected.empty() ? kNone : expected[0].first));

    std::array<RayHit, 3> hits;
    const Written written = castRayAll(level, from, to, hits, {}, sides);
    REQUIRE(written.count == std::min(expected.size(), hits.size()));
    REQUIRE(written.truncated == (expected.size() > hits.size()));
    for (size_t index = 0; index < written.count; ++index) {
      const RayHit& hit = hits[index];
      const auto& [triangle, crossing] = expected[index];
      const auto [a, b, c] = level.triangle(triangle).corners;
      REQUIRE(hit.triangle == triangle);
      REQUIRE(hit.front == crossing.front);
      REQUIRE(hit.t == Approx(crossing.t).margin(1e-4));
      REQUIRE(distance(hit.point, a + (b - a) * hit.u + (c - a) * hit.v) < 1e-4);
      REQUIRE(dot(hit.normal, normalise(cross(b - a, c - a))) == Approx(hit.front ? 1 : -1));
    }
  }
  CHECK(total > 100);
}

TEST_CASE("no ray slips through an edge or a corner of a turned room") {
  const Mat4d placement = randomPlacement(GENERATE(0U, 1U, 2U, 3U));
  const Boundsd room{{-2, -2, -2}, {2, 2, 2}};
  const Compiled compiled(SceneBuilder().place(placement).rooms({room}).scene);
  Random random(2);
  int slips = 0;
  for (uint32_t index = 0; index < 12; ++index) {
    const auto [a, b, c] = compiled.level.triangle(index).corners;
    for (const Vec3 target : {a, b, c, (a + b) / 2, (b + c) / 2, (c + a) / 2})
      for (int nudge = 0; nudge < 270; ++nudge) {
        Vec3 aim = target;
        for (int axis = 0, digits = nudge; axis < 3; ++axis, digits /= 3)
          aim[axis] = std::nextafter(aim[axis], aim[axis] + float(digits % 3 - 1));
        const Vec3 from(placement.point(random.inside(room.grown(-0.1))));
        const Vec3 to = pointAlong(from, aim, 2);
        slips += castRay(compiled.level, from, to) && isBlocked(compiled.level, from, to) ? 0 : 1;
      }
  }
  CHECK(slips == 0);
}

TEST_CASE("a turned triangle of no area gives no hit far from it") {
  Random random(3);
  SceneBuilder builder;
  for (int index = 0; index < 50; ++index)
    builder.place(random.rotation()).face({{1, 0, 0}, {1.5, 0, 0}, {3, 0, 0}});
  const Compiled compiled(builder.place({}).rooms({kSoupBounds}).scene);
  for (int trial = 0; trial < 2000; ++trial) {
    // Along a needle's line, but starting past its end.
    const Vec3 tip = compiled.level.triangle(random.below(50)).corners[2];
    REQUIRE(
        castRay(compiled.level, tip * 1.1F, tip * float(random.between(3, 9))).value().triangle >=
        50);
  }
}

TEST_CASE("layers and doors choose what any query meets") {
  SceneBuilder builder = twoRooms();
  builder.object("gate", SurfaceKind::Door).face(doorwayPane());
  builder.object("net").face({{6, 0, 0}, {6, 3, 0}, {6, 3, 4}, {6, 0, 4}});
  builder.scene.surfaces.back().layers = 1U << 3;
  builder.object("ivy", SurfaceKind::Decoration).face({{3, 0, 0}, {3, 3, 0}, {3, 3, 4}, {3, 0, 4}});
  const Compiled compiled(builder.scene);
  const Level& level = compiled.level;

  static constexpr std::array<uint8_t, 1> kClosed = {1};
  const auto [filter, x] =
      GENERATE(std::pair(Filter{}, 6.0F), std::pair(Filter{.doors = {kClosed}}, 4.1F),
               std::pair(Filter{.layers = kDefaultLayer}, 8.2F));
  const Vec3 from{2, 1, 2};
  const Vec3 to{12, 1, 2};
  CHECK(castRay(level, from, to, filter).value().point.x == Approx(x));
  CHECK(sweep(level, Shape::sphere(0.2F), from, to, filter).value().point.x == Approx(x));
  for (const float place : {3.0F, 4.1F, 6.0F, 8.2F}) {
    if (place > x) break;
    CHECK(overlaps(level, Shape::sphere(0.2F), {place, 1, 2}, filter) == (place == x));
    CHECK(closestPoint(level, {place, 1, 2}, 0.2F, filter).has_value() == (place == x));
  }
}

TEST_CASE("a placed level answers as one that was compiled there") {
  Random random(4);
  const Scene soup = triangleSoup(random, 200);
  const Mat4d placement = randomPlacement(5);
  const Compiled atHome(soup, {.visibility = VisibilityMode::None});
  const Compiled moved(transformed(soup, placement), {.visibility = VisibilityMode::None});
  Mat4 rigid;
  std::ranges::transform(placement.elements, rigid.elements.begin(),
                         [](double e) { return float(e); });
  const Collider placed(atHome.level, rigid);

  int hits = 0;
  auto compare = [&](const auto& got, const auto& expected) {
    REQUIRE(got.has_value() == expected.has_value());
    if (!got) return;
    ++hits;
    REQUIRE(got->triangle == expected->triangle);
    REQUIRE(distance(got->point, expected->point) < 0.01);
    REQUIRE(distance(got->normal, expected->normal) < 0.01);
  };
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 from(placement.point(random.inside(kSoupBounds)));
    const Vec3 to(placement.point(random.inside(kSoupBounds)));
    const Shape shape = randomShape(random);
    compare(castRay(placed, from, to), castRay(moved.level, from, to));
    compare(sweep(placed, shape, from, to), sweep(moved.level, shape, from, to));
    compare(closestPoint(placed, from, 1), closestPoint(moved.level, from, 1));
  }
  CHECK(hits > 150);
}

TEST_CASE("a query hits from as far as its coordinates may reach") {
  const Compiled compiled(twoRooms().scene);
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3d way = trial == 0 ? Vec3d{-0.6, -0.6, -0.6} : random.direction();
    const Vec3 from{2, 1.5F, 2};
    const Vec3 to(way * (1e9 / (trial == 0 ? 1 : std::abs(way[longestAxis(way)]))));
    const Vec3 near = from + normalise(to - from) * 20;
    REQUIRE(distance(castRay(compiled.level, from, to).value().point,
                     castRay(compiled.level, from, near).value().point) < 1e-3);
    REQUIRE(distance(sweep(compiled.level, Shape::sphere(0.2F), from, to).value().point,
                     sweep(compiled.level, Shape::sphere(0.2F), from, near).value().point) < 1e-3);
  }
}

TEST_CASE("a collider's own doors stand in for the filter's") {
  const Compiled compiled(twoRooms().object("gate", SurfaceKind::Door).face(doorwayPane()).scene);
  static constexpr std::array<uint8_t, 1> kClosed = {1};
  const bool isShut = GENERATE(false, true);
  const Filter contrary{.doors = isShut ? Doors{} : Doors{kClosed}};
  std::array<Collider, 2> colliders = {compiled.level,
                                       {compiled.level, Mat4::translation({0, 0, 10})}};
  colliders[0].doors = isShut ? Doors{kClosed} : Doors{};
  const Vec3 from{2, 0.902F, 2};
  const Vec3 to{7, 0.902F, 2};
  std::array<RayHit, 2> hits;
  CHECK(castRay(colliders[0], from, to, contrary).has_value() == isShut);
  CHECK(isBlocked(colliders[0], from, to, contrary) == isShut);
  CHECK((castRayAll(colliders[0], from, to, hits, contrary).count > 0) == isShut);
  CHECK(overlaps(colliders[0], Shape::sphere(0.2F), {4.1F, 1, 2}, contrary) == isShut);
  const Mover mover(colliders, {}, contrary);
  CHECK((mover.move(from, to - from).position.x < 4) == isShut);
  CHECK((mover.move(from + Vec3{0, 0, 10}, to - from).position.x < 4) != isShut);
}

TEST_CASE("a query that makes no sense finds nothing") {
  const Compiled compiled(twoRooms().scene);
  const Level& level = compiled.level;
  const Vec3 inWall{0, 1, 1};
  const float bad = GENERATE(NAN, INFINITY, -1e30F);
  const Vec3 nowhere{1, bad, 1};
  CHECK_FALSE(castRay(level, inWall, inWall));
  for (const auto& [from, to] : {std::pair(inWall, nowhere), std::pair(nowhere, inWall)}) {
    CHECK_FALSE(castRay(level, from, to));
    CHECK_FALSE(isBlocked(level, from, to));
    CHECK_FALSE(sweep(level, Shape::sphere(1), from, to));
  }
  for (const Shape& shape : {Shape::sphere(bad), Shape::sphere(-1), Shape::box({1, -1, 1}),
                             Shape::box(nowhere), Shape::capsule(1, nowhere)}) {
    CHECK_FALSE(sweep(level, shape, inWall, {2, 1, 1}));
    CHECK_FALSE(overlaps(level, shape, inWall));
  }
  CHECK_FALSE(closestPoint(level, nowhere, 1));
  CHECK(Mover(level, {}).move({2, 1, 2}, nowhere).position == Vec3{2, 1, 2});
  CHECK(sweep(level, Shape::sphere(1), inWall, inWall).value().startedInside);
}

}  // namespace
}  // namespace warren::test
