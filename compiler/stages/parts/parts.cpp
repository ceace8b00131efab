#include "compiler/stages/parts/parts.hpp"

#include <set>

#include "common/stored_geometry.hpp"
#include "compiler/support/buckets.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

/// No view lists a door's triangles among the level's, but the game draws them as a part.
bool isDrawnWithPart(SurfaceKind kind) { return isDrawn(kind) || kind == SurfaceKind::Door; }

template <class Record>
format::Slice appendTo(std::vector<Record>& records, const std::vector<Record>& more) {
  const format::Slice slice{uint32_t(records.size()), uint32_t(more.size())};
  records.insert(records.end(), more.begin(), more.end());
  return slice;
}

/// Returns each part's runs of one material in the draw order.
std::vector<std::vector<format::DrawRange>> rangesByPart(const Mesh& mesh,
                                                         std::span<const uint32_t> drawOrder) {
  std::vector<std::vector<format::DrawRange>> byPart(mesh.partObjects.size());
  for (uint32_t slot = 0; slot < drawOrder.size(); ++slot) {
    const uint32_t triangle = drawOrder[slot];
    if (mesh.partOf(triangle) == kNone || !isDrawnWithPart(mesh.kindOf(triangle))) continue;
    std::vector<format::DrawRange>& ranges = byPart[mesh.partOf(triangle)];
    const uint32_t material = mesh.surfaceOf(triangle).material;
    if (ranges.empty() || ranges.back().material != material ||
        ranges.back().first + ranges.back().count != slot)
      ranges.push_back({slot, 0, material});
    ++ranges.back().count;
  }
  return byPart;
}

/// A surface of the scene may be several of the mesh. The first stands for them all, so that a view
/// lists each primitive once.
std::vector<uint32_t> drawnSurfacesOf(const Mesh& mesh, std::span<const uint32_t> triangles) {
  std::vector<uint32_t> surfaces;
  std::set<uint32_t> known;
  for (const uint32_t triangle : triangles)
    if (isDrawnWithPart(mesh.kindOf(triangle)) &&
        known.insert(mesh.sceneSurfaceOf(triangle)).second)
      surfaces.push_back(mesh.triangleSurfaces[triangle]);
  return surfaces;
}

/// Moves a tree's packets to the end of `words`, and points its leaves there.
void movePackets(Bvh& tree, std::vector<uint32_t>& words) {
  const uint32_t first = appendTo(words, tree.packetWords).first;
  for (format::BvhNode& node : tree.nodes) {
    for (uint64_t& child : node.children) {
      if ((child & format::BvhNode::kLeaf) == 0) continue;
      format::Packet packet = format::Packet::fromChild(child);
      packet.firstWord += first;
      child = packet.asChild();
    }
  }
}

}  // namespace

StoredParts makeParts(const Scene& scene, Vec3d origin, const Mesh& mesh,
                      const Structure& structure, const Clusters& clusters, Bvh& levelBvh,
                      ProgressShare progress) {
  const size_t count = mesh.partObjects.size();
  if (count == 0) return {};
  const Buckets<uint32_t> triangles(count, [&](auto add) {
    for (uint32_t triangle = 0; triangle < mesh.size(); ++triangle)
      if (mesh.partOf(triangle) != kNone) add(mesh.partOf(triangle), triangle);
  });
  std::vector<Bvh> trees(count);
  std::vector<std::vector<uint32_t>> drawnSurfaces(count);
  std::vector<std::vector<format::DrawRange>> ranges;
  auto build = [&](uint32_t part) {
    trees[part] = buildBvh(mesh, triangles[part], progress.part(1 / double(count)));
    drawnSurfaces[part] = drawnSurfacesOf(mesh, triangles[part]);
  };
  runSideBySide([&] { parallelFor(count, build); },
                [&] { ranges = rangesByPart(mesh, clusters.drawOrder); });

  StoredParts stored;
  for (uint32_t part = 0; part < count; ++part) {
    Boundsd bounds;
    for (const uint32_t triangle : triangles[part])
      for (const Vec3d corner : mesh.cornersOf(triangle).value) bounds.add(corner);
    const uint32_t object = mesh.partObjects[part];
    const std::optional<Vec3d>& pivot = scene.objects[object].pivot;
    const bool hides = part < structure.doorways.size() && structure.doorways[part].isOpaque;
    movePackets(trees[part], levelBvh.packetWords);
    stored.parts.push_back({.object = object,
                            .flags = hides ? format::Part::kHides : 0,
                            .bounds = toBox(bounds),
                            .pivot = toFloat3(pivot ? *pivot - origin : bounds.centre()),
                            .nodes = appendTo(stored.nodes, trees[part].nodes),
                            .ranges = appendTo(stored.ranges, ranges[part]),
                            .surfaces = appendTo(stored.surfaces, drawnSurfaces[part])});
  }
  return stored;
}

}  // namespace warren
