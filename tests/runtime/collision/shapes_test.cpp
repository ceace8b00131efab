#include "tests/runtime/collision/clearance.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

/// The contact tolerance, and the error of the search.
constexpr double kSlack = 2e-4;

/// Leaves out only triangles that are plainly out of reach, to save time.
std::vector<Triangle> trianglesNear(const Level& level, const Shape& shape, Vec3 from, Vec3 to) {
  Bounds path;
  path.add(from);
  path.add(to);
  std::vector<Triangle> near;
  for (uint32_t index = 0; index < level.info().triangles; ++index) {
    Bounds bounds;
    for (Vec3 corner : level.triangle(index).corners) bounds.add(corner);
    if (bounds.overlaps(path.grown(shape.radius + length(shape.half))))
      near.push_back(level.triangle(index));
  }
  return near;
}

double leastClearance(const Level& level, const Shape& shape, Vec3 centre) {
  double least = 1;
  for (const Triangle& triangle : trianglesNear(level, shape, centre, centre))
    least = std::min(least, clearance(shape, Vec3d(centre), triangle));
  return least;
}

const std::array kShapes = {Shape::sphere(0.3F), Shape::capsule(0.2F, {0, 0.1F, 0}),
                            Shape::capsule(0.3F, {0.4F, 0, 0.1F}), Shape::box({0.3F, 0.3F, 0.3F})};

TEST_CASE("a sweep is clear up to its hit, and touches there") {
  Random random(1);
  const Compiled compiled(triangleSoup(random, 120), {.visibility = VisibilityMode::None});
  const Level& level = compiled.level;
  int hits = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Shape shape = randomShape(random);
    const Vec3 from(random.inside(kSoupBounds));
    const Vec3 to = from + Vec3(random.direction() * 3);
    const auto hit = sweep(level, shape, from, to);
    CAPTURE(trial, shape.kind);
    if (hit && hit->startedInside) {
      const Triangle triangle = level.triangle(hit->triangle);
      REQUIRE(clearance(shape, Vec3d(from), triangle) < 0);
      REQUIRE(clearance(shape, Vec3d(from + hit->normal * hit->depth), triangle) ==
              Approx(0).margin(kSlack));
      continue;
    }
    const Vec3 end = pointAlong(from, to, hit ? hit->t : 1);
    for (const Triangle& triangle : trianglesNear(level, shape, from, end))
      REQUIRE(minimum(1, [&](double t) {
                return clearance(shape, pointAlong(Vec3d(from), Vec3d(end), t), triangle);
              }) > -kSlack);
    if (!hit) continue;
    ++hits;
    const Triangle triangle = level.triangle(hit->triangle);
    REQUIRE(clearance(shape, Vec3d(end), triangle) == Approx(0).margin(kSlack));
    REQUIRE(signedDistance(shape, Vec3d(hit->point - end)) == Approx(0).margin(kSlack));
    REQUIRE(clearance(Shape::sphere(0), Vec3d(hit->point), triangle) < kSlack);
    REQUIRE(clearance(shape, Vec3d(end + hit->normal * 0.01F), triangle) ==
            Approx(0.01).margin(kSlack));
  }
  CHECK(hits > 50);
}

TEST_CASE("overlaps, contacts and the closest point agree with a search of every triangle") {
  Random random(2);
  const Compiled compiled(triangleSoup(random, 200), {.visibility = VisibilityMode::None});
  const Level& level = compiled.level;
  int overlapping = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Shape shape = randomShape(random);
    const Vec3 centre(random.inside(kSoupBounds));
    const double least = leastClearance(level, shape, centre);
    std::array<Contact, 16> contacts;
    const Written written = findContacts(level, shape, centre, contacts);
    REQUIRE(overlaps(level, shape, centre) == (least < 0));
    REQUIRE((written.count > 0) == (least < 0));
    REQUIRE(std::ranges::is_sorted(std::span(contacts).first(written.count), std::greater(),
                                   &Contact::depth));
    overlapping += least < 0 ? 1 : 0;

    const NearestPoint nearest = closestPoint(level, centre, INFINITY).value();
    REQUIRE(nearest.distance == Approx(distance(nearest.point, centre)).margin(kSlack));
    REQUIRE(leastClearance(level, Shape::sphere(nearest.distance), centre) ==
            Approx(0).margin(kSlack));
  }
  CHECK(overlapping > 50);
}

TEST_CASE("a corner gives a contact for each wall, and says when they do not fit") {
  const Compiled compiled(twoRooms().scene);
  const Vec3 centre{0.2F, 0.3F, 0.4F};
  std::array<Contact, 4> contacts;
  Written written = findContacts(compiled.level, Shape::sphere(0.5F), centre, contacts);
  REQUIRE(written.count == 3);
  CHECK_FALSE(written.truncated);
  for (int axis = 0; axis < 3; ++axis) {
    CHECK(contacts[axis].normal[axis] == 1);
    CHECK(contacts[axis].depth == Approx(0.5 - centre[axis]));
  }
  written = findContacts(compiled.level, Shape::sphere(0.5F), centre, std::span(contacts).first(1));
  CHECK(written.truncated);
  CHECK(contacts[0].normal.x == 1);
}

