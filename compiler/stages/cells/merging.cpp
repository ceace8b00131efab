// Neighbours are merged greedily, the cheapest first, as in van de Panne and Stewart, "Effective
// compression techniques for precomputed visibility" (1999). The cost of a merge is how much the
// mean view would grow. Sight goes both ways, so the cost has two parts: whoever saw only one of
// the two cells now lists both, and the walls between the two no longer hide anything.
//
// The cost is estimated from samples, so it may be wrong. That loses culling and never correctness,
// since any connected set of leaves is a valid cell.
#include "compiler/stages/cells/merging.hpp"

#include <bit>
#include <queue>

#include "compiler/stages/cells/viewers.hpp"
#include "compiler/support/disjoint_sets.hpp"

namespace warren {
namespace {

/// The mean view would grow by this share if every cell of a draft were merged at the greatest cost
/// that is allowed.
constexpr double kGrowthOfView = 0.03;
/// A cell in open space slows both the compile and each view. So the allowed cost also grows with
/// the square of the portals that a viewer tests. At this many, it is the whole mean view.
constexpr double kPortalsToMergeAll = 180'000;
/// The parts of one room see different things through its doors. If they see fewer triangles than
/// this in all, which a GPU draws in no time, the room is left whole.
constexpr double kFewTriangles = 768;

double viewersOf(const CellSample& cell) {
  int count = 0;
  for (const uint64_t word : cell.seenBy) count += std::popcount(word);
  return count;
}

/// Counts the viewers that see `cell` but not `other`.
double viewersOfOnly(const CellSample& cell, const CellSample& other) {
  int count = 0;
  for (size_t word = 0; word < cell.seenBy.size(); ++word)
    count += std::popcount(cell.seenBy[word] & ~other.seenBy[word]);
  return count;
}

double viewersOfEither(const CellSample& a, const CellSample& b) {
  return viewersOf(a) + viewersOfOnly(b, a);
}

/// Returns what a merge adds to the views of those who saw only one of the two cells.
double costToViewers(const CellSample& a, const CellSample& b) {
  return a.weight * viewersOfOnly(b, a) + b.weight * viewersOfOnly(a, b);
}

class CellMerger {
 public:
  CellMerger(const Geometry& geometry, const Faces& faces, const Draft& draft,
             std::vector<CellSample> samples)
      : geometry_(geometry),
        faces_(faces),
        cells_(std::move(samples)),
        sets_(cells_.size()),
        versions_(cells_.size()),
        beyondDoors_(cells_.size()) {
    for (uint32_t cell = 0; cell < cells_.size(); ++cell)
      if (draft.graph.cells[cell].isPlayable)
        meanView_ += cells_[cell].weight * viewersOf(cells_[cell]);
    for (const CellGraph::Portal& portal : draft.graph.portals) {
      if (portal.door == kNone) continue;
      beyondDoors_[portal.front].push_back(portal.back);
      beyondDoors_[portal.back].push_back(portal.front);
    }
  }

  /// Does what mergeCells() says. One merge may add at most `share` to the mean view, unless there
  /// are still more cells than are wanted.
  std::vector<uint32_t> run(const Draft& draft, Range<uint32_t> wanted, double share) {
    const double allowedCost = share * meanView_;
    std::priority_queue<Merge> merges;
    auto offer = [&](const Merge& merge) {
      if (merge.cost <= allowedCost || draft.graph.size() > wanted.most) merges.push(merge);
    };
    for (const CellGraph::Portal& portal : draft.graph.portals)
      if (draft.graph.cells[portal.front].isPlayable == draft.graph.cells[portal.back].isPlayable)
        offer(estimate(portal.front, portal.back));
    for (const auto [a, b] : draft.voidNeighbours) offer(estimate(a, b));

    // A merge is brought up to date only when its turn comes, which spares most of the rays.
    uint32_t count = draft.graph.size();
    while (count > wanted.least && !merges.empty()) {
      const Merge merge = merges.top();
      if (merge.cost > allowedCost && count <= wanted.most) break;
      merges.pop();
      const uint32_t a = sets_.find(merge.a);
      const uint32_t b = sets_.find(merge.b);
      if (a == b || hasDoorBetween(a, b)) continue;
      const bool isStale = a != merge.a || b != merge.b || merge.version != versionOf(a, b);
      if (isStale) {
        offer(estimate(a, b));
      } else if (!merge.countsWalls) {
        offer({costWithWalls(merge), a, b, merge.version, true});
      } else {
        join(std::min(a, b), std::max(a, b));
        --count;
      }
    }
    return sets_.numberSets([](uint32_t /*cell*/) { return true; });
  }

