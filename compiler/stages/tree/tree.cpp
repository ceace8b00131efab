// Fuchs, Kedem and Naylor's construction (1980): choose a splitter, sort the fragments of the faces
// to its two sides, and go on until none is left. What this adds to the plain form is a careful
// choice of splitter, threads, and a bound on the work.
#include "compiler/stages/tree/tree.hpp"

#include <mutex>

#include "compiler/stages/tree/splitter.hpp"
#include "compiler/support/parallel.hpp"
#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// Doors go in near the root, since cells must end at them.
constexpr float kDoorWeight = 16;
/// With more fragments than this, a node's two sides are worth a thread each.
constexpr size_t kLargeNode = 1024;
/// A node is small if this many like it would hold all the faces. Cells are seldom cut below it.
constexpr size_t kSmallNodes = 1024;
/// The size of a small node stays within these counts of fragments. In a larger one, the planes of
/// a dome would make a long chain.
constexpr Range<size_t> kSmallNode{12, 64};
/// The splitters above a node may have made this many fragments of each face. Faces that all cross
/// one another, as in a bush, would make a cubic count; walls and caves stay under a tenth of this.
constexpr double kMostFragmentsOfFace = 500;

/// What a node inherits from its ancestors.
struct Descent {
  uint32_t depth = 0;
  double fragmentsOfFace = 1;
  double work = 1;  ///< This is its share of the progress, or 0 if an ancestor reports that.
};

/// The fragments on either side of a splitter, and the corners of those that it cut.
struct DividedFragments {
  std::vector<Fragment> front, back;
  std::vector<Vec3d> frontCorners, backCorners;
};

class TreeBuilder {
 public:
  TreeBuilder(const Faces& faces, const Tolerances& tolerances, Tree& tree, Progress& progress)
      : planes_(faces.planes),
        smallNode_(std::clamp(faces.faces.size() / kSmallNodes, kSmallNode.least, kSmallNode.most)),
        tolerances_(tolerances),
        tree_(tree),
        progress_(progress) {}

  /// Appends the subtree over some fragments to `nodes`.
  void build(std::vector<Fragment> fragments, Descent descent, std::vector<Tree::Node>& nodes) {
    if (fragments.empty()) return;
    if (descent.depth == format::kMaxTreeDepth || descent.fragmentsOfFace > kMostFragmentsOfFace) {
      const std::scoped_lock lock(mutex_);
      tree_.tangles.push_back(middleOf(fragments[0].corners));
      return;
    }
    const Splitter splitter = chooseSplitter(fragments, planes_, descent.depth,
                                             fragments.size() <= smallNode_, tolerances_);
    DividedFragments halves = divide(fragments, splitter);
    const auto before = double(fragments.size());
    const auto after = double(halves.front.size() + halves.back.size());
    const bool isLarge = fragments.size() > kLargeNode;
    fragments = std::vector<Fragment>();  // This frees their memory before the descent.

    const size_t self = nodes.size();
    nodes.push_back({numberOf(splitter), 0});
    auto descend = [&](std::vector<Fragment>& half, std::vector<Tree::Node>& into) {
      const double work = isLarge && after > 0 ? descent.work * double(half.size()) / after : 0;
      const Descent next{descent.depth + 1, descent.fragmentsOfFace * after / before, work};
      build(std::move(half), next, into);
    };
    std::vector<Tree::Node> behind;
    fork(
        isLarge,
        [&] {
          descend(halves.front, nodes);
          nodes[self].nodesInFront = uint32_t(nodes.size() - self - 1);
        },
        [&] { descend(halves.back, isLarge ? behind : nodes); });
    nodes.insert(nodes.end(), behind.begin(), behind.end());
    if (!isLarge && descent.work > 0) progress_.advance(descent.work);
  }

 private:
  /// Returns the index of a splitter's plane, which it adds if it is a halving one. Those indices
  /// depend on the threads, so nothing may be ordered by them.
  uint32_t numberOf(const Splitter& splitter) {
    if (!splitter.isHalving()) return splitter.facePlane;
    const std::scoped_lock lock(mutex_);
    tree_.planes.push_back(splitter.plane);
    return uint32_t(tree_.planes.size() - 1);
  }