TEST_CASE("nothing tunnels at any speed") {
  const Compiled compiled(SceneBuilder().face({{0, -1, -1}, {0, 1, -1}, {0, 0, 2}}).scene);
  for (const Shape& shape : kShapes)
    for (const float reach : {2.0F, 1e3F, 1e6F, 1e9F})
      CHECK(sweep(compiled.level, shape, {-1, 0, 0}, {reach, 0, 0}).value().t * (reach + 1) ==
            Approx(1 - shape.radius - shape.half.x).margin(kSlack));
}

TEST_CASE("a sphere that grazes a ledge is stopped by it, and then by the wall") {
  SceneBuilder builder;
  builder.face({{-4, 0, -4}, {-4, 0, 4}, {0, 0, 4}, {0, 0, -4}});
  builder.face({{1, -4, -4}, {1, -4, 4}, {1, 4, 4}, {1, 4, -4}});
  if (GENERATE(false, true)) std::ranges::reverse(builder.scene.triangles);
  const Compiled compiled(builder.scene);
  const Vec3 from{-0.78131F, 0.3092F, 0};
  const Vec3 motion{4, -0.3F, 0};
  const SweepHit graze = sweep(compiled.level, Shape::sphere(0.25F), from, from + motion).value();
  CHECK(distance(graze.point, Vec3{}) < 1e-3);
  const Mover mover(compiled.level, {.radius = 0.25F, .halfSegment = 0});
  CHECK(mover.slide(from, motion).position.x == Approx(0.745).margin(0.005));
}

Scene floorOfEightTriangles() {
  SceneBuilder builder;
  for (const double x : {-2, 0})
    for (const double z : {-2, 0})
      builder.face({{x, 0, z}, {x, 0, z + 2}, {x + 2, 0, z + 2}, {x + 2, 0, z}});
  return builder.scene;
}

/// They meet at a T-junction, and their buried sides reach up to the floor.
Scene floorOfThreeBlocks() {
  SceneBuilder builder;
  builder.object("large").block({{-2, -1, -2}, {0, 0, 2}});
  builder.object("left").block({{0, -1, -2}, {2, 0, 0}});
  return builder.object("right").block({{0, -1, 0}, {2, 0, 2}}).scene;
}

TEST_CASE("inner edges and flush pieces act as one slab") {
  const Compiled compiled(GENERATE(false, true) ? floorOfThreeBlocks() : floorOfEightTriangles());
  const Level& level = compiled.level;
  const Vec3 up{0, 1, 0};
  for (const Shape& shape : kShapes)
    for (const Vec3 over : {Vec3{}, Vec3{0.1F, 0, 0.5F}, Vec3{-0.5F, 0, 0.01F}})
      for (int turn = 0; turn < 16; ++turn) {
        const Vec3 heading = Mat4::rotation(up, float(turn) * 0.39269908F).column(0);
        const Vec3 resting = over + up * (shape.radius + shape.half.y);
        CAPTURE(shape.kind, turn, over.x);
        REQUIRE_FALSE(sweep(level, shape, resting - heading, resting + heading));
        REQUIRE_FALSE(sweep(level, shape, resting, resting + up));
        const Vec3 dive = heading - up * 0.05F;
        REQUIRE(sweep(level, shape, resting - dive, resting + dive).value().normal == up);

        std::array<Contact, 8> contacts;
        REQUIRE(findContacts(level, shape, resting - up * 0.05F, contacts).count == 1);
        REQUIRE(distance(contacts[0].normal, up) < 1e-6);

        const Mover mover(level, {});
        const Vec3 start = mover.move(over - heading + up, -up).position;
        const Move move = mover.move(start, heading * 2 - up * 0.1F);
        REQUIRE(distance(move.position, start + heading * 2) < 1e-5);
        REQUIRE(move.ground.value().normal == up);
      }
}

TEST_CASE("the triangles in a shape are those that it overlaps, each once") {
  Random random(11);
  const Compiled compiled(triangleSoup(random, 150), {.visibility = VisibilityMode::None});
  const Level& level = compiled.level;
  size_t total = 0;
  for (int round = 0; round < 12; ++round) {
    const Shape shape = round % 2 == 0 ? Shape::box({2, 1, 1.5F}) : Shape::sphere(2);
    const Vec3 centre(random.inside(kSoupBounds));
    std::vector<uint32_t> found(150);
    found.resize(findTriangles(level, shape, centre, found).count);
    CHECK(std::ranges::adjacent_find(found, std::greater_equal()) == found.end());
    for (uint32_t index = 0; index < level.info().triangles; ++index)
      if (const double gap = clearance(shape, Vec3d(centre), level.triangle(index));
          std::abs(gap) > 1e-3)
        CHECK(std::ranges::binary_search(found, index) == (gap < 0));
    total += found.size();
    CHECK_FALSE(findTriangles(level, shape, centre, found).truncated);
    if (!found.empty())
      CHECK(findTriangles(level, shape, centre, std::span(found).subspan(1)).truncated);
  }
  CHECK(total > 50);
}

}  // namespace
}  // namespace warren::test
