#include "compiler/stages/space/leaf_graph.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <list>

#include "compiler/stages/space/portal_cutter.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/sorted.hpp"

namespace warren {
namespace {

constexpr uint32_t kLargeSubtree = 1024;

using BoxSides = std::array<Enclosure, 6>;

/// Chains the sides of a box, starting from `first`.
const Enclosure& encloseBy(const Boundsd& box, uint32_t first, BoxSides& sides) {
  for (uint32_t place = 0; place < 6; ++place) {
    const auto side = int((first + place) % 6);
    Vec3d inward;
    inward[side / 2] = side % 2 == 0 ? 1 : -1;
    sides[place] = {Planed::fromNormal(inward, side % 2 == 0 ? box.min : box.max),
                    place < 5 ? &sides[place + 1] : nullptr};
  }
  return sides[0];
}

/// Has a portal cut on each node and on each side of the box. `Job` says which nodes it wants, and
/// gathers their items.
template <class Job>
class PortalWalk {
 public:
  using Items = std::vector<typename Job::Item>;

  PortalWalk(const Space& space, Job& job)
      : space_(space), job_(job), cutters_([&] { return PortalCutter(space); }) {}

  Items run() {
    Batches batches(1);
    const Subtree root = space_.tree.root();
    BoxSides sides;
    descend(root, &encloseBy(space_.box, 0, sides), batches);
    for (uint32_t side = 0; side < 6; ++side) {
      const Enclosure& own = encloseBy(space_.box, side, sides);
      cut(root.nodeCount + side, own.plane, root, {0, 0, root.endLeaf()}, own.outer,
          batches.back());
    }

    Items all;
    size_t count = 0;
    for (const Items& batch : batches) count += batch.size();
    all.reserve(count);
    for (; !batches.empty(); batches.pop_front())
      std::ranges::move(batches.front(), std::back_inserter(all));
    return all;
  }

 private:
  using Batches = std::list<Items>;

  // A node's portal touches only the leaves below it. Cutting it after both halves are done
  // therefore needs no lock, and adds to each leaf in the same order on any number of threads.
  void descend(Subtree part, const Enclosure* enclosure, Batches& batches) {
    if (part.isLeaf() || !job_.wantsAnyOf(part.node, part.nodeCount)) return;
    const Tree& tree = space_.tree;
    const Enclosure inFront{tree.planeOf(part), enclosure};
    const Enclosure behind{tree.planeOf(part).flipped(), enclosure};
    const bool isLarge = part.nodeCount > kLargeSubtree;
    Batches later(isLarge ? 1 : 0);
    fork(
        isLarge, [&] { descend(tree.front(part), &inFront, batches); },
        [&] { descend(tree.back(part), &behind, isLarge ? later : batches); });
    batches.splice(batches.end(), later);
    cut(part.node, tree.planeOf(part), tree.front(part), tree.back(part), enclosure,
        batches.back());
  }

  void cut(uint32_t node, const Planed& plane, Subtree front, Subtree back,
           const Enclosure* enclosure, Items& items) {
    if (!job_.wantsAnyOf(node, 1)) return;
    const flat::Chart chart(plane);
    auto visitor = job_.visitorFor(node, chart, items);
    cutters_.local().cut(chart, enclosure, front, back, visitor);
  }

  const Space& space_;
  Job& job_;
  tbb::enumerable_thread_specific<PortalCutter> cutters_;
};

/// Measures the leaves, and links those that have a passable patch between them.
struct Linking {
  using Item = Link;

  struct Visitor : PieceVisitor {
    Visitor(std::vector<Leaf>& allLeaves, std::vector<Link>& found, uint32_t at,
            const flat::Chart& on)
        : leaves(allLeaves), links(found), node(at), chart(on) {}

