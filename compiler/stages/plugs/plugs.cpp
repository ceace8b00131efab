// The flood is made again as a walk from the middle of one portal to the next, with each step cast
// against the detail. A walk that gets outside proves the leak, and heading for the outside first
// finds one soon. If none does, the pieces that stopped its last steps may be what seals the level.
// That is no proof, but once they are in the tree, its flood settles the matter.
#include "compiler/stages/plugs/plugs.hpp"

#include <queue>

#include "common/box_tree.hpp"
#include "compiler/stages/bvh/box_tree.hpp"
#include "compiler/stages/mesh/samples.hpp"
#include "compiler/stages/plugs/path_finder.hpp"

namespace warren {
namespace {

/// A leaf is tried from this many places, since the first may lie behind furniture.
constexpr uint8_t kMostEntries = 16;

class Walk {
 public:
  Walk(const Geometry& geometry, const Structure& structure, const Tree& tree,
       const LeafGraph& graph)
      : tracer_(geometry.tracer),
        gap_(geometry.tolerances.gap),
        tree_(tree),
        structure_(structure),
        graph_(graph),
        paths_(graph, [](const LeafPortal& /*portal*/) { return true; }),
        remoteness_(graph.leaves.size()),
        entries_(graph.leaves.size()),
        isPassed_(graph.portals.size()) {
    paths_.spread(graph.outside());
    for (uint32_t rank = 0; const uint32_t leaf : paths_.reached()) remoteness_[leaf] = rank++;
  }

  /// Its progress is the share of the leaves that it has entered.
  bool getsOutside(std::span<const Seed> seeds, ProgressShare progress) {
    progress_ = progress;
    for (const Seed& seed : seeds) enter(seed.leaf, seed.point);
    while (!waiting_.empty() && waiting_.top().leaf != graph_.outside()) {
      const Stand stand = waiting_.top();
      waiting_.pop();
      const size_t before = stops_.size();
      for (const uint32_t portal : paths_.portalsOf(stand.leaf))
        if (!isPassed_[portal]) step(stand, portal);
      if (stops_.size() > before) sidestep(stand);
    }
    return !waiting_.empty();
  }

  /// Returns the pieces that stopped the steps into space that has an untried way out.
  std::vector<uint32_t> lastObstacles() const {
    const LeafRegions untried(graph_, [&](const LeafPortal& portal) {
      return entries_[portal.way[0]] == 0 && entries_[portal.way[1]] == 0;
    });
    std::vector<uint32_t> pieces;
    for (const auto [leaf, piece] : stops_)
      if (untried.reachesOutside(leaf)) pieces.push_back(piece);
    return pieces;
  }

 private:
  struct Stand {
    uint32_t remoteness, leaf;
    uint8_t entry;  ///< The leaf had been entered this often before.
    Vec3d point;

    bool operator<(const Stand& other) const {
      return std::tie(remoteness, leaf, entry) >
             std::tie(other.remoteness, other.leaf, other.entry);
    }
  };

  /// A piece that stopped a step towards a leaf.
  struct Stop {
    uint32_t leaf, piece;
  };

  void enter(uint32_t leaf, Vec3d point) {
    if (entries_[leaf] == kMostEntries) return;
    if (entries_[leaf] == 0) progress_.step(leavesEntered_++, entries_.size());
    waiting_.push({remoteness_[leaf], leaf, entries_[leaf]++, point});
  }

  /// Moves to some other place in the same leaf, from which the way may be clear.
  void sidestep(const Stand& from) {
    constexpr int kTries = 8;
    for (int attempt = 0; attempt < kTries && entries_[from.leaf] < kMostEntries; ++attempt) {
      const Vec3d point = spreadPointIn(Boundsd(graph_.leaves[from.leaf].bounds), sidesteps_++);
      if (tree_.leafAt(point) == from.leaf &&
          !tracer_.isBlocked(from.point, point,
                             [&](uint32_t triangle) { return structure_.mayPromote(triangle); }))
        return enter(from.leaf, point);
    }
  }

  void step(const Stand& from, uint32_t index) {
    const LeafPortal& portal = graph_.portals[index];
    const size_t before = stops_.size();
    auto note = [&](uint32_t triangle) {
      if (structure_.mayPromote(triangle))
        stops_.push_back({portal.beyond(from.leaf), structure_.pieces.ofTriangles[triangle]});
    };
    // Three lines abreast cannot all thread a crack that is under the gap.
    const Vec3d to(portal.middle);
    const auto [u, v] = Planed{normalise(to - from.point), 0}.tangents();
    for (const Vec3d aside : {Vec3d{}, u * (2 * gap_), v * (2 * gap_)})
      tracer_.forEachCrossed(from.point + aside, to + aside, note);
    // Detail that is flush with its wall lies in the portal, where the ray ends.
    tracer_.forEachNear(to, gap_, note);
    if (stops_.size() > before) return;
    isPassed_[index] = true;
    enter(portal.beyond(from.leaf), to);
  }

  const Tracer& tracer_;
  double gap_;
  const Tree& tree_;
  const Structure& structure_;
  const LeafGraph& graph_;
  PathFinder paths_;
  std::vector<uint32_t> remoteness_;  ///< Each leaf has its place in a search from the outside.
  std::vector<uint8_t> entries_;      ///< Each leaf was entered this often.
  std::vector<bool> isPassed_;        ///< Each portal is passed at most once.
  std::priority_queue<Stand> waiting_;
  std::vector<Stop> stops_;
  uint32_t sidesteps_ = 0;
  uint32_t leavesEntered_ = 0;
  ProgressShare progress_;
};

}  // namespace

std::vector<uint32_t> findPlugs(const Geometry& geometry, const Structure& structure,
                                const Bsp& bsp, const Air& air, ProgressShare progress) {
  std::vector<uint32_t> plugs;
  if (!air.leakingSeeds.empty()) {
    Walk walk(geometry, structure, bsp.tree, bsp.graph);
    if (!walk.getsOutside(air.leakingSeeds, progress)) plugs = walk.lastObstacles();
  }
  for (const Seed& seed : air.pocketSeeds)
    lookRound(geometry, seed.point, [&](const Tracer::Hit& hit, double /*distance*/) {
      if (structure.mayPromote(hit.triangle))
        plugs.push_back(structure.pieces.ofTriangles[hit.triangle]);
    });
  std::ranges::sort(plugs);
  plugs.erase(std::unique(plugs.begin(), plugs.end()), plugs.end());
  return plugs;
}

void promoteAround(std::span<const uint32_t> plugs, double reach, Structure& structure) {
  const std::vector<Piece>& pieces = structure.pieces.list;
  const auto reaches =
      buildBoxTree(plugs, [&](uint32_t plug) { return Bounds(pieces[plug].bounds.grown(reach)); });
  for (uint32_t piece = 0; piece < pieces.size(); ++piece) {
    auto meets = [own = Bounds(pieces[piece].bounds)](const Bounds& box) {
      return box.overlaps(own);
    };
    if (pieces[piece].mark == Piece::Mark::None &&
        anyLeaf(reaches, meets, [](const format::BoxNode& /*leaf*/) { return true; }))
      structure.holdsPiece[piece] = true;
  }
}

}  // namespace warren
