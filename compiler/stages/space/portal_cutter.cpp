#include "compiler/stages/space/portal_cutter.hpp"

#include <numeric>

#include "compiler/support/sorted.hpp"

namespace warren {

PortalCutter::PortalCutter(const Space& space) : space_(space) {
  for (uint32_t door = 0; door < space.mesh.doorObjects.size(); ++door)
    doors_.emplace_back(std::abs(space.faces.planes[space.faces.faces[door].plane].offset), door);
  std::ranges::sort(doors_);
}

void PortalCutter::cut(const Polygon& portal, const Planed& plane, Subtree front, Subtree back,
                       PieceVisitor& visitor) {
  plane_ = plane;
  visitor_ = &visitor;
  push(portal, front, back, findCovers(portal));
}

// Any face near the plane may cover it, whichever node owns the face. A node's own faces leave
// cracks where their neighbours were moved onto other planes.
PortalCutter::CoverList PortalCutter::findCovers(const Polygon& portal) {
  const Tolerances& tolerances = space_.tolerances;
  const Faces& faces = space_.faces;
  const Boundsd near = boundsOf(portal).grown(tolerances.gap);
  nearby_.clear();
  space_.tracer.findTriangles(near, plane_, tolerances.coverDepth + tolerances.joinPlane, nearby_);
  for (uint32_t& index : nearby_) index = faces.triangleFaces[index];
  std::erase_if(nearby_, [&](uint32_t face) {
    constexpr double kCosineOf45 = 0.7071;
    return face == kNone ||
           std::abs(dot(faces.planes[faces.faces[face].plane].normal, plane_.normal)) < kCosineOf45;
  });
  // A door's triangles lie on either side of its face, where the search above can miss them.
  for (const auto& [offset, door] :
       equalRun(doors_, std::abs(plane_.offset), &std::pair<double, uint32_t>::first))
    nearby_.push_back(door);
  std::ranges::sort(nearby_);
  nearby_.erase(std::unique(nearby_.begin(), nearby_.end()), nearby_.end());

  covers_.clear();
  corners_.clear();
  edges_.clear();
  for (uint32_t face : nearby_) addCover(faces.faces[face], near);
  std::ranges::sort(covers_, {}, [](const Cover& cover) {
    return std::tuple(cover.face->barrier, -cover.face->area, cover.face);
  });
  lists_.resize(covers_.size());
  std::iota(lists_.begin(), lists_.end(), 0U);
  return {0, uint32_t(covers_.size())};
}

void PortalCutter::addCover(const Face& face, const Boundsd& near) {
  const auto corners = space_.faces.cornersOf(face);
  const double depth = space_.tolerances.coverDepth;
  if (face.barrier == Barrier::Door && classifyFace(corners, plane_, depth) != Side::On) return;
  Polygon shadow(corners.begin(), corners.end());
  if (!clip(shadow, widened(plane_, depth)) || !clip(shadow, widened(plane_.flipped(), depth)) ||
      !boundsOf(shadow).overlaps(near))
    return;
  const bool facesFront =
      (dot(space_.faces.planes[face.plane].normal, plane_.normal) > 0) != face.flipped;
  covers_.push_back({{uint32_t(corners_.size()), uint32_t(shadow.size())}, {}, &face, facesFront});
  for (Vec3d corner : shadow) corners_.push_back(plane_.project(corner));
}

void PortalCutter::addEdges(Cover& cover) {
  const auto corners = format::slice<Vec3d>(corners_, cover.corners);
  const size_t first = edges_.size();
  // Each bound is set by the furthest corner, so one from a tiny edge is still a true bound.
  auto addBound = [&](Vec3d inward) {
    double least = Boundsd::kFar;
    for (Vec3d corner : corners) least = std::min(least, dot(inward, corner));
    edges_.push_back({inward, space_.tolerances.coverGrowth - least});
  };
  const Vec3d normal = cover.facesFront ? plane_.normal : -plane_.normal;
  Vec3d longest;
  for (size_t edge = 0; edge < corners.size(); ++edge) {
    const Vec3d inward = edgePlane(corners, normal, edge).normal;
    if (inward != Vec3d{} && (edge == 0 || dot(inward, edges_.back().normal) < 1 - 1e-12))
      addBound(inward);
    const Vec3d along = corners[(edge + 1) % corners.size()] - corners[edge];
    if (dot(along, along) > dot(longest, longest)) longest = along;
  }
  // Grown edges meet far beyond a sharp corner, so the spikes are cut off.
  const Vec3d lengthwise = longest == Vec3d{} ? plane_.tangents()[0] : normalise(longest);
  for (Vec3d inward : {lengthwise, cross(normal, lengthwise)}) {
    addBound(inward);
    addBound(-inward);
  }
  cover.edges = {uint32_t(first), uint32_t(edges_.size() - first)};
}

std::span<const Planed> PortalCutter::edgesOf(const Cover& cover) const {
  return format::slice<Planed>(edges_, cover.edges);
}

PortalCutter::CoverList PortalCutter::coversInFront(CoverList covers, const Planed& plane) {
  const Planed reach = widened(plane, 2 * space_.tolerances.coverGrowth);
  const size_t first = lists_.size();
  for (size_t entry = covers.first; entry < covers.first + covers.count; ++entry) {
    const uint32_t index = lists_[entry];
    if (classifyFace(format::slice<Vec3d>(corners_, covers_[index].corners), reach, 0) !=
        Side::Back)
      lists_.push_back(index);
  }
  return {uint32_t(first), uint32_t(lists_.size() - first)};
}

void PortalCutter::push(const Polygon& polygon, Subtree front, Subtree back, CoverList covers) {
  const Tree& tree = space_.tree;
  while (!front.isLeaf() || !back.isLeaf()) {
    const bool inFront = front.nodeCount >= back.nodeCount;
    Subtree& part = inFront ? front : back;
    const Planed& splitter = tree.planeOf(part);
    Side side = classifyFace(polygon, splitter, space_.tolerances.onPlane);
    if (side == Side::On)
      side = (dot(splitter.normal, plane_.normal) > 0) == inFront ? Side::Front : Side::Back;
    if (side != Side::Spanning) {
      part = side == Side::Front ? tree.front(part) : tree.back(part);
      continue;
    }
    Polygon before;
    Polygon behind;
    split(polygon, splitter, space_.tolerances.onPlane, before, behind);
    const Subtree whole = part;
    const size_t mark = lists_.size();
    part = tree.front(whole);
    push(before, front, back, coversInFront(covers, splitter));
    lists_.resize(mark);
    part = tree.back(whole);
    push(behind, front, back, coversInFront(covers, splitter.flipped()));
    lists_.resize(mark);
    return;
  }
  const Piece piece{front.firstLeaf, back.firstLeaf, polygon};
  if (visitor_->visit(piece)) subtract(piece, polygon, covers);
}

void PortalCutter::subtract(const Piece& piece, const Polygon& polygon, CoverList covers) {
  const double thickness = space_.tolerances.onPlane;
  while (covers.count > 0) {
    Cover& cover = covers_[lists_[covers.first]];
    covers = {covers.first + 1, covers.count - 1};
    if (cover.edges.count == 0) addEdges(cover);
    if (std::ranges::any_of(edgesOf(cover), [&](const Planed& edge) {
          return (int(classifyFace(polygon, edge, thickness)) & int(Side::Front)) == 0;
        }))
      continue;

    Polygon covered = polygon;
    for (uint32_t index = 0; index < cover.edges.count; ++index) {
      const Planed edge = edges_[cover.edges.first + index];
      const Side side = classifyFace(covered, edge, thickness);
      if (side == Side::Back) return subtract(piece, covered, covers);
      if (side != Side::Spanning) continue;
      Polygon inside;
      Polygon outside;
      split(covered, edge, thickness, inside, outside);
      const size_t mark = lists_.size();
      subtract(piece, outside, coversInFront(covers, edge.flipped()));
      lists_.resize(mark);
      covered = inside;
    }
    return report(piece, covered, &cover, covers);
  }
  report(piece, polygon, nullptr, {});
}

void PortalCutter::report(const Piece& piece, const Polygon& polygon, const Cover* cover,
                          CoverList others) {
  Patch patch{polygon, areaOf(polygon), Barrier::None, kNone, false, false, false};
  if (cover) {
    patch.barrier = cover->face->barrier;
    patch.door = cover->face->door;
    // Where solids abut, a second face lies here, turned the other way.
    const Vec3d middle = middleOf(polygon);
    bool isBacked = false;
    for (size_t entry = others.first; entry < others.first + others.count && !isBacked; ++entry) {
      Cover& other = covers_[lists_[entry]];
      if (other.facesFront == cover->facesFront || other.face->barrier == Barrier::Door) continue;
      if (other.edges.count == 0) addEdges(other);
      isBacked = std::ranges::all_of(edgesOf(other),
                                     [&](const Planed& edge) { return edge.faces(middle); });
    }
    patch.facesFront = patch.barrier != Barrier::Door && (cover->facesFront || isBacked);
    patch.facesBack = patch.barrier != Barrier::Door && (!cover->facesFront || isBacked);
  }
  patch.isPassable =
      patch.barrier != Barrier::Opaque && !isCrack(polygon, patch.area, patch.barrier);
  visitor_->visit(piece, patch);
}

bool PortalCutter::isCrack(const Polygon& polygon, double area, Barrier barrier) const {
  double perimeter = distance(polygon.back(), polygon.front());
  for (size_t i = 1; i < polygon.size(); ++i) perimeter += distance(polygon[i - 1], polygon[i]);
  return 2 * area <= perimeter * space_.tolerances.sliver &&
         space_.tracer.isNear(middleOf(polygon), space_.tolerances.sliceClearance,
                              barrier == Barrier::Transparent ? blocksSight : seals);
}

}  // namespace warren
