// Neighbours are merged greedily, the least harmful first, as in van de Panne and Stewart,
// "Effective compression techniques for precomputed visibility" (1999). The harm is the share by
// which the mean view would grow. Sight goes both ways, so it has two parts: whoever saw only one
// of the two cells now lists both, and the walls between the two no longer hide anything.
//
// The harm is estimated from samples, so it may be wrong. That costs culling and never correctness:
// any connected set of leaves is a sound cell.
#include "compiler/stages/cells/merging.hpp"

#include <bit>
#include <queue>

#include "compiler/stages/cells/viewers.hpp"
#include "compiler/support/disjoint_sets.hpp"

namespace warren {
namespace {

/// The share by which the mean view would grow if every merge of a draft did the most harm allowed.
constexpr double kHarmOfDraft = 0.03;
/// A cell in open space is dear, in the compile and in each view. So its price also grows with the
/// square of the portals that a viewer tests, and at this many it may add the whole mean view.
constexpr double kPortalsOfEndlessPrice = 180'000;
/// The parts of one room see different things through its doors. If they see fewer triangles than
/// this in all, which a GPU draws in no time, the room is left whole.
constexpr double kFewTriangles = 768;

/// The viewers that see the first cell and not the second.
double onlyOf(const CellSample& a, const CellSample& b) {
  int count = 0;
  for (size_t word = 0; word < a.seenBy.size(); ++word)
    count += std::popcount(a.seenBy[word] & ~b.seenBy[word]);
  return count;
}

double viewersOf(const CellSample& cell) {
  int count = 0;
  for (const uint64_t word : cell.seenBy) count += std::popcount(word);
  return count;
}

class Merger {
 public:
  Merger(const Geometry& geometry, const Faces& faces, const Draft& draft,
         std::vector<CellSample> samples)
      : geometry_(geometry),
        faces_(faces),
        cells_(std::move(samples)),
        sets_(cells_.size()),
        versions_(cells_.size()),
        beyondDoors_(cells_.size()) {
    for (const CellSample& cell : cells_) meanSight_ += cell.weight * viewersOf(cell);
    for (const CellGraph::Portal& portal : draft.graph.portals) {
      if (portal.door == kNone) continue;
      beyondDoors_[portal.front].push_back(portal.back);
      beyondDoors_[portal.back].push_back(portal.front);
    }
  }

  /// `share` is the most that one merge may add to the mean view.
  void run(const CellGraph& draft, Range<uint32_t> wanted, double share) {
    const double price = share * meanSight_;
    auto offer = [&](const Merge& merge) {
      if (merge.harm <= price || draft.size() > wanted.most) merges_.push(merge);
    };
    for (const CellGraph::Portal& portal : draft.portals)
      if (!draft.cells[portal.front].seesEverything && !draft.cells[portal.back].seesEverything)
        offer(leastHarm(portal.front, portal.back));

    // A merge is judged anew only when its turn comes, and rays are cast only then.
    for (uint32_t count = draft.size(); count > wanted.least && !merges_.empty();) {
      Merge merge = merges_.top();
      if (merge.harm > price && count <= wanted.most) break;
      merges_.pop();
      const uint32_t a = sets_.find(merge.a);
      const uint32_t b = sets_.find(merge.b);
      if (a == b || hasDoorBetween(a, b)) continue;
      if (a != merge.a || b != merge.b || merge.version != versions_[a] + versions_[b]) {
        offer(leastHarm(a, b));
      } else if (!std::exchange(merge.isWhole, true)) {
        merge.harm = wholeHarm(merge);
        offer(merge);
      } else {
        join(std::min(a, b), std::max(a, b));
        --count;
      }
    }
  }

  std::vector<uint32_t> numbers() {
    std::vector<uint32_t> numbers(cells_.size());
    for (uint32_t cell = 0, count = 0; cell < numbers.size(); ++cell)
      numbers[cell] = sets_.find(cell) == cell ? count++ : numbers[sets_.find(cell)];
    return numbers;
  }

 private:
  struct Merge {
    double harm;  // in viewers times weight
    uint32_t a, b;
    uint32_t version;
    bool isWhole = false;

    bool operator<(const Merge& other) const {
      return std::tie(harm, a, b) > std::tie(other.harm, other.a, other.b);
    }
  };

  /// The least that it can be, which needs no rays.
  Merge leastHarm(uint32_t first, uint32_t second) const {
    const CellSample& a = cells_[first];
    const CellSample& b = cells_[second];
    const double shareSeen =
        (viewersOf(a) + onlyOf(b, a)) / double(kViewersInWord * a.seenBy.size());
    const bool seesFew = shareSeen * geometry_.mesh.geometrySize < kFewTriangles;
    return {seesFew ? 0 : harmToSight(a, b), first, second, versions_[first] + versions_[second]};
  }

  static double harmToSight(const CellSample& a, const CellSample& b) {
    return a.weight * onlyOf(b, a) + b.weight * onlyOf(a, b);
  }

  /// The share of the lines between the two that a wall stops. It is 0 if they make a convex room.
  double shareBlocked(const CellSample& a, const CellSample& b) const {
    auto hides = [&](uint32_t triangle) {
      const uint32_t face = faces_.triangleFaces[triangle];
      return face != kNone && faces_.faces[face].barrier == Barrier::Opaque;
    };
    int blocked = 0;
    for (size_t i = 0; i < a.points.size(); ++i)
      blocked += geometry_.tracer.isBlocked(a.points[i], b.points[i], hides) ? 1 : 0;
    return blocked / double(a.points.size());
  }

  double wholeHarm(const Merge& least) const {
    const CellSample& a = cells_[least.a];
    const CellSample& b = cells_[least.b];
    const double blocked = shareBlocked(a, b);
    // One line may end in a doorway or a niche.
    if (least.harm == 0 && blocked * double(a.points.size()) <= 1) return 0;
    const double viewers = std::max(viewersOf(a) + onlyOf(b, a), 1.0);
    return harmToSight(a, b) + blocked * std::min(a.weight, b.weight) * viewers;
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
  std::vector<CellSample> cells_;  // of a merged cell, in the place of its first part
  double meanSight_ = 0;           // the viewers that see a cell, by weight
  DisjointSets sets_;
  std::vector<uint32_t> versions_;
  std::vector<std::vector<uint32_t>> beyondDoors_;
  std::priority_queue<Merge> merges_;
};

}  // namespace

std::vector<uint32_t> mergeCells(const Geometry& geometry, const Bsp& bsp, const Draft& draft,
                                 Range<uint32_t> wanted) {
  auto [samples, portalsInView] = sampleViewers(geometry, bsp.tree, draft);
  Merger merger(geometry, bsp.faces, draft, std::move(samples));
  const double openness = portalsInView / kPortalsOfEndlessPrice;
  merger.run(draft.graph, wanted, kHarmOfDraft / draft.graph.size() + openness * openness);
  return merger.numbers();
}

}  // namespace warren
