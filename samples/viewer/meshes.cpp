#include "samples/viewer/meshes.hpp"

#include <numeric>
#include <set>

namespace viewer {
namespace {

using Face = std::vector<Vec3>;

constexpr float kClearance = 0.01F;  // metres
constexpr Colour kNoCell = 0x808080ff;

Colour cellColour(uint32_t cell) {
  constexpr std::array<Colour, 11> kPalette = {0xf2938aff, 0x86d1bfff, 0xf7d070ff, 0x94a8f0ff,
                                               0xb3db7dff, 0xeb9cd5ff, 0x78c3ebff, 0xf7ad6dff,
                                               0xbd9debff, 0x85d693ff, 0xe0d2b8ff};
  return kPalette[cell % kPalette.size()];
}

warren::Bounds boundsAround(std::span<const Vec3> corners) {
  warren::Bounds bounds;
  for (Vec3 corner : corners) bounds.add(corner);
  return bounds.grown(kClearance);
}

/// The plane of a portal that divides the face.
std::optional<warren::Plane> findPortalAcross(const warren::Level& level, const Face& face) {
  const warren::Bounds bounds = boundsAround(face);
  std::array<uint32_t, 64> cells;
  const size_t count = level.cellsTouching(bounds, cells).count;
  for (uint32_t cell : std::span(cells).first(count > 1 ? count : 0)) {
    for (uint32_t index : level.cell(cell).portals) {
      const warren::Portal portal = level.portal(index);
      if (classifyFace(face, portal.plane, kClearance) == warren::Side::Spanning &&
          bounds.overlaps(boundsAround(portal.corners)))
        return portal.plane;
    }
  }
  return {};
}

/// The distinct cells just in front of a face's middle and corners.
std::set<uint32_t> cellsBefore(const warren::Level& level, const Face& face) {
  const Vec3 lift = normalise(areaVector(face)) * kClearance;
  const Vec3 middle = std::accumulate(face.begin(), face.end(), Vec3{}) / float(face.size());
  std::set<uint32_t> cells = {level.locate(middle + lift)};
  for (Vec3 corner : face) cells.insert(level.locate(pointAlong(corner, middle, 0.1F) + lift));
  cells.erase(warren::kNone);
  return cells;
}

/// A plane across the longest side of a face, unless the face is too small to matter.
std::optional<warren::Plane> findHalver(const warren::Level& level, const Face& face) {
  const warren::Bounds bounds = boundsAround(face);
  const float least = std::max(length(level.info().bounds.size()) / 500, 10 * kClearance);
  const int axis = longestAxis(bounds.size());
  if (bounds.size()[axis] < least) return {};
  Vec3 normal;
  normal[axis] = 1;
  return warren::Plane::fromNormal(normal, bounds.centre());
}

void addByCell(const warren::Level& level, const Face& face, std::vector<Vec3>& corners,
               std::vector<Colour>& colours) {
  const std::set<uint32_t> cells = cellsBefore(level, face);
  std::optional<warren::Plane> divider = findPortalAcross(level, face);
  // A face that runs on behind a wall changes cell with no portal.
  if (!divider && cells.size() > 1) divider = findHalver(level, face);
  if (divider) {
    Face front;
    Face back;
    splitFace(
        face, *divider, 0, [&](Vec3 corner) { front.push_back(corner); },
        [&](Vec3 corner) { back.push_back(corner); });
    addByCell(level, front, corners, colours);
    addByCell(level, back, corners, colours);
    return;
  }
  for (size_t i = 2; i < face.size(); ++i)
    corners.insert(corners.end(), {face[0], face[i - 1], face[i]});
  colours.resize(corners.size(), cells.empty() ? kNoCell : cellColour(*cells.begin()));
}

}  // namespace

Pieces Pieces::cellColours(const warren::Level& level) {
  Pieces pieces;
  std::vector<Vec3> corners;
  std::vector<Colour> colours;
  for (uint32_t index : level.drawMesh().triangles) {
    const auto [a, b, c] = level.triangle(index).corners;
    addByCell(level, {a, b, c}, corners, colours);
    pieces.starts_.push_back(uint32_t(corners.size()));
  }
  pieces.mesh_.upload(corners, colours);
  return pieces;
}

Pieces Pieces::portals(const warren::Level& level) {
  Pieces pieces;
  std::vector<Vec3> corners;
  for (uint32_t index = 0; index < level.info().portals; ++index) {
    const warren::Portal portal = level.portal(index);
    // Towards the middle, out of the walls.
    const Vec3 middle = boundsAround(portal.corners).centre();
    for (Vec3 corner : portal.corners)
      corners.push_back(corner + normalise(middle - corner) * 3 * kClearance);
    pieces.starts_.push_back(uint32_t(corners.size()));
  }
  pieces.mesh_.upload(corners);
  return pieces;
}

}  // namespace viewer
