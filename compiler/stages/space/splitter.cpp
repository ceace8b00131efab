#include "compiler/stages/space/splitter.hpp"

#include <boost/container/static_vector.hpp>
#include <cstdlib>

#include "compiler/support/polygon.hpp"

namespace warren {
static double tune(const char* n, double d) {
  const char* e = std::getenv(n);
  return e ? atof(e) : d;
}
namespace {

const double kA = tune("A", 30), kB = tune("B", 0.02), kC = tune("C", 4), kD = tune("D", 12),
             kG = tune("G", 1), kH = tune("H", 1), kI = tune("I", 1), kE = tune("E", 0.5),
             kF = tune("F", 8);

/// Candidates are judged on at most this many fragments, evenly drawn.
constexpr size_t kSampleSize = 96;
constexpr size_t kFaceCandidates = 16;
/// Up to this many fragments, the shape of the tree matters little, and only its size counts.
const size_t kSmallNode = size_t(kD);

using Sample = boost::container::static_vector<const Fragment*, kSampleSize>;

struct Candidate {
  Splitter splitter;
  double weight = 0;  // of the fragments that lie in it
};
using Candidates = boost::container::static_vector<Candidate, kFaceCandidates + 4>;

struct Census {
  double front, back, split;  // shares of the sample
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

}  // namespace

Splitter chooseSplitter(std::span<const Fragment> fragments, std::span<const Planed> planes,
                        double thickness) {
  const bool isSmall = fragments.size() <= kSmallNode;
  Candidates candidates = heaviestPlanes(fragments, planes, isSmall ? 4 : size_t(kF));
  if (candidates.size() == 1) return candidates[0].splitter;

  Sample sample;
  Boundsd bounds;
  const size_t sampleSize = std::min(fragments.size(), kSampleSize);
  for (size_t i = 0; i < sampleSize; ++i) {
    sample.push_back(&fragments[i * fragments.size() / sampleSize]);
    bounds.add(boundsOf(sample.back()->corners));
  }
  if (!isSmall) addHalvingPlanes(sample, planes, candidates);

  const Vec3d size = bounds.size();
  const Vec3d sections{size.y * size.z, size.z * size.x, size.x * size.y};
  const double meanSection = (sections.x + sections.y + sections.z) / 3 + thickness;
  Splitter best = candidates[0].splitter;
  double bestScore = 0;
  for (const auto& [splitter, weight] : candidates) {
    const Census census = takeCensus(sample, splitter.plane, thickness);
    const double balance = std::min(census.front, census.back);
    if (splitter.sharedPlane == kNone && balance < 0.15) continue;
    const double section = dot(absolute(splitter.plane.normal), sections);
    const double covered = weight / (kE * section + (1 - kE) * meanSection + thickness);
    double score = isSmall ? (weight + thickness) / (1 + 16 * census.split)
                           : (1 + kA * covered) * (kB + balance) / (1 + kC * census.split) /
                                 (kE * section / meanSection + 1 - kE);
    if (std::abs(splitter.plane.normal[longestAxis(splitter.plane.normal)]) < 0.9999)
      score *= isSmall ? kH : kG;
    if (splitter.sharedPlane == kNone) score *= kI;
    if (score <= bestScore) continue;
    bestScore = score;
    best = splitter;
  }
  return best;
}

}  // namespace warren
