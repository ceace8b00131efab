// Levels that hold only what a game needs.
#include "tests/support/catch.hpp"
#include "tests/support/every_query.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/sight.hpp"

namespace warren::test {
namespace {

Scene furnishedRooms() {
  SceneBuilder builder = twoRooms();
  Random random(1);
  for (int ball = 0; ball < 12; ++ball)
    addBall(builder.object("ball"), random.inside({{0.5, 0.3, 0.5}, {7.7, 2.5, 3.5}}), 0.25, 8);
  builder.scene.markers.push_back({"spawn", Mat4d::translation({2, 2.9, 2})});
  return builder.scene;
}

TEST_CASE("a level with visibility and no draw mesh culls objects") {
  using enum LevelContents;
  const LevelContents contents = GENERATE(Visibility, Visibility | Collision);
  const Compiled whole(furnishedRooms());
  const Compiled part(furnishedRooms(), {.contents = contents});
  const Level& level = part.level;
  CHECK(level.info().contents == contents);
  CHECK(level.info().triangles == whole.level.info().triangles);
  const size_t size = whole.output.level.size();
  CHECK(part.output.level.size() < (contents == Visibility ? size / 10 : size * 4 / 5));
  CHECK(level.findMarker("spawn") == 0);
  CHECK(castRay(level, {2, 1, 2}, {2, -1, 2}).has_value() == hasContents(contents, Collision));
  CHECK(level.drawMesh().indices.empty());
  CHECK(askEveryQuery(level) > 0);

  VisibleSet set(level);
  Random random(2);
  size_t objects = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Vec3 eye(random.inside(trial % 2 == 0 ? kWestRoom : kEastRoom));
    const Frustum view = camera(eye, eye + Vec3(random.direction()));
    set.gather(view);
    REQUIRE(set.ranges().empty());
    objects += set.objects().size();
    for (const uint32_t triangle : seenFrom(whole.level, view, random, 60))
      REQUIRE(std::ranges::count(set.objects(), level.triangle(triangle).object) == 1);
  }
  CHECK(objects < 60 * 4);
}

TEST_CASE("with visibility and collision, a point has a cell just where it has one in all") {
  using enum LevelContents;
  const Compiled whole(furnishedRooms());
  const Compiled both(furnishedRooms(), {.contents = Visibility | Collision});
  Random random(4);
  size_t inBalls = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3 point(random.inside(kWestRoom));
    const bool isInBall = whole.level.locate(point) == kNone;
    REQUIRE((both.level.locate(point) == kNone) == isInBall);
    inBalls += size_t(isInBall);
  }
  CHECK(inBalls > 0);
}

TEST_CASE("a level of collision alone lists nothing that is never drawn") {
  SceneBuilder builder = twoRooms();
  builder.object("fence", SurfaceKind::Clip).block({{1, 0, 1}, {2, 1, 2}});
  builder.object("pool", SurfaceKind::Volume).block({{5, 0, 1}, {6, 1, 2}});
  const Compiled compiled(builder.scene, {.contents = LevelContents::Collision});
  VisibleSet set(compiled.level);
  set.gather(camera({3, 1, 2}, {0, 1, 2}));
  CHECK(std::ranges::equal(set.objects(), std::array{0U}));
}

TEST_CASE("a level of collision alone gives the same hits, and hides nothing") {
  const Compiled whole(furnishedRooms());
  const Compiled part(furnishedRooms(), {.contents = LevelContents::Collision});
  const Level& level = part.level;
  CHECK(part.output.level.size() < whole.output.level.size() * 2 / 3);
  CHECK(level.locate({2, 2.9F, 2}) == kNone);
  CHECK(askEveryQuery(level) > 0);
  VisibleSet set(level);
  set.gather(camera({2, 1, 2}, {0, 1, 2}));
  CHECK(set.objects().size() == level.info().objects);
  CHECK(set.mayInclude({{0.5F, 1, 2}, {1, 1.2F, 2.2F}}));

  Random random(3);
  for (int trial = 0; trial < 300; ++trial) {
    const Vec3 from(random.inside(kWestRoom));
    const Vec3 motion(random.direction() * 6);
    REQUIRE(castRay(level, from, from + motion * 3).value().triangle ==
            castRay(whole.level, from, from + motion * 3).value().triangle);
    REQUIRE(Mover(level, {}).move(from, motion).position ==
            Mover(whole.level, {}).move(from, motion).position);
    std::array<Contact, 8> own;
    std::array<Contact, 8> expected;
    REQUIRE(findContacts(level, Shape::sphere(0.6F), from, own).count ==
            findContacts(whole.level, Shape::sphere(0.6F), from, expected).count);
    REQUIRE(std::ranges::equal(own, expected, {}, &Contact::triangle, &Contact::triangle));
  }
}

}  // namespace
}  // namespace warren::test