 private:
  struct Merge {
    /// A priority queue gives the greatest first, so the cheapest merge counts as the greatest.
    bool operator<(const Merge& other) const {
      return std::tie(cost, a, b) > std::tie(other.cost, other.a, other.b);
    }

    double cost;  ///< The cost is in viewers times weight.
    uint32_t a, b;
    uint32_t version;
    bool countsWalls = false;
  };

  /// The version of a pair changes whenever either of its cells grows.
  uint32_t versionOf(uint32_t a, uint32_t b) const { return versions_[a] + versions_[b]; }

  /// Gives a merge the least cost that it can have, which needs no rays.
  Merge estimate(uint32_t first, uint32_t second) const {
    const CellSample& a = cells_[first];
    const CellSample& b = cells_[second];
    // Sight goes both ways, so two cells see about the share of the level that sees them.
    const double shareSeen = viewersOfEither(a, b) / double(kViewersInWord * a.seenBy.size());
    const bool seesFew = shareSeen * geometry_.mesh.geometrySize < kFewTriangles;
    return {seesFew ? 0 : costToViewers(a, b), first, second, versionOf(first, second)};
  }

  /// Casts lines from one cell to the other, and counts those that a wall stops. None is stopped if
  /// the two make a convex room.
  int countBlockedLines(const CellSample& a, const CellSample& b) const {
    auto hides = [&](uint32_t triangle) {
      const uint32_t face = faces_.triangleFaces[triangle];
      return face != kNone && faces_.faces[face].barrier == Barrier::Opaque;
    };
    int blocked = 0;
    for (size_t i = 0; i < a.points.size(); ++i)
      if (geometry_.tracer.isBlocked(a.points[i], b.points[i], hides)) ++blocked;
    return blocked;
  }

  /// Returns the full cost of a merge, with what the walls between the two cells no longer hide.
  double costWithWalls(const Merge& estimated) const {
    const CellSample& a = cells_[estimated.a];
    const CellSample& b = cells_[estimated.b];
    const int blocked = countBlockedLines(a, b);
    // One blocked line is no sign of a wall, since it may end in a doorway or a niche.
    if (estimated.cost == 0 && blocked <= 1) return 0;
    const double shareBlocked = blocked / double(a.points.size());
    const double viewers = std::max(viewersOfEither(a, b), 1.0);
    return costToViewers(a, b) + shareBlocked * std::min(a.weight, b.weight) * viewers;
  }

  bool hasDoorBetween(uint32_t a, uint32_t b) {
    return std::ranges::any_of(beyondDoors_[a],
                               [&](uint32_t cell) { return sets_.find(cell) == b; });
  }

  void join(uint32_t kept, uint32_t gone) {
    cells_[kept].absorb(cells_[gone]);
    std::ranges::copy(beyondDoors_[gone], back_inserter(beyondDoors_[kept]));
    sets_.join(kept, gone);
    ++versions_[kept];
  }

  const Geometry& geometry_;
  const Faces& faces_;
  std::vector<CellSample> cells_;  ///< A merged cell's sample is in the place of its first part.
  double meanView_ = 0;            ///< The mean view is in viewers times weight, as costs are.
  DisjointSets sets_;
  std::vector<uint32_t> versions_;
  std::vector<std::vector<uint32_t>> beyondDoors_;  ///< Each cell lists those behind its doors.
};

}  // namespace

std::vector<uint32_t> mergeCells(const Geometry& geometry, const Bsp& bsp, const Draft& draft,
                                 Range<uint32_t> wanted) {
  auto [samples, portalsInView] = sampleViewers(geometry, bsp.tree, draft);
  const double openness = portalsInView / kPortalsToMergeAll;
  const double share = kGrowthOfView / draft.graph.size() + openness * openness;
  return CellMerger(geometry, bsp.faces, draft, std::move(samples)).run(draft, wanted, share);
}

}  // namespace warren
