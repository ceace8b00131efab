// The view all round from a box of eyes, against rays by brute force.
#include "tests/runtime/visibility/house.hpp"
#include "tests/support/catch.hpp"

namespace warren::test {

TEST_CASE("a view all round has all that any of its eyes sees") {
  House house(GENERATE(range(0U, 6U)));
  const Level& level = house.level;
  VisibleSet visible(level);
  int checked = 0;
  for (int view = 0; view < 30; ++view) {
    const Vec3 centre = house.inARoom();
    const Vec3 half(house.random.inside({{}, {0.6, 0.6, 0.6}}) * double(view % 3) / 2.0);
    const Bounds eyes{centre - half, centre + half};
    const Doors doors = view % 2 == 0 ? Doors{kShut} : Doors{};
    visible.gatherAround(eyes, doors);
    std::vector<bool> isListed(level.info().triangles);
    for (const DrawRange& range : visible.ranges())
      for (const uint32_t triangle : level.drawMesh().triangles.subspan(range.first, range.count))
        isListed[triangle] = true;

    for (int ray = 0; ray < 100; ++ray) {
      const Vec3d eye = house.random.inside(Boundsd(eyes));
      if (level.locate(Vec3(eye)) == kNone) continue;
      const Vec3d end = pointAlong(eye, house.onATriangle(), 1.01);
      for (const auto [t, triangle, front] : house.along(eye, end, doors)) {
        if (!front) continue;
        const Vec3 before(pointAlong(eye, end, t * house.random.between(0.1, 0.99)));
        REQUIRE(isListed[triangle]);
        REQUIRE((level.locate(before) == kNone || visible.mayInclude({before, before})));
        ++checked;
      }
    }
  }
  CHECK(checked > 500);
}

TEST_CASE("a view all round leaves out what a wall or a shut door hides") {
  SceneBuilder builder = twoRooms();
  builder.object("gate", SurfaceKind::Door).face(doorwayPane());
  builder.object("vase", SurfaceKind::Decoration).block({{7, 0, 1.9}, {7.2, 1, 2.1}});
  const Compiled compiled(builder.scene);
  const Level& level = compiled.level;
  const Bounds eyes{{0.8F, 1, 1.8F}, {1.2F, 1.4F, 2.2F}};
  const Bounds inLine{{7, 0, 1.8F}, {7.4F, 1.8F, 2.2F}};
  const Bounds behindTheWall{{4.4F, 0, 0.1F}, {4.8F, 1.8F, 0.5F}};
  VisibleSet visible(level);
  auto listsVase = [&] {
    return std::ranges::count(visible.objects(), level.findObject("vase")) > 0;
  };

  visible.gatherAround(eyes);
  CHECK((visible.mayInclude(inLine) && listsVase()));
  CHECK_FALSE(visible.mayInclude(behindTheWall));
  visible.gatherAround({eyes.min, {3.9F, 1.4F, 3.9F}});
  CHECK(visible.mayInclude(behindTheWall));

  visible.gatherAround(eyes, Doors{kShut});
  CHECK_FALSE((visible.mayInclude(inLine) || listsVase()));
  visible.gather(visible.viewerCell());
  CHECK(visible.mayInclude(inLine));

  for (const Bounds& nowhere : {Bounds{}, eyes.grown(1e6F), Bounds{{NAN, 0, 0}, {1, 1, 1}}}) {
    visible.gatherAround(nowhere, Doors{kShut});
    CHECK((visible.mayInclude(behindTheWall) && listsVase()));
  }
}

}  // namespace warren::test
