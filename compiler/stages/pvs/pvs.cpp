// Sight flows from the box of each cell through the portals. A cluster is listed if it has a part
// in a cell that is reached, which faces the box and which a line of the beam there may meet.
// Nothing is sampled, so nothing that can be seen is left out.
#include "compiler/stages/pvs/pvs.hpp"

#include "compiler/stages/cells/flow.hpp"
#include "compiler/support/branchless.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

// At an effort of 1, a cell may test this many portals. One that needs more is left with no set.
// It sees so much that a set would cull little, and views from it do not need one.

/// Walls bound what is seen indoors, so this need not shrink as the level grows.
constexpr double kWorkIndoors = 500'000;
/// In the open, each cell may see most others. So they share this much work, but each gets at least
/// that.
constexpr double kSharedWorkInOpen = 1e8;
constexpr double kLeastWorkInOpen = 512;
/// VisibilityMode::Fast scales the effort by this.
constexpr double kFastEffort = 0.25;

/// What one cell sees. Both sets are empty if it may see everything.
struct Sight {
  bool seesEverything() const { return cells.blocks.empty(); }

  PackedBits cells, clusters;
};

/// Returns the most that a line of the octant can start above the plane of a face that it meets in
/// `part`. If that is not positive, the source sees none of those faces from the front.
float heightOver(const LaneBox& part, const LaneBox& normals, const LaneBox& source) {
  // These bound the way back from the face to the source, which is negative on every axis.
  const Float4 low = source.near - part.far;
  const Float4 high = min(source.far - part.near, 0);
  // Where that range is empty, no line of the octant gets there at all.
  constexpr float kNever = 1e30F;
  const Float4 unreachable = whereAbove(low, high, kNever);
  return sumOfAxes(max(low * normals.near, high * normals.near) - unreachable);
}

/// Finds what one cell after another sees. It holds scratch memory, so keep one for each thread.
template <int kStrips>
class SightFinder {
 public:
  SightFinder(const OctantGraphs& graphs, const Clusters& clusters, const Tolerances& tolerances,
              FlowBudget budget)
      : flow_(graphs),
        clusters_(clusters),
        tolerances_(tolerances),
        budget_(budget),
        reached_(clusters.byCell.size()),
        listed_(clusters.size()) {}

  Sight lookFrom(uint32_t cell, const Boundsd& bounds) {
    // The padding covers slivers that joined the cell.
    const auto work =
        flow_.from(cell, bounds.grown(tolerances_.gap), budget_, [&](const Arrival& arrival) {
          reached_.add(arrival.cell);
          listClusters(arrival);
        });
    for (const uint32_t cluster : clusters_.loose) listed_.add(cluster);
    Sight sight{reached_.take(), listed_.take()};
    return work ? std::move(sight) : Sight{};
  }

 private:
  using Arrival = typename Flow<kStrips>::Arrival;

  /// Returns the indices of the parts in the cell that face the source, and are not yet listed.
  std::span<const uint32_t> findFacingParts(const Arrival& arrival) {
    const std::span<const ClusterPart> parts = clusters_.byCell[arrival.cell];
    const Octant octant = arrival.octant;
    const auto edgeOn = float(tolerances_.edgeOn);
    facing_.resize(std::max(facing_.size(), parts.size()));
    BranchlessList<uint32_t> facing(facing_.data());
    for (uint32_t index = 0; index < parts.size(); ++index) {
      const auto& [bounds, normals, cluster] = parts[index];
      const float height = heightOver(octant.in(bounds), octant.in(normals), arrival.space.source);
      facing.addIf(bothHold(height > edgeOn, !listed_.has(cluster)), index);
    }
    return std::span(facing_).first(facing.size());
  }

  /// Lists the clusters of a cell that face the source, and that a line of the beam may meet.
  void listClusters(const Arrival& arrival) {
    const auto& [cell, octant, space, beam] = arrival;
    const std::span<const ClusterPart> parts = clusters_.byCell[cell];
    const Float4 lift = float(tolerances_.mostLift);
    for (const uint32_t index : findFacingParts(arrival)) {
      const auto [near, far] = octant.in(parts[index].bounds);
      listed_.addIf(beam.meets(space({near - lift, far + lift})), parts[index].cluster);
    }
  }

