// A cluster is listed whole, so the triangles in it that cannot be seen are drawn for nothing.
// Their share grows with how far the cluster spreads, in place and in facing. Each cluster also
// costs a bit in every visible set, and a test in every view. So the triangles of a surface in a
// cell are halved, first by place and then where they spread most, until the waste is about what
// one more cluster would cost.
#include "compiler/stages/clusters/clusters.hpp"

#include <map>
#include <numeric>

#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// A view takes in about this share of a cell's diagonal.
constexpr double kShareInView = 0.4;
constexpr size_t kMostInCluster = 128;
/// With more members than this, two halves are worth a thread each.
constexpr size_t kManyMembers = 4096;
/// Triangles that are not drawn have this in place of a material, so that they sort last.
constexpr uint32_t kNotDrawn = kNone;

/// Returns the cost of a cluster, in wasted triangles. It grows with the level, since views and
/// sets do, but no further than suits its own cell.
double clusterCostIn(const Mesh& mesh, double trianglesInCell) {
  constexpr Range<double> kCostsInPlainRoom{0.7, 6};
  constexpr double kLevelForUnitCost = 32768;
  constexpr double kCellForUnitCost = 32;
  const double most = std::max(kCostsInPlainRoom.most, trianglesInCell / kCellForUnitCost);
  return std::clamp(mesh.geometrySize / kLevelForUnitCost, kCostsInPlainRoom.least, most);
}

/// Triangles with one key may share a cluster. Material leads, so that a renderer gets few batches.
struct ClusterKey {
  auto operator<=>(const ClusterKey&) const = default;

  uint32_t material;
  /// What is fixed comes first in each material, so that a range which is drawn over a gap takes in
  /// no part. Doors come first among what is not drawn, since a game draws them as parts.
  uint32_t partOrder;
  uint32_t cell, sceneSurface;
  PlacedSides sides;
};

/// A triangle's place and then its normal, scaled so that a spread of 1 would waste a whole
/// cluster.
using Traits = std::array<float, 6>;
constexpr size_t kPlaceTraits = 3;

struct ClusterMember {
  ClusterKey key;
  uint32_t triangle;
  Traits traits;
  bool startsCluster = false;
};

/// The least and the greatest value that some members have of one trait.
struct TraitSpread {
  size_t trait;
  float least, most;
};

TraitSpread widestSpreadOf(std::span<const ClusterMember> members) {
  Traits least = members[0].traits;
  Traits most = least;
  for (const ClusterMember& member : members) {
    for (size_t trait = 0; trait < least.size(); ++trait) {
      least[trait] = std::min(least[trait], member.traits[trait]);
      most[trait] = std::max(most[trait], member.traits[trait]);
    }
  }
  // Many members are parted by place alone. The clusters that face away then lie between those that
  // do not, in runs that are short enough for a renderer to draw over.
  const size_t traits = members.size() > kMostInCluster ? kPlaceTraits : least.size();
  size_t widest = 0;
  for (size_t trait = 1; trait < traits; ++trait)
    if (most[trait] - least[trait] > most[widest] - least[widest]) widest = trait;
  return {widest, least[widest], most[widest]};
}

/// Halves the members of one key until each part wastes no more than a cluster costs. It reorders
/// them, and marks the first of each part.
void splitIntoClusters(std::span<ClusterMember> members, double clusterCost) {
  const TraitSpread spread = widestSpreadOf(members);
  const double waste = double(members.size()) * std::min(spread.most - spread.least, 1.0F);
  if (waste <= clusterCost && members.size() <= kMostInCluster) {
    members[0].startsCluster = true;
    return;
  }

  // std::partition would leave an order that differs between libraries.
  const float middle = std::midpoint(spread.least, spread.most);
  size_t count = 0;
  for (ClusterMember& member : members) {
    if (member.traits[spread.trait] >= middle) continue;
    std::swap(member, members[count]);
    ++count;
  }
  if (count == 0) count = members.size() / 2;
  fork(
      members.size() > kManyMembers, [&] { splitIntoClusters(members.first(count), clusterCost); },
      [&] { splitIntoClusters(members.subspan(count), clusterCost); });
}

