// The game's own capsules, spheres and boxes as obstacles.
#include "tests/runtime/character/yard.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {
namespace {

constexpr Shape kPerson = Shape::capsule(0.3F, {0, 0.6F, 0});

Scene bareHall() { return SceneBuilder().rooms({{{-4, 0, -4}, {4, 6, 4}}}).scene; }

/// The distance from the default character to a body, by points along the character's axis.
double distanceToBody(Vec3 position, const Body& body) {
  const Vec3d half(body.shape.half);
  double least = Boundsd::kFar;
  for (int step = -60; step <= 60; ++step) {
    const Vec3d point = Vec3d(position) + Vec3d{0, step * 0.01, 0} - Vec3d(body.position);
    Vec3d nearest;
    if (body.shape.kind == Shape::Kind::Capsule)
      nearest = half * std::clamp(dot(point, half) / dot(half, half), -1.0, 1.0);
    if (body.shape.kind == Shape::Kind::Box)
      for (int axis = 0; axis < 3; ++axis)
        nearest[axis] = std::clamp(point[axis], -half[axis], half[axis]);
    least = std::min(least, distance(point, nearest) - body.shape.radius);
  }
  return least - 0.3;
}

}  // namespace

TEST_CASE("a character stops at a body, and the move names it", "[mover]") {
  const Yard yard(bareHall());
  const Shape shape = GENERATE(Shape(kPerson), Shape::sphere(0.3F), Shape::box({0.3F, 0.9F, 1}));
  const std::array<Body, 2> bodies = {Body{kPerson, {-2, kStanding, 0}},
                                      Body{shape, {0, kStanding, 0}}};
  const Move move = yard.mover.among(bodies, 0).move(bodies[0].position, {50, -0.01F, 0});
  CHECK(distance(move.position, {-0.602F, kStanding, 0}) < 1e-3);
  REQUIRE((move.hitWall && move.touched && move.ground));
  CHECK((move.touched->body == 1 && move.touched->triangle == kNone && move.ground->body == kNone));
  CHECK(move.touched->point.x == Approx(-0.3));
  CHECK(yard.mover.move(bodies[0].position, {4, -0.01F, 0}).position.x == Approx(2));
}

TEST_CASE("a character steps onto a low box, and stands on it", "[mover]") {
  const Yard yard(bareHall());
  const std::array crate = {Body{Shape::box({1, 0.15F, 1}), {0, 0.15F, 0}}};
  GameLoop loop = yard.play({-2, kStanding, 0}, {2, 0, 0}, GENERATE(from_range(kTickRates)));
  loop.run(yard.mover.among(crate), 1);
  CHECK(loop.move.position.y == Approx(kStanding + 0.3).margin(1e-3));
  CHECK(loop.move.ground.value().body == 0);
}

TEST_CASE("a character leaves a body that it is deep in, and passes one that makes no sense",
          "[mover]") {
  const Yard yard(bareHall());
  const Vec3 start{0, kStanding, 0};
  const Body around{GENERATE(Shape(kPerson), Shape::sphere(0.5F), Shape::box({0.5F, 2, 0.6F})),
                    start};
  const Move freed = yard.mover.among({&around, 1}).move(start, {0, -0.01F, 0});
  CHECK((!freed.trapped && freed.ground));
  CHECK(distanceToBody(freed.position, around) >= 0);
  CHECK(freed.position.y == Approx(kStanding));

  const std::array nonsense = {Body{Shape::sphere(-1), start}, Body{Shape::sphere(INFINITY), start},
                               Body{Shape::box({1, -1, 1}), start}, Body{kPerson, {NAN, 1, 0}}};
  CHECK(yard.mover.among(nonsense).move(start, {1, -0.01F, 0}).position.x == Approx(1));
}

TEST_CASE("characters that run about among bodies never overlap them or each other", "[mover]") {
  Random random(GENERATE(range(0U, 3U)));
  const Yard yard(bareHall());
  constexpr uint32_t kPeople = 6;
  std::vector<Body> bodies;
  std::vector<Player> players;
  std::vector<Move> moves;
  for (uint32_t person = 0; person < kPeople; ++person) {
    bodies.push_back({kPerson, {float(person) - 3, kStanding, 3.5F}});
    players.emplace_back(random);
    moves.push_back({bodies.back().position, {}});
  }
  for (int round = 0; round < 4; ++round) {
    const Vec3 half(random.inside({{0.1, 0.1, 0.1}, {0.7, 0.7, 0.7}}));
    for (const Shape& shape : {Shape::box(half), Shape::sphere(half.x),
                               Shape::capsule(half.y / 2, Vec3(random.direction() * 0.6))})
      bodies.push_back({shape, Vec3(random.inside({{-4, 0, -4}, {4, 1.5, 1.5}}))});
  }

  int touches = 0;
  for (uint32_t turn = 0; turn < 300 * kPeople; ++turn) {
    const uint32_t self = turn % kPeople;
    Move& move = moves[self];
    move = yard.mover.among(bodies, self).move(move.position, players[self].next(move));
    bodies[self].position = move.position;
    double least = Boundsd::kFar;
    for (uint32_t other = 0; other < bodies.size(); ++other)
      if (other != self) least = std::min(least, distanceToBody(move.position, bodies[other]));
    REQUIRE((!move.trapped && least > -1e-3));
    REQUIRE_FALSE(isInWall(yard.compiled.level, {}, move.position));
    if (move.touched && move.touched->body != kNone) ++touches;
  }
  CHECK(touches > 100);
}

}  // namespace warren::test
