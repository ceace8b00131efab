// Neighbours are merged greedily, the cheapest first, as in van de Panne and Stewart, "Effective
// compression techniques for precomputed visibility" (1999). The cost of a merge is how much the
// mean view would grow. Sight goes both ways, so the cost has two parts: whoever saw only one of
// the two cells now lists both, and the walls between the two no longer hide anything.
//
// A large level is judged tile by tile, so that the work for a cell and the choice for it
// do not depend on how much lies beyond.
//
// The cost is estimated from samples, so it may be wrong. That loses culling and never correctness,
// since any connected set of leaves is a valid cell.
#include "compiler/stages/cells/merging.hpp"

#include <bit>
#include <queue>

#include "compiler/stages/cells/tiles.hpp"
#include "compiler/stages/cells/viewers.hpp"
#include "compiler/support/disjoint_sets.hpp"
#include "compiler/support/parallel.hpp"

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
/// A wall parts two cells if it stops this share of the lines between them.
constexpr double kShareOfWall = 0.75;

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
  CellMerger(const RoomJudge& judge, const Tile& tile, const CellGraph& graph,
             std::vector<CellSample> samples, double triangles)
      : judge_(judge),
        tile_(tile),
        graph_(graph),
        triangles_(triangles),
        cells_(std::move(samples)),
        sets_(cells_.size()),
        versions_(cells_.size()),
        beyondDoors_(cells_.size()) {
    for (uint32_t cell = 0; cell < cells_.size(); ++cell)
      if (graph_.cells[cell].isPlayable) meanView_ += cells_[cell].weight * viewersOf(cells_[cell]);
    for (const CellGraph::Portal& portal : graph_.portals) {
      if (portal.door == kNone) continue;
      beyondDoors_[portal.front].push_back(portal.back);
      beyondDoors_[portal.back].push_back(portal.front);
    }
  }

  /// Returns, for each cell, the first of those that it is merged with. One merge may add at most
  /// `share` to the mean view, unless there are still more cells than are wanted.
  std::vector<uint32_t> run(Range<uint32_t> wanted, double share) {
    allowedCost_ = share * meanView_;
    std::priority_queue<Merge> merges;
    auto offer = [&](const Merge& merge) {
      if (merge.cost <= allowedCost_ || graph_.size() > wanted.most) merges.push(merge);
    };
    for (const CellGraph::Portal& portal : graph_.portals)
      if (graph_.cells[portal.front].isPlayable == graph_.cells[portal.back].isPlayable)
        offer(estimate(portal.front, portal.back));
    for (const auto [a, b] : tile_.voidNeighbours) offer(estimate(a, b));

    // A merge is brought up to date only when its turn comes, which spares most of the rays.
    uint32_t count = graph_.size();
    while (count > wanted.least && !merges.empty()) {
      const Merge merge = merges.top();
      if (merge.cost > allowedCost_ && count <= wanted.most) break;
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
    std::vector<uint32_t> firsts(cells_.size());
    for (uint32_t cell = 0; cell < firsts.size(); ++cell) firsts[cell] = sets_.find(cell);
    return firsts;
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
    const bool seesFew = shareSeen * triangles_ < kFewTriangles;
    return {seesFew ? 0 : costToViewers(a, b), first, second, versionOf(first, second)};
  }

  /// Whether two cells are a room and another, or a room and the outdoors.
  bool arePlaces(const CellSample& a, const CellSample& b) const {
    return (a.isIndoors || b.isIndoors) && std::min(a.volume, b.volume) >= judge_.roomVolume();
  }

  /// Returns the full cost of a merge, with what the walls between the two cells no longer hide.
  double costWithWalls(const Merge& estimated) const {
    const CellSample& a = cells_[estimated.a];
    const CellSample& b = cells_[estimated.b];
    const int blocked = judge_.countBlockedLines(a.points, b.points);
    // One blocked line is no sign of a wall, since it may end in a doorway or a niche.
    if (estimated.cost == 0 && blocked <= 1) return 0;
    const double shareBlocked = blocked / double(a.points.size());
    const double viewers = std::max(viewersOfEither(a, b), 1.0);
    const double cost = costToViewers(a, b) + shareBlocked * std::min(a.weight, b.weight) * viewers;
    // A house weighs next to nothing in open country, but its walls are still worth keeping.
    return shareBlocked >= kShareOfWall && arePlaces(a, b) ? cost + allowedCost_ : cost;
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

  const RoomJudge& judge_;
  const Tile& tile_;
  const CellGraph& graph_;
  double triangles_;
  double allowedCost_ = 0;
  std::vector<CellSample> cells_;  ///< A merged cell's sample is in the place of its first part.
  double meanView_ = 0;            ///< The mean view is in viewers times weight, as costs are.
  DisjointSets sets_;
  std::vector<uint32_t> versions_;
  std::vector<std::vector<uint32_t>> beyondDoors_;  ///< Each cell lists those behind its doors.
};

/// Returns the least and the most cells that may be left of a tile.
Range<uint32_t> wantedCounts(CellLimits limits, const Tile& tile, const Draft& draft) {
  if (limits.budget == 0) return {0, limits.mostInTile};
  const auto share =
      uint32_t(uint64_t{limits.budget} * tile.cells.size() / std::max(draft.graph.size(), 1U));
  return {share, share};
}

}  // namespace

Merging mergeCells(const Geometry& geometry, const Tree& tree, const Draft& draft,
                   const RoomJudge& judge, CellLimits limits, ProgressShare progress) {
  const std::vector<CellSample> allSamples = sampleCells(geometry, tree, draft, judge);
  const std::vector<Tile> tiles = divideIntoTiles(draft);
  std::vector<uint32_t> firsts(draft.graph.size());
  parallelFor(tiles.size(), progress, [&](uint32_t index) {
    const Tile& tile = tiles[index];
    std::vector<CellSample> samples;
    double triangles = 0;
    for (const uint32_t cell : tile.cells) {
      samples.push_back(allSamples[cell]);
      triangles += samples.back().triangles;
    }
    const CellGraph graph = graphOf(tile, draft);
    const double openness = sampleViewers(graph, geometry.tolerances, samples) / kPortalsToMergeAll;
    const double share = kGrowthOfView / graph.size() + openness * openness;
    const std::vector<uint32_t> ownFirsts =
        CellMerger(judge, tile, graph, std::move(samples), triangles)
            .run(wantedCounts(limits, tile, draft), share);
    for (size_t cell = 0; cell < ownFirsts.size(); ++cell)
      firsts[tile.cells[cell]] = tile.cells[ownFirsts[cell]];
  });
  DisjointSets cells(firsts.size());
  for (uint32_t cell = 0; cell < firsts.size(); ++cell) cells.join(cell, firsts[cell]);
  Merging merging{cells.numberSets([](uint32_t /*cell*/) { return true; }), {}};
  std::ranges::transform(allSamples, back_inserter(merging.triangles), &CellSample::triangles);
  return merging;
}

}  // namespace warren
