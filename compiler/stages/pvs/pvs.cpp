// Sight flows from the box of each cell through the portals. A cluster is listed if it has a part
// in a cell that is reached, which faces the box and which a line of the beam there may meet.
// Nothing is sampled, so nothing that can be seen is left out.
#include "compiler/stages/pvs/pvs.hpp"

#include "compiler/stages/cells/flow.hpp"
#include "compiler/support/branchless.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// At an effort of 1, a whole level may take this many tests of a portal or a cluster.
constexpr double kWorkBudget = 1e9;
/// VisibilityMode::Fast scales the effort by this.
constexpr double kFastEffort = 0.25;

/// What one cell sees. The clusters are in masks and words, as in a Pvs.
struct Sight {
  std::vector<uint32_t> cellBits;
  std::vector<uint32_t> masks, words;
  uint32_t triangles = 0;
  bool isOverBudget = false;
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
  /// `workBudget` is for each cell.
  SightFinder(const OctantGraphs& graphs, const Clusters& clusters, const Tolerances& tolerances,
              uint64_t workBudget)
      : flow_(graphs), clusters_(clusters), tolerances_(tolerances), workBudget_(workBudget) {}

  Sight lookFrom(uint32_t cell, const Boundsd& bounds) {
    Sight sight;
    sight.cellBits.resize(format::wordsFor(clusters_.byCell.size()));
    listed_.assign(format::wordsFor(clusters_.size()), 0);
    clusterTests_ = 0;
    // The padding covers slivers that joined the cell.
    const uint64_t portalTests =
        flow_.from(cell, bounds.grown(tolerances_.gap), workBudget_, [&](const Arrival& arrival) {
          setBit(sight.cellBits, arrival.cell);
          listClusters(arrival);
        });
    for (uint32_t cluster : clusters_.loose) setBit(listed_, cluster);
    sight.isOverBudget = std::max(portalTests, clusterTests_) > workBudget_;
    storeListed(sight);
    return sight;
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
      facing.addIf(bothHold(height > edgeOn, !hasBit(listed_, cluster)), index);
    }
    return std::span(facing_).first(facing.size());
  }

  /// Lists the clusters of a cell that face the source, and that a line of the beam may meet. Once
  /// the work has run out, facing the source is enough.
  void listClusters(const Arrival& arrival) {
    const auto& [cell, octant, space, beam] = arrival;
    const std::span<const ClusterPart> parts = clusters_.byCell[cell];
    const std::span<const uint32_t> facing = findFacingParts(arrival);
    const bool isOverBudget = clusterTests_ > workBudget_;
    clusterTests_ += facing.size();
    const Float4 lift = float(tolerances_.mostLift);
    for (const uint32_t index : facing) {
      const auto [near, far] = octant.in(parts[index].bounds);
      const bool isMet = isOverBudget || beam.meets(space({near - lift, far + lift}));
      setBitIf(isMet, listed_.data(), parts[index].cluster);
    }
  }

  void storeListed(Sight& sight) const {
    forEachBit(listed_,
               [&](uint32_t cluster) { sight.triangles += clusters_.trianglesIn(cluster); });
    sight.masks.resize(format::wordsFor(listed_.size()));
    for (size_t word = 0; word < listed_.size(); ++word) {
      if (listed_[word] == 0) continue;
      setBit(sight.masks, word);
      sight.words.push_back(listed_[word]);
    }
  }

  Flow<kStrips> flow_;
  const Clusters& clusters_;
  const Tolerances& tolerances_;
  uint64_t workBudget_;
  uint64_t clusterTests_ = 0;
  std::vector<uint32_t> listed_;  ///< A bit is set for each cluster that is seen.
  std::vector<uint32_t> facing_;
};

/// The sight of a cell that sees everything is left empty.
template <int kStrips>
std::vector<Sight> lookFromEachCell(const CellGraph& cells, const Clusters& clusters,
                                    const Tolerances& tolerances, double effort,
                                    Progress& progress) {
  const OctantGraphs graphs = makeOctantGraphs(cells);
  PerThread<SightFinder<kStrips>> finders([&] {
    return SightFinder<kStrips>(graphs, clusters, tolerances,
                                uint64_t(effort * kWorkBudget / cells.size()));
  });
  std::vector<Sight> sights(cells.size());
  parallelFor(cells.size(), [&](uint32_t cell) {
    progress.advance(1.0 / cells.size());
    if (cells.cells[cell].isPlayable)
      sights[cell] = finders.local().lookFrom(cell, cells.cells[cell].bounds);
  });
  return sights;
}

/// Makes the matrix of cells. If sight goes both ways, two cells see each other only if the
/// searches from both say so.
std::vector<uint32_t> makeCellMatrix(const std::vector<Sight>& sights, bool goesBothWays) {
  const size_t words = format::wordsFor(sights.size());
  auto sees = [&](size_t from, size_t to) {
    return sights[from].cellBits.empty() || hasBit(sights[from].cellBits, to);
  };
  std::vector<uint32_t> matrix(sights.size() * words);
  parallelFor(sights.size(), [&](uint32_t from) {
    for (uint32_t to = 0; to < sights.size(); ++to)
      if (sees(from, to) && (sees(to, from) || !goesBothWays))
        setBit(std::span(matrix).subspan(from * words), to);
  });
  return matrix;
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

  Pvs pvs;
  pvs.cellMatrix = makeCellMatrix(sights, cells.oneWayPortals.empty());
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    Sight sight = std::move(sights[cell]);
    // A cell that sees everything has no words, but it still takes up a mask.
    sight.masks.resize(format::wordsFor(format::wordsFor(clusters.size())));
    pvs.firstWords.push_back(uint32_t(pvs.words.size()));
    pvs.masks.insert(pvs.masks.end(), sight.masks.begin(), sight.masks.end());
    pvs.words.insert(pvs.words.end(), sight.words.begin(), sight.words.end());
    pvs.triangleCounts.push_back(sight.triangles);
    if (sight.isOverBudget) pvs.cellsOverBudget.push_back(cell);
  }
  return pvs;
}

}  // namespace warren