/// Divides sorted members into the runs that have one key.
std::vector<std::span<ClusterMember>> runsByKey(std::span<ClusterMember> members) {
  std::vector<std::span<ClusterMember>> runs;
  while (!members.empty()) {
    size_t count = 1;
    while (count < members.size() && members[count].key == members[0].key) ++count;
    runs.push_back(members.first(count));
    members = members.subspan(count);
  }
  return runs;
}

/// What a cluster has in one cell.
struct PlacedPart {
  void absorb(const PlacedPart& other) {
    part.bounds.add(other.part.bounds);
    part.normals.add(other.part.normals);
    isDrawn = isDrawn || other.isDrawn;
    hasBacks = hasBacks || other.hasBacks;
  }

  uint32_t cell;
  ClusterPart part;  ///< This holds only the sides that are drawn.
  bool isDrawn, hasBacks;
};

class Clustering {
 public:
  Clustering(const Geometry& geometry, const Structure& structure, const Props& props,
             const Cells& cells, LevelContents contents, Progress& progress)
      : geometry_(geometry),
        mesh_(geometry.mesh),
        cells_(cells.graph),
        cullsOnlyObjects_(contents != LevelContents::All),
        placements_(placeTriangles(geometry, structure, props, cells, progress)),
        firstPlacements_(mesh_.size() + 1) {
    for (const Placement& placement : placements_) ++firstPlacements_[placement.triangle + 1];
    std::partial_sum(firstPlacements_.begin(), firstPlacements_.end(), firstPlacements_.begin());
  }

  Clusters run() const {
    Clusters result;
    result.byCell.resize(cells_.size());
    result.backsByCell.resize(cells_.size());
    result.drawOrder.reserve(mesh_.size());
    // A surface of the scene may be several of the mesh. The first to come up stands for them all,
    // so that a view lists each surface of the scene once.
    std::map<uint32_t, uint32_t> meshSurfaces;
    uint32_t drawn = 0;
    for (const auto& [key, triangle, traits, startsCluster] : membersInOrder()) {
      result.drawOrder.push_back(triangle);
      if (key.material == kNotDrawn) continue;
      if (startsCluster) {
        if (key.cell == kEverywhere) result.loose.push_back(uint32_t(result.clusters.size()));
        meshSurfaces.try_emplace(key.sceneSurface, mesh_.triangleSurfaces[triangle]);
        result.clusters.push_back({drawn, meshSurfaces[key.sceneSurface]});
        result.homes.push_back(key.cell);
      }
      ++drawn;
    }
    result.clusters.push_back({drawn, 0});
    addParts(result);
    return result;
  }

 private:
  /// Returns a member for each triangle, in the draw order, with the start of each cluster marked.
  std::vector<ClusterMember> membersInOrder() const {
    std::vector<ClusterMember> members(mesh_.size());
    parallelFor(members.size(), [&](uint32_t triangle) { members[triangle] = memberOf(triangle); });
    parallelSort(members, [](const ClusterMember& a, const ClusterMember& b) {
      return std::tie(a.key, a.triangle) < std::tie(b.key, b.triangle);
    });
    const std::vector<std::span<ClusterMember>> runs = runsByKey(members);
    parallelFor(runs.size(), [&](uint32_t index) {
      const std::span<ClusterMember> run = runs[index];
      if (cullsOnlyObjects_)
        run[0].startsCluster = true;
      else if (run[0].key.cell == kBuried)
        splitIntoClusters(run, kMostInCluster);  // No cell lists these, so no waste is too much.
      else if (run[0].key.cell == kEverywhere)
        splitIntoClusters(run, clusterCostIn(mesh_, mesh_.geometrySize));
      else
        splitIntoClusters(run, clusterCostIn(mesh_, cells_.cells[run[0].key.cell].triangles));
    });
    return members;
  }

  std::span<const Placement> placementsOf(uint32_t triangle) const {
    return std::span(placements_)
        .subspan(firstPlacements_[triangle],
                 firstPlacements_[triangle + 1] - firstPlacements_[triangle]);
  }

  /// Returns the largest placement in which a triangle is drawn, or a buried one if it has none.
  Placement homeOf(uint32_t triangle) const {
    Placement home{triangle, kBuried, PlacedSides::Front,
                   Bounds(boundsOf(geometry_.cornersOf(triangle)))};
    for (const Placement& part : placementsOf(triangle)) {
      // The fronts come first, and a back is a home only for a triangle that has none.
      if (part.sides == PlacedSides::Back && (home.cell != kBuried || !mesh_.isTwoSided(triangle)))
        break;
      if (home.cell == kBuried || length(part.bounds.size()) > length(home.bounds.size()))
        home = part;
    }
    return home;
  }

