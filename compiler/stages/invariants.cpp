#include "compiler/stages/invariants.hpp"

#include <numeric>

#include "common/bits.hpp"
#include "common/stored_geometry.hpp"
#include "compiler/stages/mesh/edges.hpp"
#include "formats/container.hpp"

namespace warren {
namespace {

bool encloses(const Bounds& outer, const Bounds& inner) {
  return outer.contains(inner.min) && outer.contains(inner.max);
}

/// Marks the triangles under a node. Returns false if any box there reaches out of the one above
/// it.
bool markPackedTriangles(const Bvh& bvh, const format::BvhNode& node, const Bounds& above,
                         std::vector<bool>& isPacked) {
  for (size_t slot = 0; slot < format::BvhNode::kWidth; ++slot) {
    const auto& rows = node.bounds;
    const Bounds box{{rows[0][slot], rows[2][slot], rows[4][slot]},
                     {rows[1][slot], rows[3][slot], rows[5][slot]}};
    if (box.empty()) continue;
    if (!encloses(above, box)) return false;
    const uint64_t child = node.children[slot];
    if ((child & format::BvhNode::kLeaf) == 0) {
      if (!markPackedTriangles(bvh, bvh.nodes[child], box, isPacked)) return false;
      continue;
    }
    const auto packet = format::Packet::fromChild(child);
    const uint32_t* words = &bvh.packetWords[packet.firstWord];
    for (size_t lane = 0; lane < packet.triangles; ++lane)
      isPacked[format::PacketTriangle::in(words, packet, lane).number()] = true;
  }
  return true;
}

bool nestsWithin(const Tree& tree, Subtree part, uint32_t depth) {
  if (part.isLeaf()) return true;
  if (depth == 0 || tree.nodes[part.node].nodesInFront >= part.nodeCount) return false;
  return nestsWithin(tree, tree.front(part), depth - 1) &&
         nestsWithin(tree, tree.back(part), depth - 1);
}

}  // namespace

bool isValid(const Mesh& mesh) {
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const bool startsRun =
        triangle == 0 || mesh.triangleSurfaces[triangle] != mesh.triangleSurfaces[triangle - 1];
    if (startsRun != (mesh.surfaceOf(triangle).firstTriangle == triangle)) return false;
    if (!isGeometry(mesh.kindOf(triangle))) continue;
    for (const uint32_t vertex : mesh.triangles[triangle])
      if (!mesh.bounds.value.contains(Vec3d(mesh.vertices[vertex]))) return false;
  }
  std::vector<Vec3> sorted = mesh.vertices;
  std::ranges::sort(sorted, {}, [](Vec3 v) { return std::array{v.x, v.y, v.z}; });
  return std::ranges::adjacent_find(sorted) == sorted.end();
}

bool isValid(const Bvh& bvh, const Mesh& mesh) {
  const Bounds everywhere = Bounds{{}, {}}.grown(Bounds::kFar);
  std::vector<bool> isPacked(mesh.size());
  if (!bvh.nodes.empty() && !markPackedTriangles(bvh, bvh.nodes[0], everywhere, isPacked))
    return false;
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const bool belongs =
        collides(mesh.kindOf(triangle)) && !repeatsVertex(mesh.triangles[triangle]);
    if (isPacked[triangle] != belongs) return false;
  }
  return true;
}

bool isValid(const Structure& structure, const Mesh& mesh) {
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    const SurfaceKind kind = mesh.kindOf(triangle);
    const uint32_t piece = structure.pieces.ofTriangles[triangle];
    if ((piece != kNone) !=
        ((seals(kind) || kind == SurfaceKind::Detail) && mesh.partOf(triangle) == kNone))
      return false;
    if (piece == kNone) continue;
    const Piece::Mark mark = structure.pieces.list[piece].mark;
    if (mark != Piece::Mark::None && structure.holds(triangle) != (mark == Piece::Mark::Structure))
      return false;
  }
  return true;
}

bool isValid(const Faces& faces, const Geometry& geometry, const Structure& structure) {
  for (uint32_t triangle = 0; triangle < geometry.mesh.size(); ++triangle) {
    const bool mayHaveFace =
        structure.holds(triangle) || geometry.mesh.kindOf(triangle) == SurfaceKind::Door;
    if (faces.triangleFaces[triangle] != kNone && !mayHaveFace) return false;
  }
  return std::ranges::all_of(faces.faces, [&](const Face& face) {
    return classifyFace(faces.cornersOf(face), faces.planes[face.plane],
                        geometry.tolerances.edgeOn) == Side::On;
  });
}

bool isValid(const Tree& tree, const Faces& faces) {
  if (!nestsWithin(tree, tree.root(), format::kMaxTreeDepth)) return false;
  if (!tree.tangles.empty()) return true;
  std::vector<bool> isSplitter(tree.planes.size());
  for (const Tree::Node& node : tree.nodes) isSplitter[node.plane] = true;
  return std::ranges::all_of(faces.faces, [&](const Face& face) { return isSplitter[face.plane]; });
}

bool isValid(const LeafGraph& graph, const Tree& tree, const Tolerances& tolerances) {
  constexpr double kRounding = 1e-5;
  double volume = 0;
  for (const BspLeaf& leaf : graph.leaves) volume += leaf.volume;
  const Vec3d size = tree.box.size();
  if (!(std::abs(volume / (size.x * size.y * size.z) - 1) < kRounding)) return false;

  // A portal's middle has been rounded to float.
  const double thickness = tolerances.gap + kRounding * length(size);
  return std::ranges::all_of(graph.portals, [&](const LeafPortal& portal) {
    if (tree.isBoxSide(portal.node)) return portal.back == graph.outside();
    return portal.front < portal.back &&
           tree.splitterOf(portal.node).classify(Vec3d(portal.middle), thickness) == Side::On;
  });
}

