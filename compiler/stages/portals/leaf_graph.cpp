#include "compiler/stages/portals/leaf_graph.hpp"

#include "compiler/stages/portals/portal_walk.hpp"
#include "compiler/stages/portals/ways.hpp"
#include "compiler/support/joined.hpp"
#include "compiler/support/sorted.hpp"

namespace warren {
namespace {

/// Adds a border to the measures of a leaf. By the divergence theorem, the leaf's volume is the sum
/// of the signed volumes of the cones from the origin to its borders.
void addBorder(BspLeaf& leaf, double area, double coneVolume, Vec3d middle, const Bounds& bounds) {
  leaf.volume += coneVolume;
  leaf.surface += float(area);
  // The leaf's middle is the running mean of its borders' middles, by area.
  if (leaf.surface > 0)
    leaf.middle = Vec3(pointAlong(Vec3d(leaf.middle), middle, area / leaf.surface));
  leaf.bounds.add(bounds);
}

/// The job of a PortalWalk that measures the leaves, and makes the leaf portals.
struct MeasuringJob {
  struct MeasuredBorder {
    Border border;
    double area;
    double coneVolume;  ///< This is as seen from the front leaf.
    Vec3d middle;
    Bounds bounds;
  };

  /// A part of a face, between the leaf that it is turned to and the one behind it.
  struct MeasuredFace {
    uint32_t before, behind;
    float area;
    bool isTwoSided;
  };

  struct Batch {
    std::vector<LeafPortal> portals;
    std::vector<OneWayLeafPortal> oneWayPortals;
    // These two wait for settle() to add them to their leaves.
    std::vector<MeasuredBorder> borders;
    std::vector<MeasuredFace> faces;
  };

  struct Visitor : BorderVisitor {
    Visitor(const Faces& all, Batch& into, uint32_t at, const flat::Basis& on)
        : faces(all), batch(into), node(at), basis(on) {}

    bool wants(Subtree /*front*/, Subtree /*back*/) override { return true; }

    void visit(const Border& border, flat::Points polygon) override {
      const double area = flat::areaOf(polygon);
      const double coneVolume = area * basis.plane().offset / 3;
      const Vec3d middle = basis.lift(flat::middleOf(polygon));
      batch.borders.push_back({border, area, coneVolume, middle, Bounds(basis.boundsOf(polygon))});
      firstOfBorder = batch.portals.size();
    }

    /// The passable pieces of a border that have the same barrier add up to one portal.
    void visit(const Border& border, const BorderPiece& piece) override {
      const auto area = float(piece.area);
      if (piece.facesFront) addFace(piece, border.frontLeaf, border.backLeaf);
      if (piece.facesBack) addFace(piece, border.backLeaf, border.frontLeaf);
      if (piece.isOneWay) addOneWayPortal(piece, border);
      if (!piece.isPassable) return;
      const Vec3 middle(basis.lift(flat::middleOf(piece.polygon)));
      for (LeafPortal& portal : std::span(batch.portals).subspan(firstOfBorder)) {
        if (portal.barrier != piece.barrier) continue;
        if (area > portal.area) portal.middle = middle;
        portal.area += area;
        return;
      }
      batch.portals.push_back(
          LeafPortal{border.frontLeaf, border.backLeaf, node, piece.barrier, area, middle});
    }

    void addFace(const BorderPiece& piece, uint32_t before, uint32_t behind) {
      batch.faces.push_back(
          {before, behind, float(piece.area), faces.faces[piece.face].isTwoSided});
    }

    void addOneWayPortal(const BorderPiece& piece, const Border& border) {
      const uint32_t from = piece.isTurnedToFront ? border.backLeaf : border.frontLeaf;
      const uint32_t to = piece.isTurnedToFront ? border.frontLeaf : border.backLeaf;
      const Vec3 middle(basis.lift(flat::middleOf(piece.polygon)));
      batch.oneWayPortals.push_back(
          {from, to, piece.face, float(piece.area), middle, piece.isHairline});
    }

    const Faces& faces;
    Batch& batch;
    uint32_t node;
    const flat::Basis& basis;
    size_t firstOfBorder = 0;  ///< The portals of the latest border begin here.
  };

  static bool wantsAnyOf(uint32_t /*firstNode*/, uint32_t /*count*/) { return true; }

