#include "compiler/stages/space/tree.hpp"

#include "compiler/stages/space/splitter.hpp"
#include "compiler/support/parallel.hpp"
#include "warren/geometry/face.hpp"

namespace warren {
namespace {

/// Doors go in near the root, since cells must end at them.
constexpr float kDoorWeight = 16;
constexpr size_t kLargeNode = 1024;

/// The fragments on either side of a splitter, and the corners of those that it cut.
struct Halves {
  std::vector<Fragment> front, back;
  std::vector<Vec3d> frontCorners, backCorners;
};

class Builder {
 public:
  Builder(const Faces& faces, const Tolerances& tolerances, Progress& progress)
      : planes_(faces.planes), tolerances_(tolerances), progress_(progress) {}

  /// `share` is this subtree's part of the stage's work, or 0 if an ancestor accounts for it.
  void build(std::vector<Fragment> fragments, uint32_t depth, double share,
             std::vector<Tree::Node>& nodes) const {
    // Only faces piled up beyond reason reach the depth limit. Those left over then seal nothing.
    if (fragments.empty() || depth == format::kMaxTreeDepth) return;
    const Splitter splitter = chooseSplitter(fragments, planes_, tolerances_);
    Halves halves = divide(fragments, splitter);
    const bool isLarge = fragments.size() > kLargeNode;
    fragments = {};

    const size_t self = nodes.size();
    nodes.push_back({splitter.plane, splitter.sharedPlane, 0});
    const auto remaining = double(halves.front.size() + halves.back.size());
    const double shareEach = isLarge && remaining > 0 ? share / remaining : 0;
    auto descend = [&](std::vector<Fragment>& half, std::vector<Tree::Node>& into) {
      const double part = shareEach * double(half.size());
      build(std::move(half), depth + 1, part, into);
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
    if (!isLarge && share > 0) progress_.advance(share);
  }

 private:
  // A fragment is consumed by its own plane alone, and none is dropped however small it is.
  // Either shortcut lets a watertight mesh leak.
  Side sideOf(const Fragment& fragment, const Splitter& splitter) const {
    if (fragment.plane == splitter.sharedPlane) return Side::On;
    const Side side = classifyFace(fragment.corners, splitter.plane, tolerances_.onPlane);
    return side == Side::On ? Side::Front : side;
  }

  Halves divide(const std::vector<Fragment>& fragments, const Splitter& splitter) const {
    std::vector<Side> sides;
    sides.reserve(fragments.size());
    std::array<size_t, 4> counts{};
    size_t cutCorners = 0;
    for (const Fragment& fragment : fragments) {
      const Side side = sides.emplace_back(sideOf(fragment, splitter));
      ++counts[size_t(side)];
      // Room for a cut on every edge, since rounding can leave a sliver not quite convex.
      if (side == Side::Spanning) cutCorners += 2 * fragment.corners.size();
    }
    Halves halves;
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

  void cut(const Fragment& whole, const Planed& plane, Halves& halves) const {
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
  const Tolerances& tolerances_;
  Progress& progress_;
};

}  // namespace

std::vector<uint32_t> Tree::groupLeaves(uint32_t most) const {
  std::vector<uint32_t> groups(nodes.size() + 1);
  for (std::vector<Subtree> pending = {root()}; !pending.empty();) {
    const Subtree part = pending.back();
    pending.pop_back();
    if (part.isLeaf() || part.nodeCount < most)
      std::fill(groups.begin() + part.firstLeaf, groups.begin() + part.endLeaf(), part.firstLeaf);
    else
      pending.insert(pending.end(), {front(part), back(part)});
  }
  return groups;
}

Tree buildTree(const Faces& faces, const Tolerances& tolerances, Progress& progress) {
  std::vector<Fragment> fragments;
  fragments.reserve(faces.faces.size());
  for (const Face& face : faces.faces)
    fragments.push_back({faces.cornersOf(face), face.plane,
                         face.area * (face.barrier == Barrier::Door ? kDoorWeight : 1)});
  parallelSort(fragments, [](const Fragment& a, const Fragment& b) {
    return std::pair(a.plane, a.corners.data()) < std::pair(b.plane, b.corners.data());
  });
  Tree tree;
  Builder(faces, tolerances, progress).build(std::move(fragments), 0, 1, tree.nodes);
  return tree;
}

}  // namespace warren
