#include "compiler/stages/portals/covers.hpp"

#include <bit>
#include <utility>

#include "compiler/support/sorted.hpp"

namespace warren {
namespace {

using flat::Point;

constexpr int kFaceBits = 30;

/// Sorts by barrier, and holds the face's index in its low bits. Those that lie in the plane and
/// are large come first, since they leave the fewest scraps.
uint64_t rankOf(const Face& face, uint32_t index, bool liesInPlane) {
  const uint32_t merit = uint32_t(liesInPlane) << 31 | std::bit_cast<uint32_t>(face.area);
  return (uint64_t(face.barrier) << 32 | ~merit) << kFaceBits | index;
}

Point unit(Point direction) { return direction * (1 / std::sqrt(dot(direction, direction))); }

std::pair<double, double> extentOf(flat::Corners corners, Point direction) {
  double least = Boundsd::kFar;
  double most = -Boundsd::kFar;
  for (Point corner : corners) {
    least = std::min(least, dot(direction, corner));
    most = std::max(most, dot(direction, corner));
  }
  return {least, most};
}

}  // namespace

Covers::Covers(const Geometry& geometry, const Faces& faces)
    : tracer_(geometry.tracer),
      tolerances_(geometry.tolerances),
      faces_(faces),
      lastSearches_(faces.faces.size()) {
  for (uint32_t door = 0; door < geometry.mesh.doorObjects.size(); ++door)
    doors_.emplace_back(std::abs(faces.planes[faces.faces[door].plane].offset), door);
  std::ranges::sort(doors_);
}

// Any face near the plane may cover it, whichever node owns the face. A node's own faces leave
// cracks where their neighbours were moved onto other planes. A narrower angle than 45 degrees lets
// curved meshes leak.
void Covers::find(const flat::Basis& basis, flat::Corners portal) {
  constexpr double kCosineOf45 = 0.7071;
  const Planed& plane = basis.plane();
  const Boundsd near = basis.boundsOf(portal).grown(tolerances_.gap);
  triangles_.clear();
  tracer_.findTriangles(near, plane, tolerances_.coverDepth + tolerances_.joinPlane, triangles_);
  rankedFaces_.clear();
  ++search_;
  for (uint32_t triangle : triangles_) {
    const uint32_t index = faces_.triangleFaces[triangle];
    // The BVH may list a long triangle many times.
    if (index == kNone || std::exchange(lastSearches_[index], search_) == search_) continue;
    const Face& face = faces_.faces[index];
    const Vec3d normal = faces_.planes[face.plane].normal;
    if (std::abs(dot(normal, plane.normal)) >= kCosineOf45)
      rankedFaces_.push_back(rankOf(face, index, normal == plane.normal));
  }
  // A door's triangles lie on either side of its face, where the search above can miss them.
  for (const auto& [offset, door] :
       equalRun(doors_, std::abs(plane.offset), &std::pair<double, uint32_t>::first))
    rankedFaces_.push_back(rankOf(faces_.faces[door], door, true));
  std::ranges::sort(rankedFaces_);
  rankedFaces_.erase(std::unique(rankedFaces_.begin(), rankedFaces_.end()), rankedFaces_.end());

  covers_.clear();
  shadows_.clear();
  blocks_.clear();
  for (uint64_t rank : rankedFaces_) add(faces_.faces[rank % (1U << kFaceBits)], basis, near);
}

void Covers::add(const Face& face, const flat::Basis& basis, const Boundsd& near) {
  const auto corners = faces_.cornersOf(face);
  const Planed& plane = basis.plane();
  const double depth = tolerances_.coverDepth;
  if (face.barrier == Barrier::Door && classifyFace(corners, plane, depth) != Side::On) return;

  // Each edge gives the ends of its stretch within `depth` of the plane.
  const auto first = uint32_t(shadows_.size());
  Boundsd bounds;
  auto keep = [&](Vec3d point) {
    bounds.add(point);
    shadows_.push_back(basis.shadowOf(point));
  };
  Vec3d from = corners.back();
  double start = plane.distanceTo(from);
  for (const Vec3d to : corners) {
    const double end = plane.distanceTo(to);
    const double enters = std::clamp(start, -depth, depth);
    const double leaves = std::clamp(end, -depth, depth);
    auto at = [&](double height) { return pointAlong(from, to, (height - start) / (end - start)); };
    if (enters != start && enters != leaves) keep(at(enters));
    if (leaves == end)
      keep(to);
    else if (enters != leaves)
      keep(at(leaves));
    from = to;
    start = end;
  }
  if (!bounds.overlaps(near)) return;

  Cover& cover = covers_.emplace_back();
  cover.shadow = {first, uint32_t(shadows_.size()) - first};
  cover.door = face.door;
  cover.barrier = face.barrier;
  cover.facesFront = (dot(faces_.planes[face.plane].normal, plane.normal) > 0) != face.flipped;
  enclose(cover);
  if (faces_.planes[face.plane].normal == plane.normal) cover.width = Bounds::kFar;
}

void Covers::enclose(Cover& cover) const {
  const flat::Corners shadow = format::slice(flat::Corners(shadows_), cover.shadow);
  Point longest{0, 0};
  Point from = shadow.back();
  for (const Point to : shadow)
    if (const Point along = to - std::exchange(from, to); dot(along, along) > dot(longest, longest))
      longest = along;
  cover.lengthwise = dot(longest, longest) == 0 ? Point{1, 0} : unit(longest);
  const Point crosswise = cover.lengthwise.turned();
  const auto [bottom, top] = extentOf(shadow, crosswise);
  cover.width = top - bottom + 2 * tolerances_.coverGrowth;

  const auto [left, right] = extentOf(shadow, cover.lengthwise);
  for (size_t i = 0; i < 4; ++i) {
    const Point corner = shadow.size() <= 4 ? shadow[std::min(i, shadow.size() - 1)]
                                            : cover.lengthwise * (i % 2 == 0 ? left : right) +
                                                  crosswise * (i < 2 ? bottom : top);
    cover.hullX[i] = corner.x;
    cover.hullY[i] = corner.y;
  }
}

void Covers::findEdges(Cover& cover) {
  const flat::Corners shadow = format::slice(flat::Corners(shadows_), cover.shadow);
  cover.blocks.first = uint32_t(blocks_.size());
  uint32_t lines = 0;
  // Each bound is set by the furthest corner, so one from a tiny edge is still a true bound.
  auto addBound = [&](Point inward) {
    const size_t lane = lines++ % LineBlock::kSize;
    if (lane == 0) blocks_.emplace_back().offsets.fill(Boundsd::kFar);
    blocks_.back().x[lane] = inward.x;
    blocks_.back().y[lane] = inward.y;
    blocks_.back().offsets[lane] = tolerances_.coverGrowth - extentOf(shadow, inward).first;
  };
  Point from = shadow.back();
  for (const Point to : shadow)
    if (const Point along = to - std::exchange(from, to); dot(along, along) > 0)
      addBound(unit(along.turned()) * (cover.facesFront ? 1 : -1));
  // Grown edges meet far beyond a sharp corner, so the spikes are cut off.
  for (const Point axis : {cover.lengthwise, cover.lengthwise.turned()}) {
    addBound(axis);
    addBound(axis * -1);
  }
  cover.blocks.count = uint32_t(blocks_.size()) - cover.blocks.first;
}

std::optional<uint64_t> Covers::edgesAcross(uint32_t which, flat::Corners polygon) {
  Cover& cover = covers_[which];
  if (cover.blocks.count == 0) findEdges(cover);
  const double thickness = tolerances_.onPlane;
  uint64_t across = 0;
  for (uint32_t index = 0; index < cover.blocks.count; ++index) {
    const LineBlock& block = blocks_[cover.blocks.first + index];
    LineBlock::Values low{};
    LineBlock::Values high{};
    for (const auto [x, y] : polygon) {
#pragma GCC unroll 1  // unrolled first, it is not vectorised
      for (size_t lane = 0; lane < LineBlock::kSize; ++lane) {
        const double height = block.x[lane] * x + block.y[lane] * y + block.offsets[lane];
        low[lane] = std::min(low[lane], height);
        high[lane] = std::max(high[lane], height);
      }
    }
    double least = Boundsd::kFar;
    for (size_t lane = 0; lane < LineBlock::kSize; ++lane) {
      least = std::min(least, high[lane]);
      across |= uint64_t(low[lane] < -thickness) << (index * LineBlock::kSize + lane);
    }
    if (least <= thickness) return {};
  }
  return across;
}

}  // namespace warren
