#include "compiler/stages/space/covers.hpp"

#include <bit>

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

Covers::Covers(const Space& space) : space_(space) {
  for (uint32_t door = 0; door < space.mesh.doorObjects.size(); ++door)
    doors_.emplace_back(std::abs(space.faces.planes[space.faces.faces[door].plane].offset), door);
  std::ranges::sort(doors_);
}

// Any face near the plane may cover it, whichever node owns the face. A node's own faces leave
// cracks where their neighbours were moved onto other planes.
void Covers::find(const flat::Chart& chart, flat::Corners portal) {
  constexpr double kCosineOf45 = 0.7071;
  const Tolerances& tolerances = space_.tolerances;
  const Faces& faces = space_.faces;
  const Planed& plane = chart.plane();
  const Boundsd near = chart.boundsOf(portal).grown(tolerances.gap);
  triangles_.clear();
  space_.tracer.findTriangles(near, plane, tolerances.coverDepth + tolerances.joinPlane,
                              triangles_);
  rankedFaces_.clear();
  for (uint32_t triangle : triangles_) {
    const uint32_t index = faces.triangleFaces[triangle];
    if (index == kNone) continue;
    const Face& face = faces.faces[index];
    const Vec3d normal = faces.planes[face.plane].normal;
    if (std::abs(dot(normal, plane.normal)) >= kCosineOf45)
      rankedFaces_.push_back(rankOf(face, index, normal == plane.normal));
  }
  // A door's triangles lie on either side of its face, where the search above can miss them.
  for (const auto& [offset, door] :
       equalRun(doors_, std::abs(plane.offset), &std::pair<double, uint32_t>::first))
    rankedFaces_.push_back(rankOf(faces.faces[door], door, true));
  std::ranges::sort(rankedFaces_);
  rankedFaces_.erase(std::unique(rankedFaces_.begin(), rankedFaces_.end()), rankedFaces_.end());

  covers_.clear();
  blocks_.clear();
  for (uint64_t rank : rankedFaces_) add(faces.faces[rank % (1U << kFaceBits)], chart, near);
}

void Covers::add(const Face& face, const flat::Chart& chart, const Boundsd& near) {
  const auto corners = space_.faces.cornersOf(face);
  const Planed& plane = chart.plane();
  const double depth = space_.tolerances.coverDepth;
  if (face.barrier == Barrier::Door && classifyFace(corners, plane, depth) != Side::On) return;

  // Each edge gives the ends of its stretch within `depth` of the plane.
  shadow_.clear();
  Boundsd bounds;
  auto keep = [&](Vec3d point) {
    bounds.add(point);
    shadow_.push_back(chart.shadowOf(point));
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
  cover.door = face.door;
  cover.barrier = face.barrier;
  cover.facesFront =
      (dot(space_.faces.planes[face.plane].normal, plane.normal) > 0) != face.flipped;
  outline(cover);
}

void Covers::outline(Cover& cover) {
  cover.blocks.first = uint32_t(blocks_.size());
  uint32_t lines = 0;
  auto addBound = [&](Point inward, double least) {
    const size_t lane = lines++ % LineBlock::kSize;
    if (lane == 0) blocks_.emplace_back().offsets.fill(Boundsd::kFar);
    blocks_.back().x[lane] = inward.x;
    blocks_.back().y[lane] = inward.y;
    blocks_.back().offsets[lane] = space_.tolerances.coverGrowth - least;
  };
  Point longest{0, 0};
  Point from = shadow_.back();
  for (const Point to : shadow_) {
    const Point along = to - std::exchange(from, to);
    if (dot(along, along) == 0) continue;
    // Each bound is set by the furthest corner, so one from a tiny edge is still a true bound.
    const Point inward = unit(along.turned()) * (cover.facesFront ? 1 : -1);
    addBound(inward, extentOf(shadow_, inward).first);
    if (dot(along, along) > dot(longest, longest)) longest = along;
  }

  // Grown edges meet far beyond a sharp corner, so the spikes are cut off.
  const Point lengthwise = dot(longest, longest) == 0 ? Point{1, 0} : unit(longest);
  const Point crosswise = lengthwise.turned();
  const auto [left, right] = extentOf(shadow_, lengthwise);
  const auto [bottom, top] = extentOf(shadow_, crosswise);
  addBound(lengthwise, left);
  addBound(lengthwise * -1, -right);
  addBound(crosswise, bottom);
  addBound(crosswise * -1, -top);
  cover.blocks.count = uint32_t(blocks_.size()) - cover.blocks.first;

  for (size_t i = 0; i < 4; ++i) {
    const Point corner = shadow_.size() <= 4 ? shadow_[std::min(i, shadow_.size() - 1)]
                                             : lengthwise * (i % 2 == 0 ? left : right) +
                                                   crosswise * (i < 2 ? bottom : top);
    cover.hullX[i] = corner.x;
    cover.hullY[i] = corner.y;
  }
}

std::optional<uint64_t> Covers::edgesAcross(const Cover& cover, flat::Corners polygon) const {
  const double thickness = space_.tolerances.onPlane;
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