  ClusterMember memberOf(uint32_t triangle) const {
    if (!isDrawn(mesh_.kindOf(triangle))) {
      const uint32_t door = mesh_.surfaceOf(triangle).door;
      const uint32_t surface = door == kNone ? 0 : mesh_.sceneSurfaceOf(triangle);
      return {{kNotDrawn, door, kBuried, surface, PlacedSides::Front}, triangle, {}};
    }
    const Placement home = homeOf(triangle);
    const ClusterKey key{mesh_.surfaceOf(triangle).material, mesh_.partOf(triangle) + 1, home.cell,
                         mesh_.sceneSurfaceOf(triangle), home.sides};
    const bool isInCell = home.cell != kBuried && home.cell != kEverywhere;
    const double diagonal =
        isInCell ? length(cells_.cells[home.cell].bounds.size()) : mesh_.diagonal();
    const Vec3 place =
        home.bounds.centre() / float(kShareInView * diagonal + geometry_.tolerances.gap);
    const bool showsBothSides = home.sides == PlacedSides::Both;
    const Vec3 facing = showsBothSides ? Vec3{} : Vec3(geometry_.normalOf(triangle));
    return {key, triangle, {place.x, place.y, place.z, facing.x, facing.y, facing.z}};
  }

  /// Gives each cell its parts of the clusters, in their order.
  void addParts(Clusters& result) const {
    auto blocks =
        mapBlocks(result.clusters.back().firstSlot, [&](uint32_t firstSlot, uint32_t endSlot) {
          std::vector<PlacedPart> parts;
          auto cluster = uint32_t(std::ranges::lower_bound(result.clusters, firstSlot, {},
                                                           &format::Cluster::firstSlot) -
                                  result.clusters.begin());
          for (; result.clusters[cluster].firstSlot < endSlot; ++cluster)
            if (result.homes[cluster] != kEverywhere) appendPartsOf(cluster, result, parts);
          return parts;
        });
    for (std::vector<PlacedPart>& block : blocks) {
      for (const auto& [cell, part, isDrawn, hasBacks] : std::exchange(block, {})) {
        if (isDrawn) result.byCell[cell].push_back(part);
        if (hasBacks) result.backsByCell[cell].push_back(part.cluster);
      }
    }
  }

  /// Appends one part for each cell that a cluster borders on.
  void appendPartsOf(uint32_t cluster, const Clusters& clusters,
                     std::vector<PlacedPart>& parts) const {
    const size_t first = parts.size();
    for (const uint32_t triangle :
         std::span(clusters.drawOrder)
             .subspan(clusters.clusters[cluster].firstSlot, clusters.trianglesIn(cluster))) {
      const Vec3 normal(geometry_.normalOf(triangle));
      for (const Placement& placement : placementsOf(triangle)) {
        const bool hasBacks = placement.sides != PlacedSides::Front;
        Bounds normals;
        if (placement.sides != PlacedSides::Back) normals.add(normal);
        if (hasBacks && mesh_.isTwoSided(triangle)) normals.add(-normal);
        const bool isDrawn = !normals.empty();
        const PlacedPart part{
            placement.cell,
            {toLanes(isDrawn ? placement.bounds : Bounds{}), toLanes(normals), cluster},
            isDrawn,
            hasBacks};
        if (parts.size() > first && parts.back().cell == part.cell)
          parts.back().absorb(part);
        else
          parts.push_back(part);
      }
    }
    joinByCell(parts, first);
  }

  const Geometry& geometry_;
  const Mesh& mesh_;
  const CellGraph& cells_;
  bool cullsOnlyObjects_;
  std::vector<Placement> placements_;
  std::vector<uint32_t> firstPlacements_;
};

}  // namespace

Clusters makeClusters(const Geometry& geometry, const Structure& structure, const Props& props,
                      const Cells& cells, LevelContents contents, Progress& progress) {
  if (!hasContents(contents, LevelContents::Visibility)) {
    Clusters none;
    none.clusters.push_back({0, 0});
    return none;
  }
  return Clustering(geometry, structure, props, cells, contents, progress).run();
}

}  // namespace warren
