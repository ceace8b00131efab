// The tree is from Fuchs, Kedem and Naylor, "On visible surface generation by a priori tree
// structures" (1980). The portals are from Teller and Séquin, "Visibility preprocessing for
// interactive walkthroughs" (1991), and are made as Quake's tools make them.
#include "compiler/plain/plain_method.hpp"

#include "warren/geometry/face.hpp"

namespace warren::plain {
namespace {

using Polygons = std::vector<Polygon>;

/// A corner within this many metres of a plane is on it. It is over the rounding of a float mesh.
constexpr double kThickness = 1e-5;

/// The parts of some polygons in front of a plane and behind it. One that lies in it has neither.
struct Halves {
  Polygons front, back;
};

Halves split(const Polygons& polygons, const Planed& plane) {
  Halves halves;
  for (const Polygon& polygon : polygons) {
    const Side side = classifyFace(polygon.corners, plane, kThickness);
    if (side == Side::Front) halves.front.push_back(polygon);
    if (side == Side::Back) halves.back.push_back(polygon);
    if (side != Side::Spanning) continue;
    Polygon& front = halves.front.emplace_back(Polygon{polygon.plane, {}});
    Polygon& back = halves.back.emplace_back(Polygon{polygon.plane, {}});
    splitFace(
        polygon.corners, plane, kThickness, [&](Vec3d corner) { front.corners.push_back(corner); },
        [&](Vec3d corner) { back.corners.push_back(corner); });
  }
  return halves;
}

/// Splits space by the plane of the first face, and each side by the faces that are left there. A
/// face is used up only by its own plane, so each ends on the borders of leaves, and within none.
std::unique_ptr<Node> buildNode(const Polygons& faces, uint32_t& leafCount) {
  if (faces.empty()) return std::make_unique<Node>(Node{.leaf = leafCount++});
  const Planed splitter = faces.front().plane;
  const auto [front, back] = split(faces, splitter);
  return std::make_unique<Node>(
      Node{splitter, buildNode(front, leafCount), buildNode(back, leafCount)});
}

/// Returns what is left of some polygons round a face in their plane: all that is beyond its first
/// edge, then of the rest all that is beyond its second, and so on.
Polygons subtract(Polygons polygons, const Polygon& face) {
  Polygons uncovered;
  for (size_t edge = 0; edge < face.corners.size(); ++edge) {
    auto [within, beyond] = split(polygons, edgePlane(face.corners, face.plane.normal, edge));
    uncovered.insert(uncovered.end(), beyond.begin(), beyond.end());
    polygons = std::move(within);
  }
  return uncovered;
}

/// Cuts polygons up by a subtree, and calls `arrive(polygon, leaf)` with each piece.
template <class Arrival>
void pushDown(const Polygons& polygons, const Node& node, const Arrival& arrive) {
  if (node.isLeaf()) {
    for (const Polygon& polygon : polygons) arrive(polygon, node.leaf);
  } else if (!polygons.empty()) {
    const auto [front, back] = split(polygons, node.splitter);
    pushDown(front, *node.front, arrive);
    pushDown(back, *node.back, arrive);
  }
}

/// Two leaves can meet only on the splitter of the node where their ways from the root part. So the
/// portals of all nodes together are all the portals, each once. `walls` face into the node.
void addPortals(const Node& node, std::vector<Planed> walls, const Polygons& faces,
                const Boundsd& bounds, std::vector<Portal>& portals) {
  if (node.isLeaf()) return;

  // Seed a huge portal on the splitter, and clip it to the node.
  const auto huge = hugePortal(node.splitter, bounds);
  Polygons open = {{node.splitter, {huge.begin(), huge.end()}}};
  for (const Planed& wall : walls) open = split(open, wall).front;

  // Take away what faces cover.
  for (const Polygon& face : faces)
    if (classifyFace(face.corners, node.splitter, kThickness) == Side::On)
      open = subtract(std::move(open), face);

  // Cut the rest until each piece has one leaf in front of it and one behind.
  pushDown(open, *node.front, [&](const Polygon& beforeOneLeaf, uint32_t frontLeaf) {
    pushDown({beforeOneLeaf}, *node.back, [&](const Polygon& piece, uint32_t backLeaf) {
      portals.push_back({piece, frontLeaf, backLeaf});
    });
  });

  walls.push_back(node.splitter);
  addPortals(*node.front, walls, faces, bounds, portals);
  walls.back() = node.splitter.flipped();
  addPortals(*node.back, walls, faces, bounds, portals);
}

}  // namespace

uint32_t Tree::leafAt(Vec3d point) const {
  const Node* node = root.get();
  while (!node->isLeaf()) node = (node->splitter.faces(point) ? node->front : node->back).get();
  return node->leaf;
}

Tree buildTree(const Polygons& faces) {
  Tree tree;
  tree.root = buildNode(faces, tree.leafCount);
  return tree;
}

std::vector<Portal> makePortals(const Tree& tree, const Polygons& faces, const Boundsd& bounds) {
  std::vector<Planed> walls;
  for (const Vec3d axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}, Vec3d{0, 0, 1}}) {
    walls.push_back(Planed::fromNormal(axis, bounds.min));
    walls.push_back(Planed::fromNormal(-axis, bounds.max));
  }
  std::vector<Portal> portals;
  addPortals(*tree.root, walls, faces, bounds, portals);
  return portals;
}

std::vector<bool> flood(const Tree& tree, const std::vector<Portal>& portals, Vec3d seed) {
  std::vector<bool> isReached(tree.leafCount);
  isReached[tree.leafAt(seed)] = true;
  bool hasSpread = true;
  while (hasSpread) {
    hasSpread = false;
    for (const Portal& portal : portals) {
      if (isReached[portal.frontLeaf] == isReached[portal.backLeaf]) continue;
      isReached[portal.frontLeaf] = true;
      isReached[portal.backLeaf] = true;
      hasSpread = true;
    }
  }
  return isReached;
}

}  // namespace warren::plain