bool isValid(const ProbeSet& probeSet, const Boundsd& box) {
  auto hasTrueShares = [](const AirProbe& probe) { return probe.drawn() + probe.backs < 1.001; };
  auto isInBox = [&](const AirProbe& probe) {
    return box.grown(probeSet.nookSize * 4).contains(probe.point);
  };
  return probeSet.nookSize > 0 && std::ranges::all_of(probeSet.probes, hasTrueShares) &&
         std::ranges::all_of(probeSet.seeds, isInBox);
}

bool isValid(const Air& air, const LeafGraph& graph, const Tolerances& tolerances) {
  auto isOpenAndThick = [&](uint32_t leaf) {
    const LeafRegions::Totals& region = air.regions[air.regions.indexOf(leaf)];
    return air.isOpen(leaf) && graph.leaves[leaf].thickness() >= tolerances.thinLeaf &&
           region.frontArea + region.backArea > 0;
  };
  for (const LeafPortal& portal : graph.portals)
    for (const uint32_t leaf : portal.way)
      if (leaf != kNone && isOpenAndThick(leaf) && !air.isOpen(portal.beyond(leaf))) return false;
  return air.leakingSeeds.empty() || !air.isSealed();
}

bool isValid(const Props& props, const Mesh& mesh, const Structure& structure) {
  if (props.boxes.empty()) return props.triangleBits.empty();
  const Bounds all = toBounds(props.boxes[0].bounds);
  for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle) {
    if (!hasBit(props.triangleBits, triangle)) continue;
    if (!structure.isDetail(triangle)) return false;
    for (const uint32_t vertex : mesh.triangles[triangle])
      if (!all.contains(mesh.vertices[vertex])) return false;
  }
  return true;
}

bool isValid(const CellGraph& cells, const Tolerances& tolerances) {
  auto isPolygonBetweenCells = [&](const CellGraph::Portal& portal) {
    const auto& [plane, corners, front, back, door] = portal;
    if (front == back || std::max(front, back) >= cells.size()) return false;
    if (corners.size() < 3 || !(dot(areaVector(corners), plane.normal) > 0)) return false;
    return classifyFace(corners, plane, tolerances.edgeOn) == Side::On;
  };
  return std::ranges::all_of(cells.portals, isPolygonBetweenCells) &&
         std::ranges::all_of(cells.oneWayPortals, isPolygonBetweenCells) &&
         std::ranges::is_sorted(cells.oneWayPortals, {}, &CellGraph::Portal::back) &&
         std::ranges::is_sorted(cells.portals, {}, &CellGraph::Portal::door);
}

bool isValid(const Clusters& clusters, const Mesh& mesh) {
  std::vector<uint32_t> sorted = clusters.drawOrder;
  std::ranges::sort(sorted);
  std::vector<uint32_t> each(mesh.size());
  std::iota(each.begin(), each.end(), 0U);
  auto materialOf = [&](uint32_t triangle) {
    return isDrawn(mesh.kindOf(triangle)) ? mesh.surfaceOf(triangle).material : kNone;
  };
  // A level that is only for collision has no draw order.
  return (sorted == each || sorted.empty()) &&
         std::ranges::is_sorted(clusters.drawOrder, {}, materialOf);
}

bool isValid(const Pvs& pvs, const CellGraph& cells) {
  bool holds = true;
  for (uint32_t from = 0; from < pvs.rows.size(); ++from) {
    auto sees = [&](uint32_t cell) {
      return pvs.rows[cell].cells.count == 0 || pvs.cellsSeenFrom(cell).has(from);
    };
    holds = holds && sees(from);
    if (cells.oneWayPortals.empty())
      pvs.cellsSeenFrom(from).forEachBit([&](uint32_t to) { holds = holds && sees(to); });
  }
  return holds;
}

bool isValid(const Antiportals& antiportals) {
  return std::ranges::all_of(antiportals.list, [&](const format::Antiportal& antiportal) {
    const auto corners =
        asPoints(format::slice(std::span(antiportals.corners), antiportal.corners));
    size_t start = 0;
    for (size_t index = 1; index < corners.size(); ++index) {
      const double height =
          dot(Vec3d(toVec3(antiportal.normal)), Vec3d(corners[index]) - Vec3d(corners[0]));
      if (height < antiportal.low - antiportal.slack || height > antiportal.high + antiportal.slack)
        return false;
      if (index > start && corners[index] == corners[start]) start = index + 1;
    }
    return start == corners.size();
  });
}

bool isValid(const Volumes& volumes) {
  for (const format::Volume& volume : volumes.volumes) {
    const auto nodes = format::slice(std::span(volumes.facetBoxes), volume.facetBoxes);
    for (const format::BoxNode& node : nodes) {
      if (node.item == kNone) continue;
      for (const format::Float3& corner : volumes.facets[node.item])
        if (!toBounds(nodes[0].bounds).contains(toVec3(corner))) return false;
    }
  }
  return std::ranges::is_sorted(volumes.volumes, {}, &format::Volume::object);
}

bool isValid(std::span<const std::byte> file) {
  format::Sections sections;
  return !format::readContainer(file, sections);
}

}  // namespace warren
