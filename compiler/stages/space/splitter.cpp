#include "compiler/stages/space/splitter.hpp"

#include <boost/container/static_vector.hpp>

#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// Candidates are judged on at most this many fragments, evenly drawn.
constexpr size_t kSampleSize = 96;
constexpr size_t kFaceCandidates = 8;
/// Up to this many fragments, the shape of the tree matters little, and only its size counts.
constexpr size_t kSmallNode = 12;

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
Candidates heaviestPlanes(std::span<const Fragment> fragments, std::span<const Planed> planes,
                          size_t most) {
  // Fragments stay in the order of their planes.
  Candidates heaviest;
  for (size_t next = 0; next < fragments.size();) {
    const uint32_t plane = fragments[next].plane;
    double weight = 0;
    for (; next < fragments.size() && fragments[next].plane == plane; ++next)
      weight += fragments[next].weight;
    if (heaviest.size() == most && weight <= heaviest.back().weight) continue;
    if (heaviest.size() == most) heaviest.pop_back();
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

/// A good plane near the root parts the fragments evenly, cuts few, and leaves a small portal: its
/// section through the node is small, and faces cover much of it. One along an axis makes cells
/// that fill their bounds, which is what the visibility search sees from.
double scoreOf(const Candidate& candidate, const Census& census, Vec3d nodeSize, double thickness) {
  constexpr double kWorthOfCover = 5;
  constexpr double kCostOfSplits = 4;
  constexpr double kWorthOfSlant = 0.3;
  constexpr double kLeastBalance = 0.02;
  const Vec3d normal = absolute(candidate.splitter.plane.normal);
  const auto [x, y, z] = nodeSize;
  const double section = dot(normal, Vec3d{y * z, z * x, x * y}) + thickness;
  return (1 + kWorthOfCover * candidate.weight / section) * (kLeastBalance + census.balance()) *
         (normal[longestAxis(normal)] > 0.9999 ? 1 : kWorthOfSlant) /
         (section * (1 + kCostOfSplits * census.split));
}

/// The ends of walls that poke a hair past the node's side can pass for half of it. The sheet of a
/// leaf that a plane through them cuts off would join the air to the solid.
bool hasRoomOnBothSides(const Sample& sample, const Planed& halving, double gap) {
  const Census census = takeCensus(sample, halving, gap);
  return census.split > 0 || census.balance() > 0;
}

/// A halving plane that all but matches a face's gives way to it. The sheet of a leaf between the
/// two would pass under the walls that end there, and join the air to the solid.
Splitter preferFacePlane(const Planed& halving, std::span<const Fragment> fragments,
                         std::span<const Planed> planes, double gap) {
  for (const Fragment& fragment : fragments)
    if (std::abs(dot(planes[fragment.plane].normal, halving.normal)) > 0.999999 &&
        classifyFace(fragment.corners, halving, gap) == Side::On)
      return {planes[fragment.plane], fragment.plane};
  return {halving, kNone};
}

}  // namespace

Splitter chooseSplitter(std::span<const Fragment> fragments, std::span<const Planed> planes,
                        const Tolerances& tolerances) {
  const double thickness = tolerances.onPlane;
  const bool isSmall = fragments.size() <= kSmallNode;
  Candidates candidates =
      heaviestPlanes(fragments, planes, isSmall ? kFaceCandidates / 2 : kFaceCandidates);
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
    if (candidate.splitter.sharedPlane == kNone && census.balance() < 0.15) continue;
    const double score = isSmall ? (candidate.weight + thickness) / (1 + 16 * census.split)
                                 : scoreOf(candidate, census, bounds.size(), thickness);
    if (score <= bestScore) continue;
    if (candidate.splitter.sharedPlane == kNone &&
        !hasRoomOnBothSides(sample, candidate.splitter.plane, tolerances.gap))
      continue;
    bestScore = score;
    best = candidate.splitter;
  }
  return best.sharedPlane == kNone ? preferFacePlane(best.plane, fragments, planes, tolerances.gap)
                                   : best;
}

}  // namespace warren
