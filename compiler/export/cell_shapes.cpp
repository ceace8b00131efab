#include "compiler/export/cell_shapes.hpp"

#include "common/stored_geometry.hpp"

namespace warren {
namespace {

constexpr double kPlaneThickness = 1e-7;  // metres

Planed nodePlane(const format::Sections& level, const format::TreeNode& node) {
  Planed plane = planeOf(level, node);
  plane.offset = plane.distanceTo(inTreeSpace(level, {}));
  // A normal that was stored as floats is a little off unit length.
  const double size = length(plane.normal);
  return {plane.normal / size, plane.offset / size};
}

std::vector<Planed> inwardPlanes(const Bounds& box) {
  std::vector<Planed> planes;
  for (Vec3d axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
    planes.push_back(Planed::fromNormal(axis, Vec3d(box.min)));
    planes.push_back(Planed::fromNormal(-axis, Vec3d(box.max)));
  }
  return planes;
}

/// Passes each piece to `take` with its cell, or with kNone. A polygon that lies in a node's plane
/// goes to the side that `lean` points to.
template <class Sink>
void pushDown(const Level& level, uint32_t child, const Polygon& polygon, Vec3d lean,
              const Sink& take) {
  if (isTreeLeaf(child)) {
    const uint32_t cell = child & format::TreeNode::kCellMask;
    return take(hasShape(level, cell) ? cell : kNone, polygon);
  }
  const format::TreeNode& node = sectionsOf(level).nodes[child];
  const Planed plane = nodePlane(sectionsOf(level), node);
  const Side side = classifyFace(polygon, plane, kPlaneThickness);
  if (side != Side::Spanning) {
    const bool isFront = side == Side::On ? dot(plane.normal, lean) > 0 : side == Side::Front;
    return pushDown(level, node.children[isFront ? 0 : 1], polygon, lean, take);
  }
  Polygon front;
  Polygon back;
  split(polygon, plane, kPlaneThickness, front, back);
  pushDown(level, node.children[0], front, lean, take);
  pushDown(level, node.children[1], back, lean, take);
}

class SurfaceFinder {
 public:
  explicit SurfaceFinder(const Level& level)
      : level_(level),
        domain_(toBounds(sectionsOf(level).info[0].domain)),
        enclosure_(inwardPlanes(domain_)),
        surfaces_(level.info().cells) {}

  std::vector<std::vector<Polygon>> find() && {
    const uint32_t root = sectionsOf(level_).info[0].treeRoot;
    for (const Planed& side : enclosure_) addBetween(side, root, format::TreeNode::kSolid);
    descend(root);
    return std::move(surfaces_);
  }

 private:
  void descend(uint32_t child) {
    if (isTreeLeaf(child)) return;
    const format::TreeNode& node = sectionsOf(level_).nodes[child];
    const Planed plane = nodePlane(sectionsOf(level_), node);
    addBetween(plane, node.children[0], node.children[1]);
    enclosure_.push_back(plane);
    descend(node.children[0]);
    enclosure_.back() = plane.flipped();
    descend(node.children[1]);
    enclosure_.pop_back();
  }

  /// Adds the parts of a plane that have different cells on their two sides.
  void addBetween(const Planed& plane, uint32_t frontChild, uint32_t backChild) {
    const auto square = hugePortal(plane, Boundsd(domain_));
    Polygon window(square.begin(), square.end());
    for (const Planed& side : enclosure_)
      if (&side != &plane && !clip(window, side, kPlaneThickness)) return;
    pushDown(level_, frontChild, window, plane.normal, [&](uint32_t front, const Polygon& part) {
      pushDown(level_, backChild, part, -plane.normal, [&](uint32_t back, const Polygon& piece) {
        if (front == back) return;
        if (back != kNone) surfaces_[back].push_back(piece);
        if (front != kNone) surfaces_[front].emplace_back(piece.rbegin(), piece.rend());
      });
    });
  }

  const Level& level_;
  Bounds domain_;
  std::vector<Planed> enclosure_;  // the current node lies in front of them all
  std::vector<std::vector<Polygon>> surfaces_;
};

}  // namespace

bool hasShape(const Level& level, uint32_t cell) {
  const auto cells = sectionsOf(level).cells;
  return cell < cells.size() && (cells[cell].flags & format::Cell::kVoid) == 0;
}

void cutByCells(const Level& level, Polygon polygon,
                const std::function<void(uint32_t, const Polygon&)>& take) {
  const format::Info& info = sectionsOf(level).info[0];
  for (const Planed& side : inwardPlanes(toBounds(info.domain)))
    if (!clip(polygon, side)) return;
  pushDown(level, info.treeRoot, polygon, {0, 1, 0}, [&](uint32_t cell, const Polygon& piece) {
    if (cell != kNone) take(cell, piece);
  });
}

std::vector<std::vector<Polygon>> findCellSurfaces(const Level& level) {
  return SurfaceFinder(level).find();
}

}  // namespace warren
