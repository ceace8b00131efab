// A cluster is listed whole, so the triangles in it that cannot be seen are drawn for nothing.
// Their share grows with how far the cluster spreads, in place and in facing. Each cluster also
// costs a bit in every visible set, and a test in every view. So the triangles of a surface in a
// cell are halved, first by place and then where they spread most, until the waste is about what
// one more cluster would cost.
#include "compiler/stages/clusters/clusters.hpp"

#include <map>
#include <numeric>

#include "compiler/stages/clusters/placement.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

constexpr uint32_t kBuried = kNone - 1;

/// What a cluster costs, in wasted triangles. A larger level has larger views and more sets.
double priceFor(const Mesh& mesh) {
  constexpr double kLeastPrice = 0.7;
  constexpr double kTrianglesForPrice = 32768;
  return std::max(kLeastPrice, mesh.geometrySize / kTrianglesForPrice);
}

/// A view takes in about this share of a cell's diagonal.
constexpr double kShareInView = 0.4;
constexpr size_t kMostInCluster = 128;
/// With more members than this, two halves are worth a thread each.
constexpr size_t kManyMembers = 4096;

/// Triangles with one key may share a cluster. Material leads, so that a renderer gets few batches.
struct Key {
  uint32_t material, cell, sceneSurface;

  auto operator<=>(const Key&) const = default;
};

struct Member {
  Key key;
  uint32_t triangle;
  /// Its place and its normal, scaled so that a spread of 1 would waste a whole cluster.
  std::array<float, 6> traits;
  bool startsCluster;
};

/// Reorders members of one key, and marks where each cluster starts.
void halve(std::span<Member> members, double price, size_t mostTriangles) {
  std::array<float, 6> least = members[0].traits;
  std::array<float, 6> most = least;
  for (const Member& member : members) {
    for (size_t trait = 0; trait < least.size(); ++trait) {
      least[trait] = std::min(least[trait], member.traits[trait]);
      most[trait] = std::max(most[trait], member.traits[trait]);
    }
  }
  // Parted by place first, the clusters that face away leave gaps short enough to draw over.
  const size_t traits = members.size() > kMostInCluster ? 3 : least.size();
  size_t widest = 0;
  for (size_t trait = 1; trait < traits; ++trait)
    if (most[trait] - least[trait] > most[widest] - least[widest]) widest = trait;
  const double waste = double(members.size()) * std::min(most[widest] - least[widest], 1.0F);
  members[0].startsCluster = waste <= price && members.size() <= mostTriangles;
  if (members[0].startsCluster) return;

  const float middle = std::midpoint(least[widest], most[widest]);
  size_t count = 0;
  for (Member& member : members)
    if (member.traits[widest] < middle) std::swap(member, members[count++]);
  if (count == 0) count = members.size() / 2;
  fork(
      members.size() > kManyMembers, [&] { halve(members.first(count), price, mostTriangles); },
      [&] { halve(members.subspan(count), price, mostTriangles); });
}

class Clustering {
 public:
  Clustering(const Geometry& geometry, const Structure& structure, const Cells& cells,
             LevelContents contents, Progress& progress)
      : geometry_(geometry),
        mesh_(geometry.mesh),
        cells_(cells.graph),
        cullsOnlyObjects_(contents == LevelContents::Visibility),
        placements_(placeTriangles(geometry, structure, cells, progress)),
        firstPlacements_(mesh_.size() + 1) {
    for (const Placement& placement : placements_) ++firstPlacements_[placement.triangle + 1];
    std::partial_sum(firstPlacements_.begin(), firstPlacements_.end(), firstPlacements_.begin());
  }

  Clusters run() const {
    Clusters result;
    result.byCell.resize(cells_.size());
    result.backsByCell.resize(cells_.size());
    // One run stands for each of the scene's surfaces, so that a view lists each of those once.
    std::map<uint32_t, uint32_t> runs;
    result.drawOrder.reserve(mesh_.size());
    uint32_t drawn = 0;
    for (const auto& [key, triangle, traits, startsCluster] : membersInOrder()) {
      result.drawOrder.push_back(triangle);
      if (key.material == kNone) continue;
      if (startsCluster) {
        if (key.cell == kNone) result.loose.push_back(uint32_t(result.clusters.size()));
        result.clusters.push_back(
            {drawn,
             runs.try_emplace(key.sceneSurface, mesh_.triangleSurfaces[triangle]).first->second});
        result.homes.push_back(key.cell);
      }
      if (key.cell != kNone) addParts(triangle, uint32_t(result.clusters.size() - 1), result);
      ++drawn;
    }
    result.clusters.push_back({drawn, 0});
    return result;
  }

