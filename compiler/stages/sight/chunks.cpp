#include "compiler/stages/sight/chunks.hpp"

#include <numeric>

#include "compiler/stages/sight/placement.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

constexpr uint32_t kBuried = kNone - 1;

/// Triangles with one key may share a chunk. Material leads, so that a renderer gets few batches.
struct ChunkKey {
  uint32_t material, cell, object, flags, facing;

  auto operator<=>(const ChunkKey&) const = default;
};

struct Sortable {
  ChunkKey key;
  uint32_t place;  // along a Morton curve
  uint32_t triangle;

  auto operator<=>(const Sortable&) const = default;
};

/// One of the 26 directions to a cube's faces, edges and corners.
uint32_t facingOf(Vec3d normal) {
  auto step = [](double value) { return value > 0.35 ? 2U : value < -0.35 ? 0U : 1U; };
  return step(normal.x) * 9 + step(normal.y) * 3 + step(normal.z);
}

uint32_t mortonCode(Vec3d point, const Boundsd& bounds) {
  constexpr int kBits = 10;
  const double size = bounds.size()[longestAxis(bounds.size())];
  uint32_t code = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const auto step =
        uint32_t(std::clamp((point[axis] - bounds.min[axis]) / size, 0.0, 0.999) * (1 << kBits));
    for (int bit = 0; bit < kBits; ++bit) code |= (step >> bit & 1) << (3 * bit + axis);
  }
  return code;
}

/// Every cell keeps a bit for each chunk, so chunks grow with the level.
uint32_t chunkSizeFor(const Mesh& mesh) { return std::max(3U, mesh.size() / 32768); }

class Chunker {
 public:
  Chunker(const Space& space, const Cells& cells, Progress& progress)
      : space_(space),
        cells_(cells),
        placements_(placeTriangles(space, cells.tree, progress)),
        firstPlacements_(space.mesh.size() + 1) {
    for (const Placement& placement : placements_) ++firstPlacements_[placement.triangle + 1];
    std::partial_sum(firstPlacements_.begin(), firstPlacements_.end(), firstPlacements_.begin());
  }

  Chunks run() {
    const Mesh& mesh = space_.mesh;
    std::vector<Sortable> order(mesh.size());
    parallelFor(order.size(), [&](uint32_t triangle) { order[triangle] = sortable(triangle); });
    parallelSort(order);

    Chunks result;
    result.byCell.resize(cells_.size());
    const uint32_t chunkSize = chunkSizeFor(mesh);
    uint32_t drawn = 0;
    for (; drawn < order.size() && order[drawn].key.material != kNone; ++drawn) {
      const auto& [key, place, triangle] = order[drawn];
      const bool isPlaced = key.cell < kBuried;
      if (drawn == 0 || key != order[drawn - 1].key ||
          (key.cell != kBuried && drawn - result.chunks.back().firstSlot == chunkSize)) {
        if (key.cell == kNone) result.loose.push_back(uint32_t(result.chunks.size()));
        result.chunks.push_back({drawn, mesh.triangleSurfaces[triangle]});
      }
      if (isPlaced) addParts(triangle, uint32_t(result.chunks.size() - 1), result);
    }
    result.chunks.push_back({drawn, 0});
    for (const Sortable& entry : order) result.drawOrder.push_back(entry.triangle);
    return result;
  }

 private:
  std::span<const Placement> placementsOf(uint32_t triangle) const {
    return std::span(placements_)
        .subspan(firstPlacements_[triangle],
                 firstPlacements_[triangle + 1] - firstPlacements_[triangle]);
  }

  Vec3d normalOf(uint32_t triangle) const {
    return space_.frame.fromLevel.direction(normalise(areaVector(space_.mesh.cornersOf(triangle))));
  }

  Sortable sortable(uint32_t triangle) const {
    const format::Surface& surface = space_.mesh.surfaceOf(triangle);
    if (!isDrawn(SurfaceKind(surface.kind))) return {{kNone, 0, 0, 0, 0}, 0, triangle};
    Sortable entry{{surface.material, kBuried, surface.object, surface.flags, 0}, 0, triangle};
    const auto placements = placementsOf(triangle);
    if (placements.empty()) return entry;
    entry.key.cell = placements[0].cell;
    if (entry.key.cell == kNone) return entry;
    const Placement& home = *std::ranges::max_element(
        placements, {}, [](const Placement& part) { return length(part.bounds.size()); });
    entry.key.cell = home.cell;
    entry.key.facing = facingOf(normalOf(triangle));
    entry.place =
        mortonCode(Vec3d(home.bounds.centre()), cells_.cells[home.cell].bounds.grown(1e-3));
    return entry;
  }

  void addParts(uint32_t triangle, uint32_t chunk, Chunks& result) const {
    const Vec3 normal(normalOf(triangle));
    Bounds normals{normal, normal};
    if ((space_.mesh.surfaceOf(triangle).flags & format::Surface::kTwoSided) != 0)
      normals.add(-normal);
    for (const Placement& placement : placementsOf(triangle)) {
      std::vector<ChunkPart>& parts = result.byCell[placement.cell];
      ChunkPart part{toLanes(placement.bounds), toLanes(normals), chunk};
      if (!parts.empty() && parts.back().chunk == chunk) {
        part.bounds.add(parts.back().bounds);
        part.normals.add(parts.back().normals);
        parts.pop_back();
      }
      parts.push_back(part);
    }
  }

  const Space& space_;
  const Cells& cells_;
  std::vector<Placement> placements_;
  std::vector<uint32_t> firstPlacements_;
};

}  // namespace

Chunks makeChunks(const Space& space, const Cells& cells, Progress& progress) {
  return Chunker(space, cells, progress).run();
}

}  // namespace warren
