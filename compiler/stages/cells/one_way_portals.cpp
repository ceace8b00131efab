// The faces of a flat wall become one polygon. A curved wall would give a portal for each face, so
// its faces are put in a box instead, whose sides are portals that lead outward. A line that meets
// anything in a box goes on to leave it, and neither a view nor a beam asks how far along a line a
// portal lies, so the sides stand in for all that is within.
#include "compiler/stages/cells/one_way_portals.hpp"

#include <map>

#include "compiler/support/sorted.hpp"

namespace warren {
namespace {

/// A pair of cells with up to this many walls gets a polygon for each, which is fewer than a box.
constexpr size_t kMostFlatWalls = 6;
/// Among more walls, one with this share of the area still gets its own.
constexpr double kShareOfMainWall = 0.2;

/// The faces between two cells that lie in one plane, and are turned the same way.
struct FlatWall {
  Planed plane;
  std::vector<Vec3d> corners;
  double area = 0;
};

/// Returns a side of a box, facing out. The sides are numbered from least x to greatest z.
Planed sideOfBox(const Boundsd& box, int side) {
  Vec3d outward;
  outward[side / 2] = side % 2 == 0 ? -1 : 1;
  return Planed::fromNormal(outward, side % 2 == 0 ? box.min : box.max);
}

std::vector<FlatWall> gatherWalls(const Faces& faces, std::span<const FaceBetweenCells> parts,
                                  double gap) {
  std::map<std::pair<uint32_t, bool>, FlatWall> byPlane;
  for (const FaceBetweenCells& part : parts) {
    const Face& face = faces.faces[part.face];
    Polygon polygon(faces.cornersOf(face).begin(), faces.cornersOf(face).end());
    const Boundsd box = Boundsd(part.bounds).grown(gap);
    bool isInBox = true;
    for (int side = 0; side < 6 && isInBox; ++side)
      isInBox = clip(polygon, sideOfBox(box, side).flipped());
    if (!isInBox) continue;
    FlatWall& wall = byPlane[{face.plane, face.flipped}];
    wall.plane = face.flipped ? faces.planes[face.plane].flipped() : faces.planes[face.plane];
    wall.corners.insert(wall.corners.end(), polygon.begin(), polygon.end());
    wall.area += areaOf(polygon);
  }
  std::vector<FlatWall> walls;
  walls.reserve(byPlane.size());
  for (auto& [key, wall] : byPlane) walls.push_back(std::move(wall));
  return walls;
}

/// Adds the portals of one pair of cells.
void addPortalsOfPair(const Faces& faces, std::span<const FaceBetweenCells> parts,
                      const Tolerances& tolerances, std::vector<CellGraph::Portal>& portals) {
  auto add = [&](const Planed& plane, std::span<const Vec3d> points) {
    portals.push_back({plane, enclosingPolygon(points, plane, tolerances.portalGrowth), parts[0].to,
                       parts[0].from, kNone});
  };
  const std::vector<FlatWall> walls = gatherWalls(faces, parts, tolerances.gap);
  double area = 0;
  for (const FlatWall& wall : walls) area += wall.area;
  Boundsd rest;
  for (const FlatWall& wall : walls) {
    if (walls.size() <= kMostFlatWalls || wall.area >= kShareOfMainWall * area)
      add(wall.plane, wall.corners);
    else
      rest.add(boundsOf(wall.corners));
  }
  if (rest.empty()) return;
  rest = rest.grown(tolerances.portalGrowth);
  std::array<Vec3d, 8> corners;
  for (int corner = 0; corner < 8; ++corner)
    for (int axis = 0; axis < 3; ++axis)
      corners[corner][axis] = ((corner >> axis & 1) == 0 ? rest.min : rest.max)[axis];
  for (int side = 0; side < 6; ++side) add(sideOfBox(rest, side), corners);
}

auto cellsOf(const FaceBetweenCells& part) { return std::pair(part.from, part.to); }

/// Sorts the parts, and makes one of those that have the same cells and face.
void joinPartsOfFaces(std::vector<FaceBetweenCells>& parts) {
  auto keyOf = [](const FaceBetweenCells& part) {
    return std::tuple(part.from, part.to, part.face);
  };
  std::ranges::stable_sort(parts, {}, keyOf);
  size_t count = 0;
  for (const FaceBetweenCells& part : parts) {
    if (count == 0 || keyOf(parts[count - 1]) != keyOf(part)) {
      parts[count++] = part;
      continue;
    }
    FaceBetweenCells& joined = parts[count - 1];
    joined.bounds.add(part.bounds);
    joined.area += part.area;
    joined.isHairline = joined.isHairline && part.isHairline;
  }
  parts.resize(count);
}

/// A face that ends in a wall may poke through it by a hair, once both are moved onto planes. That
/// is a crack under the gap, and is closed as those are. A face that is itself a hairline is none.
bool isCrack(const FaceBetweenCells& part, const Faces& faces) {
  constexpr double kMostShareOfFace = 0.1;
  return part.isHairline &&
         part.area < kMostShareOfFace * length(areaVector(faces.cornersOf(faces.faces[part.face])));
}

}  // namespace

std::vector<FaceBetweenCells> findFacesBetweenCells(const LeafGraph& graph,
                                                    std::span<const uint32_t> leafCells) {
  std::vector<FaceBetweenCells> parts;
  for (const auto& [fromLeaf, toLeaf, face, area, middle, isHairline] : graph.oneWayPortals) {
    const uint32_t from = leafCells[fromLeaf];
    const uint32_t to = leafCells[toLeaf];
    if (from == kNone || to == kNone || from == to) continue;
    // The border of two leaves lies within the bounds of both.
    const Bounds& behind = graph.leaves[fromLeaf].bounds;
    const Bounds& before = graph.leaves[toLeaf].bounds;
    Bounds shared;
    for (int axis = 0; axis < 3; ++axis) {
      shared.min[axis] = std::max(behind.min[axis], before.min[axis]);
      shared.max[axis] = std::min(behind.max[axis], before.max[axis]);
    }
    parts.push_back({from, to, face, shared, area, isHairline});
  }
  return parts;
}

std::vector<CellGraph::Portal> makeOneWayPortals(const Faces& faces,
                                                 std::vector<FaceBetweenCells> between,
                                                 const Tolerances& tolerances) {
  std::erase_if(between, [](const FaceBetweenCells& part) { return part.from == part.to; });
  joinPartsOfFaces(between);
  std::erase_if(between, [&](const FaceBetweenCells& part) { return isCrack(part, faces); });
  std::vector<CellGraph::Portal> portals;
  for (std::span<const FaceBetweenCells> rest = between; !rest.empty();) {
    const auto ofPair = equalRun(rest, cellsOf(rest[0]), cellsOf);
    addPortalsOfPair(faces, ofPair, tolerances, portals);
    rest = rest.subspan(ofPair.size());
  }
  return portals;
}

}  // namespace warren
