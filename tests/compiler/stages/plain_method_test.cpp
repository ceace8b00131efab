// The fast stages against the plain method, on scenes that have no cracks.
#include "compiler/plain/plain_method.hpp"

#include <map>

#include "compiler/stages/air/regions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/partition.hpp"

namespace warren::test {
namespace {

constexpr Boundsd kPlainBounds{{-11, -11, -11}, {11, 11, 11}};

/// Rooms with slabs through them at any angle, and a second set of rooms apart, all turned any way.
/// `seed` is set to a point in the first room that no slab comes near.
Scene randomHouse(Random& random, Vec3d& seed) {
  const Mat4d turn = random.rotation();
  SceneBuilder builder;
  for (const double height : {0.0, -5.0}) {
    builder.place(turn * Mat4d::translation({0, height, 0}) * Mat4d::scaling({0.4, 0.4, 0.4}));
    builder.rooms(randomRooms(random, 4));
  }
  for (int slab = 0; slab < 3; ++slab) {
    const Vec3d centre = Vec3d{0.6, 0.6, 0.6} + random.direction() * 1.3;
    const Mat4d tilt = random.rotation();
    builder.place(turn * Mat4d::translation(centre) * tilt)
        .block({{-0.7, -0.1, -0.7}, {0.7, 0.1, 0.7}});
  }
  seed = turn.point({0.6, 0.6, 0.6});
  return builder.scene;
}

std::vector<plain::Polygon> facesOf(const Scene& scene, const Frame& frame = Frame(Mat4d{})) {
  std::vector<plain::Polygon> faces;
  for (const SceneTriangle& triangle : scene.triangles) {
    auto corner = [&](size_t which) {
      return frame.in(InLevel(scene.vertices[triangle.corners[which]]));
    };
    faces.push_back(
        {Planed::fromCorners(corner(0), corner(1), corner(2)), {corner(0), corner(1), corner(2)}});
  }
  return faces;
}

std::unique_ptr<plain::Node> copyOf(const Tree& tree, Subtree part) {
  if (part.isLeaf()) return std::make_unique<plain::Node>(plain::Node{.leaf = part.firstLeaf});
  return std::make_unique<plain::Node>(plain::Node{
      tree.splitterOf(part), copyOf(tree, tree.front(part)), copyOf(tree, tree.back(part))});
}

TEST_CASE("the plain method finds a doorway, and keeps the void out") {
  const auto faces = facesOf(twoRooms().scene);
  const plain::Tree tree = plain::buildTree(faces);
  const auto portals = plain::makePortals(tree, faces, kPlainBounds);
  const std::vector<bool> air = plain::flood(tree, portals, {2, 1, 2});
  CHECK(air[tree.leafAt({7, 1, 2})]);
  CHECK_FALSE(air[tree.leafAt({4.1, 1, 0.5})]);
  CHECK_FALSE(air[tree.leafAt(kPlainBounds.min)]);

  double doorway = 0;
  for (const auto& [polygon, front, back] : portals)
    if (air[front] && classifyFace(polygon.corners, Planed{{1, 0, 0}, -4}, 1e-9) == Side::On)
      doorway += length(areaVector(polygon.corners));
  CHECK(doorway == Approx(2));
}

TEST_CASE("the stages find the air and the connections that the plain method does") {
  const uint32_t number = GENERATE(range(0U, 12U));
  CAPTURE(number);
  Random random(number);
  Vec3d seed;
  const Scene scene = randomHouse(random, seed);
  const auto faces = facesOf(scene);
  const plain::Tree tree = plain::buildTree(faces);
  const auto portals = plain::makePortals(tree, faces, kPlainBounds);
  const std::vector<bool> air = plain::flood(tree, portals, seed);

  const Compiled compiled(
      scene, {.seeds = {seed}, .visibility = VisibilityMode::None, .autoDetail = false});
  const Level& level = compiled.level;
  CHECK(level.info().sealed == !air[tree.leafAt(kPlainBounds.min)]);
  const Partition partition(scene);
  const LeafRegions regions(partition.bsp.graph, [](const LeafPortal&) { return true; });
  auto regionAt = [&](Vec3d point) { return regions.indexOf(partition.leafAt(point)); };

  // Points beside the faces, which is where the answers change.
  auto besideAFace = [&] {
    for (;;) {
      const auto& corners = faces[random.below(faces.size())].corners;
      const Vec3d point = (corners[0] + corners[1] + corners[2]) / 3 + random.direction() * 0.15;
      if (!closestPoint(level, Vec3(point), 0.02F)) return point;
    }
  };
  int inAir = 0;
  for (int round = 0; round < 10; ++round) {
    const Vec3d from = besideAFace();
    const std::vector<bool> reached = plain::flood(tree, portals, from);
    for (int trial = 0; trial < 100; ++trial) {
      const Vec3d to = besideAFace();
      REQUIRE((regionAt(from) == regionAt(to)) == reached[tree.leafAt(to)]);
      REQUIRE(level.areConnected(level.locate(Vec3(seed)), level.locate(Vec3(to))) ==
              air[tree.leafAt(to)]);
      inAir += air[tree.leafAt(to)];
    }
  }
  CHECK(inAir > 20);
}

TEST_CASE("on the same tree, the stages leave open the area that the plain method does") {
  const uint32_t number = GENERATE(range(0U, 12U));
  CAPTURE(number);
  Random random(number);
  Vec3d seed;
  const Scene scene = randomHouse(random, seed);
  const Partition partition(scene);
  const plain::Tree tree{copyOf(partition.bsp.tree, partition.bsp.tree.root()),
                         partition.bsp.graph.outside()};

  struct Opening {
    double plainArea = 0, perimeter = 0, fastArea = 0;
  };
  std::map<std::pair<uint32_t, uint32_t>, Opening> openings;
  const auto faces = facesOf(scene, partition.frame);
  for (const auto& [polygon, front, back] :
       plain::makePortals(tree, faces, partition.bsp.tree.box)) {
    Opening& opening = openings[{front, back}];
    const std::vector<Vec3d>& corners = polygon.corners;
    opening.plainArea += length(areaVector(corners));
    for (size_t i = 0; i < corners.size(); ++i)
      opening.perimeter += distance(corners[i], corners[(i + 1) % corners.size()]);
  }
  for (const LeafPortal& portal : partition.bsp.graph.portals)
    if (portal.node < partition.bsp.tree.nodes.size())
      openings[{portal.front, portal.back}].fastArea += portal.area;

  REQUIRE(openings.size() > 100);
  // The stages grow each face and drop slivers, which takes about a gap off a portal's edge, and
  // more where a face leaves it at a shallow angle. The plain method drops only hairs.
  constexpr double kHair = 1e-4;
  const double gap = partition.geometry.tolerances.gap;
  Opening total;
  for (const auto& [leaves, opening] : openings) {
    REQUIRE(opening.fastArea < opening.plainArea * (1 + 1e-6) + kHair);
    REQUIRE(opening.fastArea >= opening.plainArea - 5 * gap * opening.perimeter);
    total.plainArea += opening.plainArea;
    total.fastArea += opening.fastArea;
  }
  CHECK(total.fastArea == Approx(total.plainArea).epsilon(1e-3));
}

}  // namespace
}  // namespace warren::test
