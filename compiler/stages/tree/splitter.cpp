// Any face's plane gives a right tree, but the choice decides its size and the shape of the cells,
// which are cut along its upper splitters. So near the root, walls that part rooms come first.
#include "compiler/stages/tree/splitter.hpp"

#include <boost/container/static_vector.hpp>

#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// Candidates are judged on at most this many fragments, evenly drawn.
constexpr size_t kSampleSize = 96;
constexpr size_t kFaceCandidates = 8;
/// This many walls that have the whole level on one side go first. Each then spans any hole in it,
/// so that the hole is one portal.
constexpr uint32_t kOuterWalls = 6;
constexpr double kCoverOfOuterWall = 0.25;
/// From this depth on only balance counts, which keeps a long row of doors within the format's
/// depth.
constexpr uint32_t kBalancingDepth = 64;
/// A halving plane uses up no face, so it must leave at least this share on each side.
constexpr double kLeastHalving = 0.15;
/// A plane is square to an axis from this cosine on.
constexpr double kSquare = 0.9999;
/// Two planes are parallel from this cosine on.
constexpr double kParallel = 0.999999;

using FragmentSample = boost::container::static_vector<const Fragment*, kSampleSize>;

struct SplitterCandidate {
  Splitter splitter;
  double weight = 0;  ///< This sums the weights of the fragments that lie in its plane.
};
using SplitterCandidates = boost::container::static_vector<SplitterCandidate, kFaceCandidates + 4>;

/// The shares of a sample that lie in front of a plane, behind it, and across it.
struct SideShares {
  double front, back, split;

  double balance() const { return std::min(front, back); }
};

SideShares sideSharesOf(const FragmentSample& sample, const Planed& plane, double thickness) {
  std::array<int, 4> sides{};
  for (const Fragment* fragment : sample)
    ++sides[size_t(classifyFace(fragment->corners, plane, thickness))];
  auto share = [&](Side side) { return sides[size_t(side)] / double(sample.size()); };
  return {share(Side::Front), share(Side::Back), share(Side::Spanning)};
}

/// Returns the planes that the most weight lies in, the heaviest first.
SplitterCandidates heaviestPlanes(std::span<const Fragment> fragments,
                                  std::span<const Planed> planes) {
  SplitterCandidates heaviest;
  for (size_t next = 0; next < fragments.size();) {
    const uint32_t plane = fragments[next].plane;
    double weight = 0;
    for (; next < fragments.size() && fragments[next].plane == plane; ++next)
      weight += fragments[next].weight;
    if (heaviest.size() == kFaceCandidates && weight <= heaviest.back().weight) continue;
    if (heaviest.size() == kFaceCandidates) heaviest.pop_back();
    heaviest.insert(
        std::ranges::upper_bound(heaviest, weight, std::greater(), &SplitterCandidate::weight),
        {{planes[plane], plane}, weight});
  }
  return heaviest;
}

/// Adds planes that halve the sample, one square to each axis and one along an edge. Where the
/// fragments are many and small, no face's own plane may part them evenly.
void addHalvingPlanes(const FragmentSample& sample, std::span<const Planed> planes,
                      SplitterCandidates& candidates) {
  boost::container::static_vector<Vec3d, kSampleSize> middles;
  for (const Fragment* fragment : sample) middles.push_back(boundsOf(fragment->corners).centre());
  const auto median = middles.begin() + ptrdiff_t(middles.size() / 2);
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::nth_element(middles, median, {}, [&](Vec3d middle) { return middle[axis]; });
    Vec3d normal;
    normal[axis] = 1;
    // Adding zero turns -0 into 0, so that it does not matter which of equal middles is the median.
    candidates.push_back({{Planed::fromNormal(normal, normal * ((*median)[axis] + 0)), kNone}});
  }
  // No axis parts a fan of faces, but a plane through one of its spokes does.
  const Fragment& some = *sample[sample.size() / 2];
  size_t longest = 0;
  auto edgeLength = [&](size_t edge) {
    return distance(some.corners[edge], some.corners[(edge + 1) % some.corners.size()]);
  };
  for (size_t edge = 1; edge < some.corners.size(); ++edge)
    if (edgeLength(edge) > edgeLength(longest)) longest = edge;
  candidates.push_back({{edgePlane(some.corners, planes[some.plane].normal, longest), kNone}});
}