  // A fragment is consumed by its own plane alone, and none is dropped however small it is.
  // Either shortcut lets a watertight mesh leak.
  Side sideOf(const Fragment& fragment, const Splitter& splitter) const {
    if (fragment.plane == splitter.facePlane) return Side::On;
    const Side side = classifyFace(fragment.corners, splitter.plane, tolerances_.onPlane);
    return side == Side::On ? Side::Front : side;
  }

  DividedFragments divide(const std::vector<Fragment>& fragments, const Splitter& splitter) const {
    std::vector<Side> sides(fragments.size());
    forEachBlock(fragments.size(), [&](uint32_t first, uint32_t end) {
      for (uint32_t i = first; i < end; ++i) sides[i] = sideOf(fragments[i], splitter);
    });
    std::array<size_t, 4> counts{};
    size_t cutCorners = 0;
    for (size_t i = 0; i < fragments.size(); ++i) {
      const Side side = sides[i];
      ++counts[size_t(side)];
      // Fragments point into the corners, which must therefore never move. There is room for a cut
      // on every edge, since rounding can leave a sliver not quite convex.
      if (side == Side::Spanning) cutCorners += 2 * fragments[i].corners.size();
    }
    DividedFragments halves;
    halves.front.reserve(counts[size_t(Side::Front)] + counts[size_t(Side::Spanning)]);
    halves.back.reserve(counts[size_t(Side::Back)] + counts[size_t(Side::Spanning)]);
    halves.frontCorners.reserve(cutCorners);
    halves.backCorners.reserve(cutCorners);
    for (size_t i = 0; i < fragments.size(); ++i) {
      if (sides[i] == Side::Front) halves.front.push_back(fragments[i]);
      if (sides[i] == Side::Back) halves.back.push_back(fragments[i]);
      if (sides[i] == Side::Spanning) cut(fragments[i], splitter.plane, halves);
    }
    return halves;
  }

  /// Splits a fragment, and shares its weight between the two parts by area.
  void cut(const Fragment& whole, const Planed& plane, DividedFragments& halves) const {
    const size_t frontStart = halves.frontCorners.size();
    const size_t backStart = halves.backCorners.size();
    splitFace(
        whole.corners, plane, tolerances_.onPlane,
        [&](Vec3d p) { halves.frontCorners.push_back(p); },
        [&](Vec3d p) { halves.backCorners.push_back(p); });
    const auto front = std::span(halves.frontCorners).subspan(frontStart);
    const auto back = std::span(halves.backCorners).subspan(backStart);
    const double frontArea = length(areaVector(front));
    const double area = frontArea + length(areaVector(back));
    const float frontWeight = area > 0 ? whole.weight * float(frontArea / area) : 0;
    halves.front.push_back({front, whole.plane, frontWeight});
    halves.back.push_back({back, whole.plane, whole.weight - frontWeight});
  }

  std::span<const Planed> planes_;
  size_t smallNode_;
  const Tolerances& tolerances_;
  Tree& tree_;
  std::mutex mutex_;  ///< This guards the tree's planes and tangles.
  Progress& progress_;
};

}  // namespace

Tree buildTree(const Faces& faces, const Boundsd& box, const Tolerances& tolerances,
               Progress& progress) {
  std::vector<Fragment> fragments;
  fragments.reserve(faces.faces.size());
  for (const Face& face : faces.faces)
    fragments.push_back({faces.cornersOf(face), face.plane,
                         face.area * (face.barrier == Barrier::Door ? kDoorWeight : 1)});
  // The fragments are sorted by plane, and within one they keep the order of their faces.
  parallelSort(fragments, [](const Fragment& a, const Fragment& b) {
    return std::pair(a.plane, a.corners.data()) < std::pair(b.plane, b.corners.data());
  });
  Tree tree{box, faces.planes, uint32_t(faces.planes.size()), {}, {}};
  TreeBuilder(faces, tolerances, tree, progress).build(std::move(fragments), {}, tree.nodes);
  // The threads find the tangles in no set order.
  std::ranges::sort(tree.tangles, {}, [](Vec3d p) { return std::tuple(p.x, p.y, p.z); });
  return tree;
}

}  // namespace warren
