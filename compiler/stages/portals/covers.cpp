#include "compiler/stages/portals/covers.hpp"

#include <bit>
#include <utility>

#include "compiler/support/sorted.hpp"

namespace warren {
namespace {

constexpr int kFaceBits = 30;

/// Packs a face's place in the order of covers into one integer, which sorts faster than a tuple.
/// The order is by barrier. Within that, faces that are parallel to the plane come first, and then
/// large ones, since those leave the fewest scraps.
uint64_t rankOf(const Face& face, uint32_t index, bool isParallel) {
  // The bits of positive floats are in the order of their values.
  const uint32_t merit = uint32_t(isParallel) << 31 | std::bit_cast<uint32_t>(face.area);
  const uint64_t order = uint64_t(face.barrier) << 32 | ~merit;
  return order << kFaceBits | index;
}

uint32_t faceOfRank(uint64_t rank) { return rank % (1U << kFaceBits); }

flat::Point unit(flat::Point direction) {
  return direction * (1 / std::sqrt(dot(direction, direction)));
}

HeightRange extentAlong(flat::Points corners, flat::Point direction) {
  HeightRange extent;
  for (const flat::Point corner : corners) extent.add(dot(direction, corner));
  return extent;
}

/// Returns a unit vector along the longest edge, or any if the polygon is a single point.
flat::Point lengthwiseOf(flat::Points corners) {
  flat::Point longest{0, 0};
  flat::Point from = corners.back();
  for (const flat::Point to : corners) {
    const flat::Point along = to - from;
    if (dot(along, along) > dot(longest, longest)) longest = along;
    from = to;
  }
  return dot(longest, longest) == 0 ? flat::Point{1, 0} : unit(longest);
}

}  // namespace

Covers::Covers(const Geometry& geometry, const Faces& faces)
    : tracer_(geometry.tracer),
      tolerances_(geometry.tolerances),
      faces_(faces),
      lastSearches_(faces.faces.size()) {
  for (uint32_t door = 0; door < geometry.mesh.doorObjects.size(); ++door)
    doors_.emplace_back(std::abs(faces.planes[faces.ofDoor(door).plane].offset), door);
  std::ranges::sort(doors_);
}

void Covers::find(const flat::Basis& basis, flat::Points portal) {
  const Boundsd near = basis.boundsOf(portal).grown(tolerances_.gap);
  rankNearbyFaces(basis.plane(), near);
  covers_.clear();
  shadows_.clear();
  blocks_.clear();
  for (const uint64_t rank : rankedFaces_) add(faceOfRank(rank), basis, near);
}

/// Lists the faces that run within 45 degrees of the plane and may come near it, whichever node
/// owns them. A node's own faces would leave cracks where their neighbours were moved onto other
/// planes, and a narrower angle would let curved meshes leak.
void Covers::rankNearbyFaces(const Planed& plane, const Boundsd& near) {
  constexpr double kCosineOf45 = 0.7071;
  triangles_.clear();
  tracer_.findTriangles(near, plane, tolerances_.coverDepth + tolerances_.joinPlane, triangles_);
  rankedFaces_.clear();
  ++search_;
  for (const uint32_t triangle : triangles_) {
    const uint32_t index = faces_.triangleFaces[triangle];
    // A face has several triangles, and the BVH may list a long one many times.
    if (index == kNone || lastSearches_[index] == search_) continue;
    lastSearches_[index] = search_;
    const Face& face = faces_.faces[index];
    const Vec3d normal = faces_.planes[face.plane].normal;
    if (std::abs(dot(normal, plane.normal)) >= kCosineOf45)
      rankedFaces_.push_back(rankOf(face, index, normal == plane.normal));
  }
  // A door's triangles lie on either side of its face, where the search above can miss them.
  for (const auto& [offset, door] :
       equalRun(doors_, std::abs(plane.offset), &std::pair<double, uint32_t>::first))
    rankedFaces_.push_back(rankOf(faces_.ofDoor(door), Faces::indexOfDoor(door), true));
  std::ranges::sort(rankedFaces_);
  rankedFaces_.erase(std::unique(rankedFaces_.begin(), rankedFaces_.end()), rankedFaces_.end());
}

/// Adds a face's cover, if it reaches into `near`. A door covers only the plane that it lies in.
void Covers::add(uint32_t index, const flat::Basis& basis, const Boundsd& near) {
  const Face& face = faces_.faces[index];
  const auto corners = faces_.cornersOf(face);
  const Planed& plane = basis.plane();
  if (face.barrier == Barrier::Door &&
      classifyFace(corners, plane, tolerances_.coverDepth) != Side::On)
    return;
  const auto first = uint32_t(shadows_.size());
  if (!addShadow(corners, basis).overlaps(near)) return;

  const Vec3d normal = faces_.planes[face.plane].normal;
  Cover& cover = covers_.emplace_back();
  cover.shadow = {first, uint32_t(shadows_.size()) - first};
  cover.face = index;
  cover.barrier = face.barrier;
  cover.facesFront = (dot(normal, plane.normal) > 0) != face.flipped;
  measure(cover);
  if (normal == plane.normal) cover.width = Bounds::kFar;
}

/// Clips a face to the slab within `coverDepth` of the plane, and projects what is left. Returns
/// the bounds of that part. Each edge gives the ends of its stretch within the slab.
Boundsd Covers::addShadow(std::span<const Vec3d> corners, const flat::Basis& basis) {
  const Planed& plane = basis.plane();
  const double depth = tolerances_.coverDepth;
  Boundsd bounds;
  auto keep = [&](Vec3d point) {
    bounds.add(point);
    shadows_.push_back(basis.project(point));
  };
  Vec3d from = corners.back();
  double start = plane.distanceTo(from);
  for (const Vec3d to : corners) {
    const double end = plane.distanceTo(to);
    const double entry = std::clamp(start, -depth, depth);
    const double exit = std::clamp(end, -depth, depth);
    auto at = [&](double height) { return pointAlong(from, to, (height - start) / (end - start)); };
    if (entry != start && entry != exit) keep(at(entry));
    if (exit == end)
      keep(to);
    else if (entry != exit)
      keep(at(exit));
    from = to;
    start = end;
  }
  return bounds;
}

/// Finds a cover's direction, width and hull. A shadow of up to four corners is its own hull, and a
/// larger one gets the rectangle round it.
void Covers::measure(Cover& cover) const {
  const flat::Points shadow = format::slice(flat::Points(shadows_), cover.shadow);
  cover.lengthwise = lengthwiseOf(shadow);
  const flat::Point crosswise = cover.lengthwise.turned();
  const auto [left, right] = extentAlong(shadow, cover.lengthwise);
  const auto [bottom, top] = extentAlong(shadow, crosswise);
  cover.width = top - bottom + 2 * tolerances_.coverGrowth;
  for (size_t i = 0; i < 4; ++i) {
    const double along = i % 2 == 0 ? left : right;
    const double across = i < 2 ? bottom : top;
    const flat::Point corner = shadow.size() <= 4 ? shadow[std::min(i, shadow.size() - 1)]
                                                  : cover.lengthwise * along + crosswise * across;
    cover.hullX[i] = corner.x;
    cover.hullY[i] = corner.y;
  }
}

/// Makes the lines that bound a cover: its shadow's edges, each moved outward by `coverGrowth`.
void Covers::findEdges(Cover& cover) {
  const flat::Points shadow = format::slice(flat::Points(shadows_), cover.shadow);
  cover.edges.first = uint32_t(blocks_.size());
  uint32_t lines = 0;
  // Each line is placed by the furthest corner, so even one along a tiny edge holds the shadow.
  auto addLine = [&](flat::Point inward) {
    const size_t lane = lines % LineBlock::kSize;
    // Everything lies far in front of a lane that stays unused.
    if (lane == 0) blocks_.emplace_back().offsets.fill(Boundsd::kFar);
    LineBlock& block = blocks_.back();
    block.x[lane] = inward.x;
    block.y[lane] = inward.y;
    block.offsets[lane] = tolerances_.coverGrowth - extentAlong(shadow, inward).low;
    ++lines;
  };
  flat::Point from = shadow.back();
  for (const flat::Point to : shadow) {
    const flat::Point along = to - from;
    if (dot(along, along) > 0) addLine(unit(along.turned()) * (cover.facesFront ? 1 : -1));
    from = to;
  }
  // Grown edges meet far beyond a sharp corner, so four more lines cut the spikes off.
  for (const flat::Point axis : {cover.lengthwise, cover.lengthwise.turned()}) {
    addLine(axis);
    addLine(axis * -1);
  }
  cover.edges.count = uint32_t(blocks_.size()) - cover.edges.first;
}

bool Covers::isOverFace(const Cover& cover, flat::Point point) const {
  double depth = Boundsd::kFar;
  for (const LineBlock& block : format::slice(std::span(blocks_), cover.edges))
    for (size_t lane = 0; lane < LineBlock::kSize; ++lane)
      depth =
          std::min(depth, block.x[lane] * point.x + block.y[lane] * point.y + block.offsets[lane]);
  return depth > tolerances_.coverGrowth && cover.width > 2 * tolerances_.portalGrowth;
}

std::optional<uint64_t> Covers::edgesAcross(uint32_t which, flat::Points polygon) {
  Cover& cover = covers_[which];
  if (cover.edges.count == 0) findEdges(cover);
  const double thickness = tolerances_.onPlane;
  uint64_t across = 0;
  for (uint32_t index = 0; index < cover.edges.count; ++index) {
    // These say how far the polygon reaches behind each line, and in front of it.
    LineBlock::Values low{};
    LineBlock::Values high{};
    const LineBlock& block = blocks_[cover.edges.first + index];
    for (const auto [x, y] : polygon) {
#pragma GCC unroll 1  // GCC does not vectorise this loop once it has unrolled it.
      for (size_t lane = 0; lane < LineBlock::kSize; ++lane) {
        const double height = block.x[lane] * x + block.y[lane] * y + block.offsets[lane];
        low[lane] = std::min(low[lane], height);
        high[lane] = std::max(high[lane], height);
      }
    }
    double leastReach = Boundsd::kFar;
    for (size_t lane = 0; lane < LineBlock::kSize; ++lane) {
      leastReach = std::min(leastReach, high[lane]);
      across |= uint64_t(low[lane] < -thickness) << (index * LineBlock::kSize + lane);
    }
    // A polygon that lies wholly behind one edge is outside the cover.
    if (leastReach <= thickness) return {};
  }
  return across;
}

}  // namespace warren