    bool visit(const Piece& piece, flat::Corners polygon) override {
      const double area = flat::areaOf(polygon);
      const Vec3d middle = chart.lift(flat::middleOf(polygon));
      const Bounds bounds(chart.boundsOf(polygon));
      for (const uint32_t index : {piece.frontLeaf, piece.backLeaf}) {
        Leaf& leaf = leaves[index];
        // The divergence theorem.
        leaf.volume += (index == piece.frontLeaf ? area : -area) * chart.plane().offset / 3;
        leaf.surface += float(area);
        if (leaf.surface > 0)
          leaf.middle = Vec3(pointAlong(Vec3d(leaf.middle), middle, area / leaf.surface));
        leaf.bounds.add(bounds);
      }
      firstLink = links.size();
      return true;
    }

    void visit(const Piece& piece, const Patch& patch) override {
      const auto area = float(patch.area);
      if (patch.facesFront) addFace(leaves[piece.frontLeaf], leaves[piece.backLeaf], area);
      if (patch.facesBack) addFace(leaves[piece.backLeaf], leaves[piece.frontLeaf], area);
      if (!patch.isPassable) return;
      const Vec3 middle(chart.lift(flat::middleOf(patch.polygon)));
      for (Link& link : std::span(links).subspan(firstLink)) {
        if (link.barrier != patch.barrier) continue;
        if (area > link.area) link.middle = middle;
        link.area += area;
        return;
      }
      links.push_back({piece.frontLeaf, piece.backLeaf, node, area, middle, patch.barrier});
    }

    static void addFace(Leaf& before, Leaf& behind, float area) {
      before.frontArea += area;
      behind.backArea += area;
    }

    std::vector<Leaf>& leaves;
    std::vector<Link>& links;
    uint32_t node;
    const flat::Chart& chart;
    size_t firstLink = 0;
  };

  static bool wantsAnyOf(uint32_t /*firstNode*/, uint32_t /*count*/) { return true; }

  Visitor visitorFor(uint32_t node, const flat::Chart& chart, std::vector<Link>& links) {
    constexpr uint32_t kNodesAStep = 256;
    if (node % kNodesAStep == 0) progress.advance(double(kNodesAStep) / double(leaves.size()));
    return {leaves, links, node, chart};
  }

  std::vector<Leaf>& leaves;
  Progress& progress;
};

auto sortKey(const Link& link) { return std::tuple(link.node, link.front, link.back); }

/// Keeps the polygons of chosen links.
struct Recutting {
  using Item = Opening;

  struct Visitor : PieceVisitor {
    Visitor(std::span<const Link> links, std::vector<Opening>& found, uint32_t at,
            const flat::Chart& on)
        : wanted(links), openings(found), node(at), chart(on) {}

    bool visit(const Piece& piece, flat::Corners /*polygon*/) override {
      matching = equalRun(wanted, std::tuple(node, piece.frontLeaf, piece.backLeaf), sortKey);
      return !matching.empty();
    }

    void visit(const Piece& /*piece*/, const Patch& patch) override {
      for (const Link& link : matching)
        if (patch.isPassable && link.barrier == patch.barrier)
          openings.push_back({link, chart.plane(), patch.door, chart.lift(patch.polygon)});
    }

    std::span<const Link> wanted, matching;
    std::vector<Opening>& openings;
    uint32_t node;
    const flat::Chart& chart;
  };

  bool wantsAnyOf(uint32_t firstNode, uint32_t count) const {
    return hasKeyAmong(wanted, firstNode, count, &Link::node);
  }

  Visitor visitorFor(uint32_t node, const flat::Chart& chart,
                     std::vector<Opening>& openings) const {
    return {equalRun(wanted, node, &Link::node), openings, node, chart};
  }

  std::span<const Link> wanted;
};

}  // namespace

LeafGraph linkLeaves(const Space& space, Progress& progress) {
  LeafGraph graph;
  graph.leaves.resize(space.tree.root().endLeaf() + 1);
  Linking job{graph.leaves, progress};
  graph.links = PortalWalk(space, job).run();
  graph.leaves.back() = {};
  return graph;
}

std::vector<Opening> findOpenings(const Space& space, std::vector<Link> links) {
  std::ranges::sort(links, {}, sortKey);
  Recutting job{links};
  return PortalWalk(space, job).run();
}

}  // namespace warren
