// A walk over the nodes of the tree that cuts the portals of each, on all threads.
#pragma once

#include <list>

#include "compiler/stages/portals/portal_cutter.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {

/// A `Job` says which nodes matter, in `wantsAnyOf(firstNode, count)`. For each of those,
/// `visitorFor(node, basis, batch)` gives a BorderVisitor, which adds to the job's type of `Batch`.
/// Visitors of any two nodes may run at once. `settle(batch)` is called after each, but never
/// before it has been called for the nodes below.
template <class Job>
class PortalWalk {
 public:
  using Batch = typename Job::Batch;
  /// Each task fills a batch of its own, and a list joins those without copying them.
  using Batches = std::list<Batch>;

  PortalWalk(const Geometry& geometry, const Faces& faces, const Tree& tree, Job& job)
      : tree_(tree), job_(job), cutters_([&] { return PortalCutter(geometry, faces, tree); }) {}

  /// The batches come in the same order on any number of threads.
  Batches run() {
    Batches batches(1);
    std::array<Batch, Tree::kBoxSides> ofSides;
    auto cutTree = [&] {
      BoxSides sides;
      descend(tree_.root(), &linkBoxSides(0, sides), batches);
    };
    auto cutSide = [&](uint32_t side) {
      // Each side of the box is clipped by the other five.
      BoxSides sides;
      const Ancestors& own = linkBoxSides(side, sides);
      cut(tree_.nodeOfBoxSide(side), own.plane, tree_.root(), Subtree::ofLeaf(tree_.outsideLeaf()),
          own.outer, ofSides[side]);
    };
    runSideBySide(cutTree, [&] { parallelFor(ofSides.size(), cutSide); });
    for (Batch& batch : ofSides) job_.settle(batches.emplace_back(std::move(batch)));
    return batches;
  }

 private:
  using BoxSides = std::array<Ancestors, Tree::kBoxSides>;

  /// With more nodes than this, a subtree's two sides and its root are worth a thread each.
  static constexpr uint32_t kLargeSubtree = 1024;

  /// Makes a list of the inward planes of the box in `sides`, and returns its head, which is
  /// `first`.
  const Ancestors& linkBoxSides(uint32_t first, BoxSides& sides) const {
    for (uint32_t place = 0; place < sides.size(); ++place) {
      const auto side = int((first + place) % sides.size());
      const bool isAtMin = side % 2 == 0;
      Vec3d inward;
      inward[side / 2] = isAtMin ? 1 : -1;
      sides[place].plane = Planed::fromNormal(inward, isAtMin ? tree_.box.min : tree_.box.max);
      sides[place].outer = place + 1 < sides.size() ? &sides[place + 1] : nullptr;
    }
    return sides[0];
  }

  /// A node's portals touch only the leaves below it. Settling them after both halves are done
  /// therefore needs no lock, and adds to each leaf in the same order on any number of threads.
  void descend(Subtree part, const Ancestors* ancestors, Batches& batches) {
    if (part.isLeaf() || !job_.wantsAnyOf(part.node, part.nodeCount)) return;
    const Planed& splitter = tree_.splitterOf(part);
    const Ancestors inFront{splitter, ancestors};
    const Ancestors behind{splitter.flipped(), ancestors};
    auto cutOwn = [&](Batch& batch) {
      cut(part.node, splitter, tree_.front(part), tree_.back(part), ancestors, batch);
    };
    if (part.nodeCount <= kLargeSubtree) {
      descend(tree_.front(part), &inFront, batches);
      descend(tree_.back(part), &behind, batches);
      cutOwn(batches.back());
      return job_.settle(batches.back());
    }

    auto cutHalf = [&](Subtree half, const Ancestors& above, Batches& into) {
      descend(half, &above, into);
      // A copy has no spare capacity, of which the batches together would hold much.
      into.back() = Batch(into.back());
    };
    Batches later(1);
    Batch own;
    auto cutHalves = [&] {
      runSideBySide([&] { cutHalf(tree_.front(part), inFront, batches); },
                    [&] { cutHalf(tree_.back(part), behind, later); });
    };
    runSideBySide(cutHalves, [&] { cutOwn(own); });
    batches.splice(batches.end(), later);
    job_.settle(batches.emplace_back(std::move(own)));
  }

  void cut(uint32_t node, const Planed& plane, Subtree front, Subtree back,
           const Ancestors* ancestors, Batch& batch) {
    if (!job_.wantsAnyOf(node, 1)) return;
    const flat::Basis basis(plane);
    auto visitor = job_.visitorFor(node, basis, batch);
    cutters_.local().cut(basis, ancestors, front, back, visitor);
  }

  const Tree& tree_;
  Job& job_;
  PerThread<PortalCutter> cutters_;
};

}  // namespace warren
