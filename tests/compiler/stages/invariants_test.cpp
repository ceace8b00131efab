// Each stage's invariants hold for its real result, and fail once that is damaged.
#include "compiler/stages/invariants.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/layouts.hpp"
#include "tests/support/partition.hpp"

namespace warren::test {
namespace {

TEST_CASE("the invariants catch damage to the result of any stage") {
  SceneBuilder builder;
  builder.scene = everyFeature();
  builder.scene.textureCoordinates.clear();
  builder.object("statue", SurfaceKind::Detail).block({{3, 0, 3}, {3.5, 2, 3.5}});
  const Scene& scene = builder.scene;

  Partition early(scene);
  const Geometry& geometry = early.geometry;
  const Tolerances& tolerances = geometry.tolerances;
  Mesh& mesh = early.mesh;
  Structure& structure = early.structure;
  Bsp& bsp = early.bsp;
  Report report;
  ProbeSet probeSet = probeLevel(geometry, structure, {}, early.box);
  Air air = findAir(geometry, bsp, probeSet);
  Props props = findProps(geometry, structure, bsp.tree, air);
  Cells cells = makeCells(geometry, structure, bsp, air, probeSet.nookSize, {});
  Clusters clusters =
      makeClusters(geometry, structure, props, cells, LevelContents::All, early.progress);
  Pvs pvs = computePvs(cells.graph, clusters, tolerances, {}, early.progress);
  Volumes volumes = makeVolumes(scene, mesh, tolerances.gap, report);
  std::vector<std::byte> file = Compiled(scene).output.level;

  auto allHold = [&] {
    return isValid(mesh) && isValid(early.bvh, mesh) && isValid(structure, mesh) &&
           isValid(bsp.faces, geometry, structure) && isValid(bsp.tree, bsp.faces) &&
           isValid(bsp.graph, bsp.tree, tolerances) && isValid(probeSet, early.box) &&
           isValid(air, bsp.graph, tolerances) && isValid(props, mesh, structure) &&
           isValid(cells.graph, tolerances) && isValid(clusters, mesh) &&
           isValid(pvs, cells.graph) && isValid(volumes) && isValid(file);
  };
  REQUIRE(allHold());
  SECTION("a vertex is not welded") { mesh.vertices.push_back(mesh.vertices[0]); }
  SECTION("a packet is lost") { early.bvh.nodes[0].children[0] = format::Packet{}.asChild(); }
  SECTION("a mark is not obeyed") { structure.pieces.list[0].mark = Piece::Mark::Detail; }
  SECTION("a probe sees more than all round") { probeSet.probes.at(0).fronts = 2; }
  SECTION("a face leaves its plane") { bsp.faces.corners[0] += Vec3d{1, 1, 1}; }
  SECTION("subtrees do not nest") { bsp.tree.nodes.back().nodesInFront = 1; }
  SECTION("a leaf is lost") { bsp.graph.leaves[early.leafAt({2, 1, 2})].volume = 0; }
  SECTION("a portal strays") { bsp.graph.portals[0].middle += Vec3{1, 1, 1}; }
  SECTION("air meets solid") { air.fills[early.leafAt({2, 1, 2})] = Fill::Solid; }
  SECTION("a wall is taken for a prop") { props.triangleBits.at(0) |= 1; }
  SECTION("a portal is turned over") { std::ranges::reverse(cells.graph.portals.at(0).corners); }
  SECTION("a triangle is drawn twice") { clusters.drawOrder[0] = clusters.drawOrder[1]; }
  SECTION("a cell does not see itself") { pvs.cellWords[0] ^= 1; }
  SECTION("a facet leaves its volume") { volumes.facets.at(0)[0][0] += 100; }
  SECTION("the file is cut short") { file.pop_back(); }
  CHECK_FALSE(allHold());
}

TEST_CASE("the frame's origin is exact in float, as the file stores it") {
  // On each axis the centre of these bounds needs more bits than a float has.
  const Partition partition(SceneBuilder().rooms({{{0.001, 0.002, 0.003}, {7.3, 3.1, 5.7}}}).scene);
  const Vec3d origin = partition.frame.origin().value;
  for (int axis = 0; axis < 3; ++axis) {
    REQUIRE(origin[axis] != partition.mesh.bounds.value.centre()[axis]);
    CHECK(origin[axis] == float(origin[axis]));
  }
}

}  // namespace
}  // namespace warren::test
