#include "compiler/stages/invariants.hpp"

#include <numeric>

#include "common/bits.hpp"

namespace warren {

using std::ranges::all_of;

bool isValid(const Faces& faces, const Geometry& geometry, const Structure& structure) {
  for (uint32_t triangle = 0; triangle < geometry.mesh.size(); ++triangle)
    if (faces.triangleFaces[triangle] != kNone && !structure.holds(triangle) &&
        geometry.mesh.kindOf(triangle) != SurfaceKind::Door)
      return false;
  return all_of(faces.faces, [&](const Face& face) {
    return classifyFace(faces.cornersOf(face), faces.planes[face.plane],
                        geometry.tolerances.edgeOn) == Side::On;
  });
}

bool isValid(const LeafGraph& graph, const Tree& tree, const Tolerances& tolerances) {
  constexpr double kRounding = 1e-5;
  double volume = 0;
  for (const BspLeaf& leaf : graph.leaves) volume += leaf.volume;
  const Vec3d size = tree.box.size();
  // A middle is a float.
  const double thickness = tolerances.gap + kRounding * length(size);
  return std::abs(volume / (size.x * size.y * size.z) - 1) < kRounding &&
         all_of(graph.portals, [&](const LeafPortal& portal) {
           if (portal.node >= tree.nodes.size()) return portal.back == graph.outside();
           const Planed& splitter = tree.planes[tree.nodes[portal.node].plane];
           return portal.front < portal.back &&
                  splitter.classify(Vec3d(portal.middle), thickness) == Side::On;
         });
}

bool isValid(const Air& air, const LeafGraph& graph) {
  return air.sealed == (air.fills[graph.outside()] != Fill::Air) &&
         all_of(graph.portals, [&](const LeafPortal& portal) {
           return air.isOpen(portal.front) == air.isOpen(portal.back);
         });
}

bool isValid(const CellGraph& cells, const Tolerances& tolerances) {
  return std::ranges::is_sorted(cells.portals, {}, &CellGraph::Portal::door) &&
         all_of(cells.portals, [&](const CellGraph::Portal& portal) {
           return portal.front != portal.back &&
                  std::max(portal.front, portal.back) < cells.size() &&
                  portal.corners.size() >= 3 &&
                  dot(areaVector(portal.corners), portal.plane.normal) > 0 &&
                  classifyFace(portal.corners, portal.plane, tolerances.edgeOn) == Side::On;
         });
}

bool isValid(const Clusters& clusters, const Mesh& mesh) {
  std::vector<uint32_t> sorted = clusters.drawOrder;
  std::ranges::sort(sorted);
  std::vector<uint32_t> each(mesh.size());
  std::iota(each.begin(), each.end(), 0U);
  auto materialOf = [&](uint32_t triangle) {
    return isDrawn(mesh.kindOf(triangle)) ? mesh.surfaceOf(triangle).material : kNone;
  };
  return (sorted == each || sorted.empty()) &&
         std::ranges::is_sorted(clusters.drawOrder, {}, materialOf);
}

bool isValid(const Pvs& pvs, const CellGraph& cells) {
  auto sees = [&](size_t from, size_t to) {
    return hasBit(std::span(pvs.cellMatrix).subspan(from * format::wordsFor(cells.size())), to);
  };
  for (uint32_t from = 0; from < pvs.firstWords.size(); ++from)
    for (uint32_t to = 0; to <= from; ++to)
      if (sees(from, to) != sees(to, from) || !sees(from, from)) return false;
  return true;
}

}  // namespace warren
