#include "compiler/stages/portals/portal_cutter.hpp"

#include <bit>

namespace warren {

void PortalCutter::cut(const flat::Basis& basis, const Ancestors* ancestors, Subtree front,
                       Subtree back, BorderVisitor& visitor) {
  basis_ = &basis;
  visitor_ = &visitor;
  popTo({0, 0});
  const auto portal = clipHugePortal(ancestors);
  if (!portal) return;
  covers_.find(basis, corners_[*portal]);
  coverLists_.push(covers_.size());
  for (uint32_t index = 0; index < covers_.size(); ++index) coverLists_[index] = index;
  pushDown({*portal, {0, covers_.size()}}, front, back);
}

/// Returns the part of the plane that lies in front of all the ancestors, if any does.
std::optional<format::Slice> PortalCutter::clipHugePortal(const Ancestors* ancestors) {
  const double thickness = geometry_.tolerances.onPlane;
  const std::array<Vec3d, 4> square = hugePortal(basis_->plane(), tree_.box);
  format::Slice portal{corners_.push(4), 4};
  for (uint32_t i = 0; i < 4; ++i) corners_[portal.first + i] = basis_->project(square[i]);
  for (; ancestors; ancestors = ancestors->outer) {
    const flat::Line line = basis_->lineOf(ancestors->plane);
    const Side side = classify(corners_[portal], line, thickness);
    if (side == Side::Spanning)
      portal = split(corners_, portal, line, thickness).front;
    else if (side != Side::Front)
      return {};
  }
  return portal;
}

/// Lists the covers that may reach each side of a line, and keeps their order.
flat::SplitSlices PortalCutter::sortCovers(format::Slice covers, const flat::Line& line) {
  if (covers.count == 0) return {covers, covers};
  const uint32_t first = coverLists_.push(2 * covers.count);
  BranchlessList<uint32_t> front(&coverLists_[first]);
  BranchlessList<uint32_t> back(&coverLists_[first + covers.count]);
  const double growth = covers_.growthOver(line);
  for (const uint32_t index : coverLists_[covers]) {
    const Cover& cover = covers_[index];
    HeightRange heights;
    for (size_t i = 0; i < 4; ++i) heights.add(line.heightOf({cover.hullX[i], cover.hullY[i]}));
    front.addIf(heights.high >= -growth, index);
    back.addIf(heights.low <= growth, index);
  }
  return {{first, front.size()}, {first + covers.count, back.size()}};
}

/// Splits a polygon by the splitter of the larger subtree, until it has one leaf on each side.
void PortalCutter::pushDown(Remnant remnant, Subtree front, Subtree back) {
  const double thickness = geometry_.tolerances.onPlane;
  const StackSizes before = stackSizes();
  while (visitor_->wants(front, back)) {
    if (front.isLeaf() && back.isLeaf()) {
      border_ = {front.firstLeaf, back.firstLeaf};
      visitor_->visit(border_, corners_[remnant.polygon]);
      subtractCovers(remnant, nullptr);
      break;
    }
    const bool isFrontLarger = front.nodeCount >= back.nodeCount;
    Subtree& larger = isFrontLarger ? front : back;
    const Subtree parent = larger;
    const Planed& splitter = tree_.splitterOf(parent);
    const flat::Line line = basis_->lineOf(splitter);
    Side side = classify(corners_[remnant.polygon], line, thickness);
    if (side == Side::On) {
      // The splitter lies in the portal's own plane, so only one of its children has any room.
      const bool facesSameWay = dot(splitter.normal, basis_->plane().normal) > 0;
      side = facesSameWay == isFrontLarger ? Side::Front : Side::Back;
    }
    if (side == Side::Spanning) {
      // The part in front recurses, and the loop goes on with the part behind.
      const flat::SplitSlices polygons = split(corners_, remnant.polygon, line, thickness);
      const flat::SplitSlices covers = sortCovers(remnant.covers, line);
      larger = tree_.front(parent);
      pushDown({polygons.front, covers.front}, front, back);
      remnant = {polygons.back, covers.back};
    }
    larger = side == Side::Front ? tree_.front(parent) : tree_.back(parent);
  }
  popTo(before);
}

/// Divides a polygon into pieces, each of which lies under the first cover that reaches it, or
/// under none. Where solids abut, a second face lies there, turned the other way. So a polygon that
/// is known to lie under `upper` is divided again by the covers of such faces.
void PortalCutter::subtractCovers(Remnant remnant, const Cover* upper) {
  bool hasMeasuredStrips = false;
  while (remnant.covers.count > 0) {
    const uint32_t index = coverLists_[remnant.covers.first];
    const Cover& cover = covers_[index];
    if (cover.isStrip() && !hasMeasuredStrips) {
      if (isBarelyCovered(remnant)) break;
      hasMeasuredStrips = true;
    }
    ++remnant.covers.first;
    --remnant.covers.count;
    if (upper && (cover.facesFront == upper->facesFront || cover.barrier == Barrier::Door))
      continue;
    if (!trimToCover(remnant, index, upper)) continue;
    if (upper) return visitPiece(corners_[remnant.polygon], upper, &cover);
    upper = &cover;
  }
  visitPiece(corners_[remnant.polygon], upper, nullptr);
}

/// Peels off what lies beyond each edge of a cover, and subtracts the remnant's other covers from
/// that. Returns whether what is left lies under the cover. If not, it lies wholly outside.
bool PortalCutter::trimToCover(Remnant& remnant, uint32_t cover, const Cover* upper) {
  const double thickness = geometry_.tolerances.onPlane;
  const std::optional<uint64_t> across = covers_.edgesAcross(cover, corners_[remnant.polygon]);
  if (!across) return false;
  for (uint64_t edgeBits = *across; edgeBits != 0; edgeBits &= edgeBits - 1) {
    const flat::Line edge = covers_.edge(covers_[cover], std::countr_zero(edgeBits));
    const Side side = classify(corners_[remnant.polygon], edge, thickness);
    if (side == Side::Back) return false;
    if (side != Side::Spanning) continue;
    const auto [within, beyond] = split(corners_, remnant.polygon, edge, thickness);
    const StackSizes before = stackSizes();
    subtractCovers({beyond, sortCovers(remnant.covers, edge).back}, upper);
    popTo(before);
    remnant.polygon = within;
  }
  return true;
}

/// Whether the covers are all strips, which together cannot take half of the polygon. They then
/// cannot close it, and on a curved mesh, cutting them out would be most of the work.
bool PortalCutter::isBarelyCovered(Remnant remnant) const {
  double width = geometry_.tolerances.sliver;
  for (const uint32_t index : coverLists_[remnant.covers]) width += covers_[index].width;
  const flat::Points polygon = corners_[remnant.polygon];
  // No strip within the polygon is longer than half its perimeter.
  return width < Bounds::kFar && width * flat::perimeterOf(polygon) < flat::areaOf(polygon);
}

/// Hands the visitor a piece that lies under two covers that face opposite ways. Either may be
/// null.
void PortalCutter::visitPiece(flat::Points polygon, const Cover* upper, const Cover* lower) {
  BorderPiece piece{polygon, flat::areaOf(polygon)};
  if (upper) {
    piece.barrier = upper->barrier;
    piece.face = upper->face;
  }
  if (piece.barrier < Barrier::Door && covers_.isOverFace(*upper, flat::middleOf(polygon))) {
    piece.facesFront = upper->facesFront || lower;
    piece.facesBack = !upper->facesFront || lower;
    const bool hidesFromBehind =
        faces_.faces[piece.face].isTwoSided || (lower && lower->barrier == Barrier::Opaque);
    piece.isOneWay = piece.barrier == Barrier::Opaque && !hidesFromBehind;
    piece.isTurnedToFront = upper->facesFront;
    piece.isHairline = piece.isOneWay && isNarrow(piece);
  }
  piece.isPassable = piece.barrier != Barrier::Opaque && !isCrack(piece);
  visitor_->visit(border_, piece);
}

bool PortalCutter::isNarrow(const BorderPiece& piece) const {
  return 2 * piece.area <= flat::perimeterOf(piece.polygon) * geometry_.tolerances.sliver;
}

/// A narrow piece is a crack if it runs along a face that stops more than the piece does. Any other
/// narrow piece is a slice of a wider opening.
bool PortalCutter::isCrack(const BorderPiece& piece) {
  const Tolerances& tolerances = geometry_.tolerances;
  if (!isNarrow(piece)) return false;

  auto stopsMore = [&](uint32_t triangle) {
    const uint32_t face = faces_.triangleFaces[triangle];
    return face != kNone && faces_.faces[face].barrier < std::min(piece.barrier, Barrier::Door);
  };
  // Cracks come in runs along one triangle, so trying the last one first saves most searches.
  const Vec3d middle = basis_->lift(flat::middleOf(piece.polygon));
  if (lastCrackTriangle_ != kNone && stopsMore(lastCrackTriangle_) &&
      geometry_.tracer.isNear(middle, tolerances.sliceClearance, lastCrackTriangle_))
    return true;
  return geometry_.tracer.isNear(middle, tolerances.sliceClearance, [&](uint32_t triangle) {
    if (!stopsMore(triangle)) return false;
    lastCrackTriangle_ = triangle;
    return true;
  });
}

}  // namespace warren