  Visitor visitorFor(uint32_t node, const flat::Basis& basis, Batch& batch) const {
    progress.step(node, leaves.size() + Tree::kBoxSides);
    return {faces, batch, node, basis};
  }

  void settle(Batch& batch) {
    for (const auto& [border, area, coneVolume, middle, bounds] : batch.borders) {
      addBorder(leaves[border.frontLeaf], area, coneVolume, middle, bounds);
      addBorder(leaves[border.backLeaf], area, -coneVolume, middle, bounds);
    }
    for (const auto [before, behind, area, isTwoSided] : batch.faces) {
      leaves[before].frontArea += area;
      leaves[behind].backArea += area;
      if (isTwoSided) leaves[behind].twoSidedBackArea += area;
    }
    batch.borders.clear();
    batch.faces.clear();
  }

  const Faces& faces;
  std::vector<BspLeaf>& leaves;
  ProgressShare progress;
};

auto sortKey(const LeafPortal& portal) {
  return std::tuple(uint32_t{portal.node}, portal.front, portal.back);
}

uint32_t nodeOf(const LeafPortal& portal) { return portal.node; }

/// The job of a PortalWalk that keeps the polygons of chosen leaf portals.
struct RecuttingJob {
  using Batch = std::vector<PortalPolygon>;

  struct Visitor : BorderVisitor {
    Visitor(std::span<const LeafPortal> portals, std::vector<PortalPolygon>& found,
            const flat::Basis& on)
        : wanted(portals), polygons(found), basis(on) {}

    bool wants(Subtree front, Subtree back) override {
      auto portal = std::ranges::lower_bound(wanted, front.firstLeaf, {}, &LeafPortal::front);
      for (; portal != wanted.end() && portal->front < front.endLeaf(); ++portal)
        if (portal->back >= back.firstLeaf && portal->back < back.endLeaf()) return true;
      return false;
    }

    void visit(const Border& border, flat::Points /*polygon*/) override {
      matching = equalRun(wanted, std::tuple(nodeOf(wanted[0]), border.frontLeaf, border.backLeaf),
                          sortKey);
    }

    void visit(const Border& /*border*/, const BorderPiece& piece) override {
      for (const LeafPortal& portal : matching)
        if (piece.isPassable && portal.barrier == piece.barrier)
          polygons.push_back({portal, basis.plane(), piece.face, basis.lift(piece.polygon)});
    }

    std::span<const LeafPortal> wanted;    ///< These all lie on the visitor's node.
    std::span<const LeafPortal> matching;  ///< These are the wanted ones on the latest border.
    std::vector<PortalPolygon>& polygons;
    const flat::Basis& basis;
  };

  bool wantsAnyOf(uint32_t firstNode, uint32_t count) const {
    return hasKeyAmong(wanted, firstNode, count, nodeOf);
  }

  Visitor visitorFor(uint32_t node, const flat::Basis& basis,
                     std::vector<PortalPolygon>& polygons) const {
    return {equalRun(wanted, node, nodeOf), polygons, basis};
  }

  static void settle(Batch& /*polygons*/) {}

  std::span<const LeafPortal> wanted;  ///< These are in the order of sortKey().
};

}  // namespace

LeafGraph cutLeafPortals(const Geometry& geometry, const Faces& faces, const Tree& tree,
                         ProgressShare progress) {
  LeafGraph graph;
  graph.leaves.resize(tree.outsideLeaf() + 1);
  MeasuringJob job{faces, graph.leaves, progress.part(0.75)};
  for (MeasuringJob::Batch& batch : PortalWalk(geometry, faces, tree, job).run()) {
    graph.portals.insert(graph.portals.end(), batch.portals.begin(), batch.portals.end());
    graph.oneWayPortals.insert(graph.oneWayPortals.end(), batch.oneWayPortals.begin(),
                               batch.oneWayPortals.end());
    batch = {};
  }
  graph.leaves[graph.outside()] = {};
  findWays(geometry, faces, tree, graph, progress.part(0.25));
  return graph;
}

std::vector<PortalPolygon> polygonsOf(const Geometry& geometry, const Bsp& bsp,
                                      std::vector<LeafPortal> portals) {
  std::ranges::sort(portals, {}, sortKey);
  RecuttingJob job{portals};
  return joined(PortalWalk(geometry, bsp.faces, bsp.tree, job).run());
}

}  // namespace warren
