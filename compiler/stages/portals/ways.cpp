// The faces of the tree were moved onto shared planes, so they miss each other by hairs. Now and
// then a very thin leaf slips through between two, and seems to join a room to the inside of a
// wall.
//
// One rule shuts all of those: air passes through a portal only if a line gets from the portal's
// middle to the middle of a leaf on each side, past the true triangles. A flood then follows an
// unbroken line, and no such line leaves a closed mesh.
#include "compiler/stages/portals/ways.hpp"

#include "compiler/stages/mesh/samples.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

class WayFinder {
 public:
  WayFinder(const Geometry& geometry, const Faces& faces, const Tree& tree, const LeafGraph& graph)
      : geometry_(geometry),
        faces_(faces),
        tree_(tree),
        graph_(graph),
        kinds_(graph.leaves.size()) {
    parallelFor(graph.outside(), [&](uint32_t index) {
      const BspLeaf& leaf = graph.leaves[index];
      if (leaf.thickness() < 2 * geometry.tolerances.gap && touchesFace(Vec3d(leaf.middle)))
        kinds_[index] = Kind::OnFace;
    });
    kinds_[graph.outside()] = Kind::Trusted;
    for (const Vec3d tangle : tree.tangles) kinds_[tree.leafAt(tangle)] = Kind::Trusted;
  }

  /// Gives a portal its way, if it has one. Something may hang just before the middle of a wide
  /// portal, so other points near that are tried too, and the one that serves becomes its middle.
  void findWay(LeafPortal& portal) const {
    constexpr double kGapsAcrossWidePortal = 32;
    constexpr uint32_t kMostTries = 32;
    const double gap = geometry_.tolerances.gap;
    const double width = std::sqrt(portal.area);
    if (findWayAtMiddle(portal) || width < kGapsAcrossWidePortal * gap ||
        tree_.isBoxSide(portal.node))
      return;
    const auto [u, v] = splitterOf(portal).tangents();
    for (uint32_t attempt = 0; attempt < kMostTries; ++attempt) {
      const Vec3d spread = spreadPoint(attempt);
      const Vec3d point =
          Vec3d(portal.middle) + (u * (spread.x - 0.5) + v * (spread.y - 0.5)) * width;
      auto isFace = [&](uint32_t triangle) { return faces_.triangleFaces[triangle] != kNone; };
      LeafPortal moved = portal;
      moved.middle = Vec3(point);
      if (geometry_.tracer.isNear(point, gap, isFace) || !findWayAtMiddle(moved)) continue;
      portal = moved;
      return;
    }
  }

 private:
  enum class Kind : uint8_t {
    Plain,
    OnFace,   ///< Its middle is so near a triangle that it may be on either side, or in a crack.
    Trusted,  ///< It is the outside, or a tangle whose faces were left out and seal nothing.
  };

  const Planed& splitterOf(const LeafPortal& portal) const {
    return tree_.planes[tree_.nodes[portal.node].plane];
  }

  bool findWayAtMiddle(LeafPortal& portal) const {
    const uint32_t front = leafReached(portal, portal.front);
    const uint32_t back = front == kNone ? kNone : leafReached(portal, portal.back);
    if (back == kNone) return false;
    if (back != front) portal.way = {front, back};
    return true;
  }

  /// Returns the leaf that a line reaches from a portal's middle, or kNone. It tries `leaf`, which
  /// lies on that side of the portal. The line to its middle may graze a wall, or that leaf may be
  /// a mere film over the opening. So it also steps straight out of the portal, and tries from
  /// there.
  uint32_t leafReached(const LeafPortal& portal, uint32_t leaf) const {
    const Vec3d start(portal.middle);
    if (reachesMiddle(start, leaf)) return leaf;
    if (tree_.isBoxSide(portal.node)) return kNone;
    const Vec3d step =
        splitterOf(portal).normal * (leaf == portal.front ? 1.0 : -1.0) * geometry_.tolerances.gap;
    for (const double steps : {1, 2, 4}) {
      const Vec3d point = start + step * steps;
      if (isBlocked(start, point)) break;
      const uint32_t beyond = tree_.leafAt(point);
      if (!touchesFace(point) && reachesMiddle(point, beyond)) return beyond;
    }
    return kNone;
  }

  bool reachesMiddle(Vec3d point, uint32_t leaf) const {
    if (kinds_[leaf] != Kind::Plain) return kinds_[leaf] == Kind::Trusted;
    return !isBlocked(point, Vec3d(graph_.leaves[leaf].middle));
  }

  bool seals(uint32_t triangle) const {
    return faces_.triangleFaces[triangle] != kNone &&
           geometry_.mesh.kindOf(triangle) != SurfaceKind::Door;
  }

  bool isBlocked(Vec3d from, Vec3d to) const {
    return geometry_.tracer.isBlocked(from, to, [&](uint32_t triangle) { return seals(triangle); });
  }

  bool touchesFace(Vec3d point) const {
    return geometry_.tracer.isNear(point, geometry_.tolerances.sliver,
                                   [&](uint32_t triangle) { return seals(triangle); });
  }

  const Geometry& geometry_;
  const Faces& faces_;
  const Tree& tree_;
  const LeafGraph& graph_;
  std::vector<Kind> kinds_;  ///< Each leaf has one.
};

}  // namespace

void findWays(const Geometry& geometry, const Faces& faces, const Tree& tree, LeafGraph& graph,
              ProgressShare progress) {
  const WayFinder finder(geometry, faces, tree, graph);
  parallelFor(graph.portals.size(), progress, [&](uint32_t index) {
    LeafPortal& portal = graph.portals[index];
    if (portal.barrier != Barrier::Transparent) finder.findWay(portal);
  });
}

bool isInSight(const Geometry& geometry, const Bsp& bsp, const OneWayLeafPortal& portal) {
  const Face& face = bsp.faces.faces[portal.face];
  const Vec3d backward = bsp.faces.planes[face.plane].normal * (face.flipped ? 1.0 : -1.0);
  auto hides = [&](uint32_t triangle) {
    return bsp.faces.triangleFaces[triangle] != kNone &&
           blocksSight(geometry.mesh.kindOf(triangle));
  };
  return !geometry.tracer.isBlocked(Vec3d(bsp.graph.leaves[portal.from].middle),
                                    Vec3d(portal.middle) + backward * geometry.tolerances.gap,
                                    hides, Sides::FrontOnly);
}

}  // namespace warren