  Flow<kStrips> flow_;
  const Clusters& clusters_;
  const Tolerances& tolerances_;
  FlowBudget budget_;
  BitSet reached_, listed_;  ///< These are the cells and the clusters that are seen.
  std::vector<uint32_t> facing_;
};

template <int kStrips>
std::vector<Sight> lookFromEachCell(const CellGraph& cells, const Clusters& clusters,
                                    const Tolerances& tolerances, double effort,
                                    Progress& progress) {
  const OctantGraphs graphs = makeOctantGraphs(cells);
  const double inOpen =
      std::clamp(kSharedWorkInOpen / cells.size(), kLeastWorkInOpen, kWorkIndoors);
  const FlowBudget budget{uint64_t(effort * kWorkIndoors), uint64_t(effort * inOpen)};
  PerThread<SightFinder<kStrips>> finders(
      [&] { return SightFinder<kStrips>(graphs, clusters, tolerances, budget); });
  std::vector<Sight> sights(cells.size());
  parallelFor(cells.size(), [&](uint32_t cell) {
    progress.advance(1.0 / cells.size());
    if (cells.cells[cell].isPlayable)
      sights[cell] = finders.local().lookFrom(cell, cells.cells[cell].bounds);
  });
  return sights;
}

/// Where sight goes both ways, two cells see each other only if the searches from both say so.
void keepMutualCells(std::vector<Sight>& sights) {
  std::vector<PackedBits> mutual(sights.size());
  PerThread<BitSet> kept([&] { return BitSet(sights.size()); });
  parallelFor(sights.size(), [&](uint32_t from) {
    BitSet& cells = kept.local();
    sights[from].cells.view().forEachBit([&](uint32_t to) {
      cells.addIf(sights[to].seesEverything() || sights[to].cells.view().has(from), to);
    });
    mutual[from] = cells.take();
  });
  for (size_t cell = 0; cell < sights.size(); ++cell) sights[cell].cells = std::move(mutual[cell]);
}

/// Appends a set to those of a level, and returns where its blocks went.
format::Slice store(const PackedBits& set, std::vector<format::BitBlock>& blocks,
                    std::vector<uint32_t>& words) {
  const format::Slice place{uint32_t(blocks.size()), uint32_t(set.blocks.size())};
  for (const auto [number, mask, firstWord] : set.blocks)
    blocks.push_back({number, mask, firstWord + uint32_t(words.size())});
  words.insert(words.end(), set.words.begin(), set.words.end());
  return place;
}

uint32_t trianglesIn(const Sight& sight, const Clusters& clusters) {
  if (sight.seesEverything()) return clusters.clusters.back().firstSlot;
  uint32_t count = 0;
  sight.clusters.view().forEachBit(
      [&](uint32_t cluster) { count += clusters.trianglesIn(cluster); });
  return count;
}

}  // namespace

Pvs computePvs(const CellGraph& cells, const Clusters& clusters, const Tolerances& tolerances,
               const CompileSettings& settings, Progress& progress) {
  if (settings.visibility == VisibilityMode::None || cells.cells.empty()) return {};
  const double effort =
      settings.visibilityEffort * (settings.visibility == VisibilityMode::Fast ? kFastEffort : 1);
  // More effort buys more strips in each beam.
  const auto look = effort < 0.5 ? lookFromEachCell<4>
                    : effort < 1 ? lookFromEachCell<8>
                    : effort < 2 ? lookFromEachCell<16>
                                 : lookFromEachCell<64>;
  std::vector<Sight> sights = look(cells, clusters, tolerances, effort, progress);

  if (cells.oneWayPortals.empty()) keepMutualCells(sights);

  Pvs pvs;
  pvs.triangleCounts.resize(cells.size());
  parallelFor(cells.size(), [&](uint32_t cell) {
    pvs.triangleCounts[cell] = trianglesIn(sights[cell], clusters);
  });
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    const Sight sight = std::move(sights[cell]);
    pvs.rows.push_back({store(sight.cells, pvs.blocks, pvs.cellWords),
                        store(sight.clusters, pvs.blocks, pvs.clusterWords)});
    if (sight.seesEverything() && cells.cells[cell].isPlayable) pvs.cellsOverBudget.push_back(cell);
  }
  return pvs;
}

}  // namespace warren
