// Having the portals cut on every node of the tree, on all threads.
#pragma once

#include <list>

#include "compiler/stages/portals/portal_cutter.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {

/// `Job` says which nodes it wants, and gives a visitor for each, which gathers items. The sides of
/// the tree's box count as six more nodes, with one more leaf behind them.
template <class Job>
class PortalWalk {
 public:
  using Items = std::vector<typename Job::Item>;
  using Batches = std::list<Items>;

  PortalWalk(const Geometry& geometry, const Faces& faces, const Tree& tree, Job& job)
      : tree_(tree), job_(job), cutters_([&] { return PortalCutter(geometry, faces, tree); }) {}

  /// The items come in the same order on any number of threads.
  Batches run() {
    Batches batches(1);
    const Subtree root = tree_.root();
    BoxSides sides;
    descend(root, &chainSides(0, sides), batches);
    for (uint32_t side = 0; side < 6; ++side) {
      const Ancestors& own = chainSides(side, sides);
      cut(root.nodeCount + side, own.plane, root, {0, 0, root.endLeaf()}, own.outer,
          batches.back());
    }
    return batches;
  }

 private:
  using BoxSides = std::array<Ancestors, 6>;

  /// With more nodes than this, a subtree's two sides are worth a thread each.
  static constexpr uint32_t kLargeSubtree = 1024;

  /// Links the sides of the box, starting from `first`.
  const Ancestors& chainSides(uint32_t first, BoxSides& sides) const {
    for (uint32_t place = 0; place < 6; ++place) {
      const auto side = int((first + place) % 6);
      Vec3d inward;
      inward[side / 2] = side % 2 == 0 ? 1 : -1;
      sides[place] = {Planed::fromNormal(inward, side % 2 == 0 ? tree_.box.min : tree_.box.max),
                      place < 5 ? &sides[place + 1] : nullptr};
    }
    return sides[0];
  }

  // A node's portals touch only the leaves below it. Cutting them after both halves are done
  // therefore needs no lock, and adds to each leaf in the same order on any number of threads.
  void descend(Subtree part, const Ancestors* ancestors, Batches& batches) {
    if (part.isLeaf() || !job_.wantsAnyOf(part.node, part.nodeCount)) return;
    const Ancestors inFront{tree_.splitterOf(part), ancestors};
    const Ancestors behind{tree_.splitterOf(part).flipped(), ancestors};
    const bool isLarge = part.nodeCount > kLargeSubtree;
    Batches later(isLarge ? 1 : 0);
    fork(
        isLarge, [&] { descend(tree_.front(part), &inFront, batches); },
        [&] { descend(tree_.back(part), &behind, isLarge ? later : batches); });
    batches.splice(batches.end(), later);
    cut(part.node, inFront.plane, tree_.front(part), tree_.back(part), ancestors, batches.back());
    if (isLarge) batches.back().shrink_to_fit();
  }

  void cut(uint32_t node, const Planed& plane, Subtree front, Subtree back,
           const Ancestors* ancestors, Items& items) {
    if (!job_.wantsAnyOf(node, 1)) return;
    const flat::Basis basis(plane);
    auto visitor = job_.visitorFor(node, basis, items);
    cutters_.local().cut(basis, ancestors, front, back, visitor);
  }

  const Tree& tree_;
  Job& job_;
  PerThread<PortalCutter> cutters_;
};

}  // namespace warren
