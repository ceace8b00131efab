// The covers and the portal cutter, against areas that are known.
#include "compiler/stages/portals/portal_cutter.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/partition.hpp"

namespace warren::test {
namespace {

/// Whether a cover on the floor's plane lies over a point of it.
bool isCovered(const Scene& scene, Vec3d point) {
  const Partition partition(scene);
  const flat::Basis basis(Planed::fromNormal(partition.frame.directionIn(InLevel(Vec3d{0, 1, 0})),
                                             partition.frame.in(InLevel(Vec3d{}))));
  std::vector<flat::Point> portal;
  for (const Vec3d corner : hugePortal(basis.plane(), partition.bsp.tree.box))
    portal.push_back(basis.project(corner));
  Covers covers(partition.geometry, partition.bsp.faces);
  covers.find(basis, portal);
  const std::array dot = {basis.project(partition.frame.in(InLevel(point)))};
  for (uint32_t cover = 0; cover < covers.size(); ++cover)
    if (covers.edgesAcross(cover, dot)) return true;
  return false;
}

/// A square metre from x = 0 on, at a height, and rising along x.
Scene tile(double height, double slope) {
  return SceneBuilder()
      .face({{0, height, 0}, {0, height, 1}, {1, height + slope, 1}, {1, height + slope, 0}})
      .scene;
}

TEST_CASE("a cover is its face, grown by half the gap") {
  CHECK(isCovered(tile(0, 0), {0.5, 0, 0.5}));
  CHECK(isCovered(tile(0, 0), {1.0009, 0, 0.5}));
  CHECK_FALSE(isCovered(tile(0, 0), {1.0011, 0, 0.5}));
}

TEST_CASE("a face covers a plane where it is near it, unless it is steep") {
  CHECK(isCovered(tile(0.001, 0), {0.5, 0, 0.5}));
  CHECK_FALSE(isCovered(tile(0.0012, 0), {0.5, 0, 0.5}));
  CHECK(isCovered(tile(0, 0.1), {0.011, 0, 0.5}));
  CHECK_FALSE(isCovered(tile(0, 0.1), {0.013, 0, 0.5}));
  CHECK_FALSE(isCovered(tile(0, 1.1), {0, 0, 0.5}));
}

TEST_CASE("a sharp corner of a cover grows no spike") {
  const Scene needle = SceneBuilder().face({{0, 0, 0}, {0, 0, 0.01}, {5, 0, 0}}).scene;
  CHECK(isCovered(needle, {5.0005, 0, 0}));
  CHECK_FALSE(isCovered(needle, {5.003, 0, 0}));
}

struct Areas : BorderVisitor {
  bool wants(Subtree /*front*/, Subtree /*back*/) override { return true; }
  void visit(const Border& /*border*/, flat::Points polygon) override {
    borders += flat::areaOf(polygon);
  }
  void visit(const Border& /*border*/, const BorderPiece& piece) override {
    byBarrier[size_t(piece.barrier)] += piece.area;
  }

  double borders = 0;
  std::array<double, 4> byBarrier{};
};

TEST_CASE("a huge portal is clipped by its ancestors, and shared out among the barriers") {
  SceneBuilder builder;
  builder.face({{0, 0, 0}, {0, 0, 2}, {2, 0, 2}, {2, 0, 0}});
  builder.object("glass", SurfaceKind::SeeThrough)
      .face({{1, 0, 0}, {1, 0, 2}, {3, 0, 2}, {3, 0, 0}});
  builder.object("door", SurfaceKind::Door).face({{3, 0, 0}, {3, 0, 1}, {4, 0, 1}, {4, 0, 0}});
  const Partition partition(builder.scene);
  const Tree& tree = partition.bsp.tree;
  REQUIRE(tree.nodes.size() == 1);

  // They leave 5 m of x, and the box its 22 m of z.
  const Ancestors west{Planed::fromNormal({1, 0, 0}, partition.frame.in(InLevel(Vec3d{0.5, 0, 0}))),
                       nullptr};
  const Ancestors east{
      Planed::fromNormal({-1, 0, 0}, partition.frame.in(InLevel(Vec3d{5.5, 0, 0}))), &west};
  const Ancestors north{Planed::fromNormal({0, 0, 1}, tree.box.min), &east};
  const Ancestors south{Planed::fromNormal({0, 0, -1}, tree.box.max), &north};
  Areas areas;
  PortalCutter(partition.geometry, partition.bsp.faces, tree)
      .cut(flat::Basis(tree.splitterOf(tree.root())), &south, tree.front(tree.root()),
           tree.back(tree.root()), areas);
  CHECK(areas.borders == Approx(110));
  CHECK(areas.byBarrier[size_t(Barrier::Opaque)] == Approx(3).margin(0.01));
  CHECK(areas.byBarrier[size_t(Barrier::Transparent)] == Approx(2).margin(0.01));
  CHECK(areas.byBarrier[size_t(Barrier::Door)] == Approx(1).margin(0.01));
  CHECK(areas.byBarrier[size_t(Barrier::None)] == Approx(104).margin(0.03));
}

TEST_CASE("cutting leaf portals anew gives the polygons that they were made of") {
  Random random(4);
  const Partition partition(transformed(SceneBuilder().rooms(randomRooms(random, 6)).scene,
                                        random.rotation() * Mat4d::scaling({0.4, 0.4, 0.4})));
  for (const LeafPortal& portal : partition.bsp.graph.portals) {
    double area = 0;
    for (const PortalPolygon& polygon : polygonsOf(partition.geometry, partition.bsp, {portal}))
      area += areaOf(polygon.corners);
    REQUIRE(area == Approx(portal.area).epsilon(1e-5));
  }
}

}  // namespace
}  // namespace warren::test