/// Estimates the area of a plane's section through a box, as that of the box's shadow on it.
double sectionOf(const Planed& plane, const Boundsd& box) {
  const auto [x, y, z] = box.size();
  return dot(absolute(plane.normal), Vec3d{y * z, z * x, x * y});
}

/// A good plane near the root parts the fragments evenly, cuts few, and leaves a small portal: its
/// section through the node is small, and faces cover much of it. One along an axis makes cells
/// that fill their bounds, which is what the visibility search sees from.
double scoreOf(const SplitterCandidate& candidate, const SideShares& shares, double section) {
  // A solid wall beats a plane through empty space sixfold.
  constexpr double kWorthOfCover = 5;
  // Cutting a quarter of the fragments halves the score.
  constexpr double kCostOfSplits = 4;
  // A slanted wall must be three times as good.
  constexpr double kWorthOfSlant = 0.3;
  // An outer wall parts nothing, but is still of use.
  constexpr double kLeastBalance = 0.02;
  const Vec3d normal = absolute(candidate.splitter.plane.normal);
  const double cover = 1 + kWorthOfCover * candidate.weight / section;
  const double balance = kLeastBalance + shares.balance();
  const double squareness = normal[longestAxis(normal)] > kSquare ? 1 : kWorthOfSlant;
  const double splitting = 1 + kCostOfSplits * shares.split;
  return cover * balance * squareness / (section * splitting);
}

/// The ends of walls that poke a hair past the node's side can pass for half of it. The very thin
/// leaf that a plane through them cuts off would join the air to the solid.
bool hasRoomOnBothSides(const FragmentSample& sample, const Planed& halving, double gap) {
  const SideShares shares = sideSharesOf(sample, halving, gap);
  return shares.split > 0 || shares.balance() > 0;
}

/// A halving plane that all but matches a face's gives way to it. The very thin leaf between the
/// two would pass under the walls that end there, and join the air to the solid.
Splitter preferFacePlane(const Planed& halving, std::span<const Fragment> fragments,
                         std::span<const Planed> planes, double gap) {
  for (const Fragment& fragment : fragments)
    if (std::abs(dot(planes[fragment.plane].normal, halving.normal)) > kParallel &&
        classifyFace(fragment.corners, halving, gap) == Side::On)
      return {planes[fragment.plane], fragment.plane};
  return {halving, kNone};
}

}  // namespace

Splitter chooseSplitter(std::span<const Fragment> fragments, std::span<const Planed> planes,
                        uint32_t depth, bool isSmall, const Tolerances& tolerances) {
  const double thickness = tolerances.onPlane;
  SplitterCandidates candidates = heaviestPlanes(fragments, planes);
  if (candidates.size() == 1) return candidates[0].splitter;

  FragmentSample sample;
  Boundsd bounds;
  const size_t sampleSize = std::min(fragments.size(), kSampleSize);
  for (size_t i = 0; i < sampleSize; ++i) {
    sample.push_back(&fragments[i * fragments.size() / sampleSize]);
    bounds.add(boundsOf(sample.back()->corners));
  }
  if (!isSmall) addHalvingPlanes(sample, planes, candidates);

  Splitter best = candidates[0].splitter;
  double bestScore = 0;
  for (const SplitterCandidate& candidate : candidates) {
    const Splitter& splitter = candidate.splitter;
    const SideShares shares = sideSharesOf(sample, splitter.plane, thickness);
    if (splitter.isHalving() && shares.balance() < kLeastHalving) continue;
    const double section = sectionOf(splitter.plane, bounds) + thickness;
    const bool hasAllOnOneSide = shares.split == 0 && shares.balance() == 0;
    const bool isOuterWall = hasAllOnOneSide && candidate.weight > kCoverOfOuterWall * section;
    if (depth < kOuterWalls && isOuterWall) return splitter;

    double score = shares.balance();
    if (isSmall)
      score = 1 / (1 + shares.split);
    else if (depth < kBalancingDepth)
      score = scoreOf(candidate, shares, section);
    if (score <= bestScore) continue;
    if (splitter.isHalving() && !hasRoomOnBothSides(sample, splitter.plane, tolerances.gap))
      continue;
    bestScore = score;
    best = splitter;
    if (isSmall && shares.split == 0) break;
  }
  return best.isHalving() ? preferFacePlane(best.plane, fragments, planes, tolerances.gap) : best;
}

}  // namespace warren