 private:
  std::vector<Member> membersInOrder() const {
    std::vector<Member> members(mesh_.size());
    parallelFor(members.size(), [&](uint32_t triangle) { members[triangle] = memberOf(triangle); });
    parallelSort(members, [](const Member& a, const Member& b) {
      return std::tie(a.key, a.triangle) < std::tie(b.key, b.triangle);
    });
    std::vector<std::span<Member>> runs;
    for (auto first = members.begin(); first != members.end();
         first += ptrdiff_t(runs.back().size()))
      runs.emplace_back(first, std::find_if(first, members.end(), [&](const Member& next) {
                          return next.key != first->key;
                        }));
    parallelFor(runs.size(), [&](uint32_t index) {
      const std::span<Member> run = runs[index];
      if (cullsOnlyObjects_)
        run[0].startsCluster = true;
      else
        halve(run, run[0].key.cell == kBuried ? kMostInCluster : priceFor(mesh_), kMostInCluster);
    });
    return members;
  }

  std::span<const Placement> placementsOf(uint32_t triangle) const {
    return std::span(placements_)
        .subspan(firstPlacements_[triangle],
                 firstPlacements_[triangle + 1] - firstPlacements_[triangle]);
  }

  Vec3 normalOf(uint32_t triangle) const { return Vec3(geometry_.normalOf(triangle)); }

  Member memberOf(uint32_t triangle) const {
    if (!isDrawn(mesh_.kindOf(triangle))) return {{kNone, kBuried, 0}, triangle, {}, false};
    Key key{mesh_.surfaceOf(triangle).material, kBuried,
            mesh_.sceneSurfaces[mesh_.triangleSurfaces[triangle]]};
    Bounds home(boundsOf(geometry_.cornersOf(triangle)));
    for (const Placement& part : placementsOf(triangle)) {
      if (part.isBack || (key.cell != kBuried && length(part.bounds.size()) <= length(home.size())))
        continue;
      key.cell = part.cell;
      home = part.bounds;
    }
    const Boundsd around = key.cell >= kBuried ? mesh_.bounds.value : cells_.cells[key.cell].bounds;
    const Vec3 place =
        home.centre() / float(kShareInView * length(around.size()) + geometry_.tolerances.gap);
    const Vec3 turn = mesh_.isTwoSided(triangle) ? Vec3{} : normalOf(triangle);
    return {key, triangle, {place.x, place.y, place.z, turn.x, turn.y, turn.z}, false};
  }

  void addParts(uint32_t triangle, uint32_t cluster, Clusters& result) const {
    const Vec3 normal = normalOf(triangle);
    Bounds normals{normal, normal};
    if (mesh_.isTwoSided(triangle)) normals.add(-normal);
    for (const Placement& placement : placementsOf(triangle)) {
      if (placement.isBack) {
        std::vector<uint32_t>& backs = result.backsByCell[placement.cell];
        if (backs.empty() || backs.back() != cluster) backs.push_back(cluster);
        continue;
      }
      std::vector<ClusterPart>& parts = result.byCell[placement.cell];
      const ClusterPart part{toLanes(placement.bounds), toLanes(normals), cluster};
      if (parts.empty() || parts.back().cluster != cluster) parts.push_back(part);
      parts.back().bounds.add(part.bounds);
      parts.back().normals.add(part.normals);
    }
  }

  const Geometry& geometry_;
  const Mesh& mesh_;
  const CellGraph& cells_;
  bool cullsOnlyObjects_;
  std::vector<Placement> placements_;
  std::vector<uint32_t> firstPlacements_;
};

}  // namespace

Clusters makeClusters(const Geometry& geometry, const Structure& structure, const Cells& cells,
                      LevelContents contents, Progress& progress) {
  if (contents == LevelContents::Collision) {
    Clusters none;
    none.clusters.push_back({0, 0});
    return none;
  }
  return Clustering(geometry, structure, cells, contents, progress).run();
}

}  // namespace warren
