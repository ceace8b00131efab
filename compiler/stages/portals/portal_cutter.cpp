#include "compiler/stages/portals/portal_cutter.hpp"

#include <bit>

namespace warren {

void PortalCutter::cut(const flat::Basis& basis, const Ancestors* ancestors, Subtree front,
                       Subtree back, BorderVisitor& visitor) {
  basis_ = &basis;
  visitor_ = &visitor;
  corners_.popTo(0);
  lists_.popTo(0);
  const auto portal = clipHugePortal(ancestors);
  if (!portal) return;
  covers_.find(basis, corners_[*portal]);
  lists_.push(covers_.size());
  for (uint32_t index = 0; index < covers_.size(); ++index) lists_[index] = index;
  pushDown({*portal, {0, covers_.size()}}, front, back);
}

std::optional<format::Slice> PortalCutter::clipHugePortal(const Ancestors* ancestors) {
  const double thickness = geometry_.tolerances.onPlane;
  format::Slice portal{corners_.push(4), 0};
  for (Vec3d corner : hugePortal(basis_->plane(), tree_.box))
    corners_[portal.first + portal.count++] = basis_->shadowOf(corner);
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

/// The covers that may reach each side of a line, in their order.
flat::Halves PortalCutter::sortCovers(format::Slice covers, const flat::Line& line) {
  flat::Halves halves{{lists_.push(2 * covers.count), 0}, {}};
  halves.back.first = halves.front.first + covers.count;
  const double reach = covers_.reachOver(line);
  for (const uint32_t index : lists_[covers]) {
    const Cover& cover = covers_[index];
    double low = Boundsd::kFar;
    double high = -Boundsd::kFar;
    for (size_t i = 0; i < 4; ++i) {
      const double height = line.heightOf({cover.hullX[i], cover.hullY[i]});
      low = std::min(low, height);
      high = std::max(high, height);
    }
    lists_[halves.front.first + halves.front.count] = index;
    lists_[halves.back.first + halves.back.count] = index;
    halves.front.count += uint32_t(high >= -reach);
    halves.back.count += uint32_t(low <= reach);
  }
  return halves;
}

/// Splits a polygon by the larger subtree's splitter, until each side is one leaf.
void PortalCutter::pushDown(Part part, Subtree front, Subtree back) {
  const double thickness = geometry_.tolerances.onPlane;
  const uint32_t cornersBefore = corners_.size();
  const uint32_t listsBefore = lists_.size();
  while (visitor_->wants(front, back)) {
    if (front.isLeaf() && back.isLeaf()) {
      border_ = {front.firstLeaf, back.firstLeaf};
      visitor_->visit(border_, corners_[part.polygon]);
      subtract(part);
      break;
    }
    const bool inFront = front.nodeCount >= back.nodeCount;
    Subtree& larger = inFront ? front : back;
    const Subtree whole = larger;
    const Planed& splitter = tree_.splitterOf(whole);
    const flat::Line line = basis_->lineOf(splitter);
    Side side = classify(corners_[part.polygon], line, thickness);
    // Of a splitter in this very plane, take the child that touches it.
    if (side == Side::On)
      side =
          (dot(splitter.normal, basis_->plane().normal) > 0) == inFront ? Side::Front : Side::Back;
    if (side == Side::Spanning) {
      const flat::Halves polygons = split(corners_, part.polygon, line, thickness);
      const flat::Halves covers = sortCovers(part.covers, line);
      larger = tree_.front(whole);
      pushDown({polygons.front, covers.front}, front, back);
      part = {polygons.back, covers.back};
    }
    larger = side == Side::Front ? tree_.front(whole) : tree_.back(whole);
  }
  corners_.popTo(cornersBefore);
  lists_.popTo(listsBefore);
}

/// Peels off what lies beyond each edge of the first cover, and goes on there with the other
/// covers.
void PortalCutter::subtract(Part part) {
  const double thickness = geometry_.tolerances.onPlane;
  for (bool hasMeasured = false; part.covers.count > 0;) {
    const uint32_t first = lists_[part.covers.first];
    const Cover& cover = covers_[first];
    if (cover.width < Bounds::kFar && !std::exchange(hasMeasured, true) && isBarelyCovered(part))
      break;
    part.covers = {part.covers.first + 1, part.covers.count - 1};
    const auto across = covers_.edgesAcross(first, corners_[part.polygon]);
    if (!across) continue;

    uint64_t edges = *across;
    for (; edges != 0; edges &= edges - 1) {
      const flat::Line edge = covers_.edge(cover, std::countr_zero(edges));
      const Side side = classify(corners_[part.polygon], edge, thickness);
      if (side == Side::Back) break;
      if (side != Side::Spanning) continue;
      const flat::Halves polygons = split(corners_, part.polygon, edge, thickness);
      const uint32_t cornersBefore = corners_.size();
      const uint32_t listsBefore = lists_.size();
      subtract({polygons.back, sortCovers(part.covers, edge).back});
      corners_.popTo(cornersBefore);
      lists_.popTo(listsBefore);
      part.polygon = polygons.front;
    }
    if (edges == 0) return report(part, &cover);
  }
  report(part, nullptr);
}

/// A face that meets the plane at an angle covers a thin strip. Strips that cannot take half of a
/// polygon cannot close it, and on a curved mesh, cutting them out would be most of the work.
bool PortalCutter::isBarelyCovered(Part part) const {
  double width = geometry_.tolerances.sliver;
  for (const uint32_t index : lists_[part.covers]) width += covers_[index].width;
  const flat::Corners polygon = corners_[part.polygon];
  // No strip within the polygon is longer than half its perimeter.
  return width < Bounds::kFar && width * flat::perimeterOf(polygon) < flat::areaOf(polygon);
}

void PortalCutter::report(Part part, const Cover* cover) {
  const flat::Corners polygon = corners_[part.polygon];
  Patch patch{polygon, flat::areaOf(polygon), Barrier::None, kNone, false, false, false};
  if (cover) {
    patch.barrier = cover->barrier;
    patch.door = cover->door;
    // Where solids abut, a second face lies here, turned the other way.
    const bool isBacked = std::ranges::any_of(lists_[part.covers], [&](uint32_t index) {
      const Cover& other = covers_[index];
      return other.facesFront != cover->facesFront && other.barrier != Barrier::Door &&
             covers_.contains(index, flat::middleOf(polygon));
    });
    patch.facesFront = patch.barrier != Barrier::Door && (cover->facesFront || isBacked);
    patch.facesBack = patch.barrier != Barrier::Door && (!cover->facesFront || isBacked);
  }
  patch.isPassable =
      patch.barrier != Barrier::Opaque && !isCrack(polygon, patch.area, patch.barrier);
  visitor_->visit(border_, patch);
}

/// A narrow patch is a crack if it runs along a face, and otherwise a slice of a wider opening.
bool PortalCutter::isCrack(flat::Corners polygon, double area, Barrier barrier) {
  if (2 * area > flat::perimeterOf(polygon) * geometry_.tolerances.sliver) return false;
  const Vec3d middle = basis_->lift(flat::middleOf(polygon));
  const double clearance = geometry_.tolerances.sliceClearance;
  auto closes = [&](uint32_t triangle) {
    const uint32_t face = faces_.triangleFaces[triangle];
    if (face == kNone || faces_.faces[face].barrier >= std::min(barrier, Barrier::Door))
      return false;
    lastNear_ = triangle;
    return true;
  };
  return (lastNear_ != kNone && geometry_.tracer.isNear(middle, clearance, lastNear_) &&
          closes(lastNear_)) ||
         geometry_.tracer.isNear(middle, clearance, closes);
}

}  // namespace warren
