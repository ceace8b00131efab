// Sight flows from the box of each cell through the portals. A cluster is listed if it has a part
// in a cell that is reached, which faces the box and which a line of the beam there may meet.
// Nothing is sampled, so nothing that can be seen is left out.
#include "compiler/stages/pvs/pvs.hpp"

#include "compiler/stages/cells/flow.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// Tests of a portal or a cluster that a whole level may take at an effort of 1.
constexpr double kWorkBudget = 1e9;
/// The effort of VisibilityMode::Fast.
constexpr double kFastEffort = 0.25;

/// What one cell sees.
struct Sight {
  std::vector<uint32_t> cellBits;
  std::vector<uint32_t> masks, words;  // the clusters, as they are stored
  uint32_t triangles = 0;
  bool isOverBudget = false;
};

/// The most that a line of the octant can start above a front face that it meets in the part.
float heightOver(const LaneBox& part, const LaneBox& normals, const LaneBox& source) {
  // The range of source minus target, which points against the octant.
  const Float4 low = source.near - part.far;
  const Float4 high = min(source.far - part.near, 0);
  constexpr float kNever = 1e30F;
  return sumOfAxes(max(low * normals.near, high * normals.near) - whereAbove(low, high, kNever));
}

/// Holds scratch memory, so keep one for each thread.
template <int kStrips>
class Looker {
 public:
  /// `workBudget` is for each cell.
  Looker(const OctantGraphs& graphs, const Clusters& clusters, const Tolerances& tolerances,
         uint64_t workBudget)
      : flow_(graphs), clusters_(clusters), tolerances_(tolerances), workBudget_(workBudget) {}

  Sight lookFrom(uint32_t cell, const Boundsd& bounds) {
    Sight sight;
    sight.cellBits.resize(format::wordsFor(clusters_.byCell.size()));
    listed_.assign(format::wordsFor(clusters_.size()), 0);
    clusterTests_ = 0;
    // The padding covers slivers that joined the cell.
    const uint64_t portalTests =
        flow_.from(cell, bounds.grown(tolerances_.gap), workBudget_, [&](const auto& arrival) {
          setBit(sight.cellBits, arrival.cell);
          list(arrival);
        });
    for (uint32_t cluster : clusters_.loose) setBit(listed_, cluster);
    sight.isOverBudget = std::max(portalTests, clusterTests_) > workBudget_;

    forEachBit(listed_,
               [&](uint32_t cluster) { sight.triangles += clusters_.trianglesIn(cluster); });
    sight.masks.resize(format::wordsFor(listed_.size()));
    for (size_t word = 0; word < listed_.size(); ++word) {
      if (listed_[word] == 0) continue;
      setBit(sight.masks, word);
      sight.words.push_back(listed_[word]);
    }
    return sight;
  }

 private:
  // Whether a part passes is hard to foresee, so neither loop branches on it.
  void list(const auto& arrival) {
    const auto& [cell, octant, space, beam] = arrival;
    const std::span<const ClusterPart> parts = clusters_.byCell[cell];
    facing_.resize(std::max(facing_.size(), parts.size()));
    const auto edgeOn = float(tolerances_.edgeOn);
    size_t count = 0;
    for (uint32_t index = 0; index < parts.size(); ++index) {
      const auto& [bounds, normals, cluster] = parts[index];
      const float height = heightOver(octant.in(bounds), octant.in(normals), space.source);
      facing_[count] = index;
      count += size_t(height > edgeOn) & size_t(!hasBit(listed_, cluster));
    }
    const bool tests = clusterTests_ <= workBudget_;
    clusterTests_ += count;
    const Float4 lift = float(tolerances_.mostLift);
    for (uint32_t index : std::span(facing_).first(count)) {
      const auto [near, far] = octant.in(parts[index].bounds);
      const bool isMet = !tests || beam.meets(space({near - lift, far + lift}));
      listed_[parts[index].cluster / 32] |= uint32_t(isMet) << parts[index].cluster % 32;
    }
  }

  Flow<kStrips> flow_;
  const Clusters& clusters_;
  const Tolerances& tolerances_;
  uint64_t workBudget_;
  uint64_t clusterTests_ = 0;
  std::vector<uint32_t> listed_;  // a bit for each cluster
  std::vector<uint32_t> facing_;
};

/// The sight of a cell that sees everything is left empty.
template <int kStrips>
std::vector<Sight> lookFromEachCell(const CellGraph& cells, const Clusters& clusters,
                                    const Tolerances& tolerances, double effort,
                                    Progress& progress) {
  const OctantGraphs graphs = makeOctantGraphs(cells);
  PerThread<Looker<kStrips>> lookers([&] {
    return Looker<kStrips>(graphs, clusters, tolerances,
                           uint64_t(effort * kWorkBudget / cells.size()));
  });
  std::vector<Sight> sights(cells.size());
  parallelFor(cells.size(), [&](uint32_t cell) {
    progress.advance(1.0 / cells.size());
    if (!cells.cells[cell].seesEverything)
      sights[cell] = lookers.local().lookFrom(cell, cells.cells[cell].bounds);
  });
  return sights;
}

/// Sight goes both ways, so what either of two cells has ruled out is ruled out.
std::vector<uint32_t> symmetricMatrix(const std::vector<Sight>& sights) {
  const size_t words = format::wordsFor(sights.size());
  auto sees = [&](size_t from, size_t to) {
    return sights[from].cellBits.empty() || hasBit(sights[from].cellBits, to);
  };
  std::vector<uint32_t> matrix(sights.size() * words);
  parallelFor(sights.size(), [&](uint32_t from) {
    for (uint32_t to = 0; to < sights.size(); ++to)
      if (sees(from, to) && sees(to, from)) setBit(std::span(matrix).subspan(from * words), to);
  });
  return matrix;
}

}  // namespace

Pvs computePvs(const CellGraph& cells, const Clusters& clusters, const Tolerances& tolerances,
               const CompileSettings& settings, Progress& progress) {
  if (settings.visibility == VisibilityMode::None || cells.cells.empty()) return {};
  const double effort =
      settings.visibilityEffort * (settings.visibility == VisibilityMode::Fast ? kFastEffort : 1);
  const auto look = effort < 0.5 ? lookFromEachCell<4>
                    : effort < 1 ? lookFromEachCell<8>
                    : effort < 2 ? lookFromEachCell<16>
                                 : lookFromEachCell<64>;
  std::vector<Sight> sights = look(cells, clusters, tolerances, effort, progress);

  Pvs pvs;
  pvs.cellMatrix = symmetricMatrix(sights);
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    Sight sight = std::move(sights[cell]);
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
