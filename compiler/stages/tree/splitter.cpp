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
/// The cosines from which a plane counts as square to an axis, and as parallel to another.
constexpr double kSquare = 0.9999;
constexpr double kParallel = 0.999999;

using Sample = boost::container::static_vector<const Fragment*, kSampleSize>;

struct Candidate {
  Splitter splitter;
  double weight = 0;  // of the fragments that lie in it
};
using Candidates = boost::container::static_vector<Candidate, kFaceCandidates + 4>;

struct Census {
  double front, back, split;  // shares of the sample

  double balance() const { return std::min(front, back); }
};

Census takeCensus(const Sample& sample, const Planed& plane, double thickness) {
  std::array<int, 4> sides{};
  for (const Fragment* fragment : sample)
    ++sides[size_t(classifyFace(fragment->corners, plane, thickness))];
  auto share = [&](Side side) { return sides[size_t(side)] / double(sample.size()); };
  return {share(Side::Front), share(Side::Back), share(Side::Spanning)};
}

/// The planes that the most area lies in.
Candidates heaviestPlanes(std::span<const Fragment> fragments, std::span<const Planed> planes) {
  Candidates heaviest;
  for (size_t next = 0; next < fragments.size();) {
    const uint32_t plane = fragments[next].plane;
    double weight = 0;
    for (; next < fragments.size() && fragments[next].plane == plane; ++next)
      weight += fragments[next].weight;
    if (heaviest.size() == kFaceCandidates && weight <= heaviest.back().weight) continue;
    if (heaviest.size() == kFaceCandidates) heaviest.pop_back();
    heaviest.insert(std::ranges::upper_bound(heaviest, weight, std::greater(), &Candidate::weight),
                    {{planes[plane], plane}, weight});
  }
  return heaviest;
}

/// Planes that halve the fragments, for where they are many and small.
void addHalvingPlanes(const Sample& sample, std::span<const Planed> planes,
                      Candidates& candidates) {
  boost::container::static_vector<Vec3d, kSampleSize> middles;
  for (const Fragment* fragment : sample) middles.push_back(boundsOf(fragment->corners).centre());
  const auto median = middles.begin() + ptrdiff_t(middles.size() / 2);
  for (int axis = 0; axis < 3; ++axis) {
    std::ranges::nth_element(middles, median, {}, [&](Vec3d middle) { return middle[axis]; });
    Vec3d normal;
    normal[axis] = 1;
    candidates.push_back({{Planed::fromNormal(normal, *median), kNone}});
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

/// The area of a plane's section through a box, roughly.
double sectionOf(const Planed& plane, const Boundsd& box) {
  const auto [x, y, z] = box.size();
  return dot(absolute(plane.normal), Vec3d{y * z, z * x, x * y});
}

/// A good plane near the root parts the fragments evenly, cuts few, and leaves a small portal: its
/// section through the node is small, and faces cover much of it. One along an axis makes cells
/// that fill their bounds, which is what the visibility search sees from.
double scoreOf(const Candidate& candidate, const Census& census, double section) {
  constexpr double kWorthOfCover = 5;     // a solid wall beats a plane through empty space sixfold
  constexpr double kCostOfSplits = 4;     // cutting a quarter of the fragments halves the score
  constexpr double kWorthOfSlant = 0.3;   // a slanted wall must be three times as good
  constexpr double kLeastBalance = 0.02;  // an outer wall parts nothing, but is still of use
  const Vec3d normal = absolute(candidate.splitter.plane.normal);
  return (1 + kWorthOfCover * candidate.weight / section) * (kLeastBalance + census.balance()) *
         (normal[longestAxis(normal)] > kSquare ? 1 : kWorthOfSlant) /
         (section * (1 + kCostOfSplits * census.split));
}

/// The ends of walls that poke a hair past the node's side can pass for half of it. The wafer of a
/// leaf that a plane through them cuts off would join the air to the solid.
bool hasRoomOnBothSides(const Sample& sample, const Planed& halving, double gap) {
  const Census census = takeCensus(sample, halving, gap);
  return census.split > 0 || census.balance() > 0;
}

/// A halving plane that all but matches a face's gives way to it. The wafer of a leaf between the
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
  Candidates candidates = heaviestPlanes(fragments, planes);
  if (candidates.size() == 1) return candidates[0].splitter;

  Sample sample;
  Boundsd bounds;
  const size_t sampleSize = std::min(fragments.size(), kSampleSize);
  for (size_t i = 0; i < sampleSize; ++i) {
    sample.push_back(&fragments[i * fragments.size() / sampleSize]);
    bounds.add(boundsOf(sample.back()->corners));
  }
  if (!isSmall) addHalvingPlanes(sample, planes, candidates);

  Splitter best = candidates[0].splitter;
  double bestScore = 0;
  for (const Candidate& candidate : candidates) {
    const Census census = takeCensus(sample, candidate.splitter.plane, thickness);
    if (candidate.splitter.facePlane == kNone && census.balance() < kLeastHalving) continue;
    const double section = sectionOf(candidate.splitter.plane, bounds) + thickness;
    if (depth < kOuterWalls && census.split == 0 && census.balance() == 0 &&
        candidate.weight > kCoverOfOuterWall * section)
      return candidate.splitter;
    const double score = isSmall                   ? 1 / (1 + census.split)
                         : depth < kBalancingDepth ? scoreOf(candidate, census, section)
                                                   : census.balance();
    if (score <= bestScore) continue;
    if (candidate.splitter.facePlane == kNone &&
        !hasRoomOnBothSides(sample, candidate.splitter.plane, tolerances.gap))
      continue;
    bestScore = score;
    best = candidate.splitter;
    if (isSmall && census.split == 0) break;
  }
  return best.facePlane == kNone ? preferFacePlane(best.plane, fragments, planes, tolerances.gap)
                                 : best;
}

}  // namespace warren
