// The triangles are cut out of the outline, largest first. Each cut leaves up to three convex
// pieces, and each of those goes on with only the triangles that reach into it. What is left is
// open.
#include "compiler/stages/detail/opacity.hpp"

#include <vector>

#include "compiler/support/polygon.hpp"

namespace warren {
namespace {

/// A triangle that reaches no further than this many metres into a piece only touches it.
constexpr double kTouchesPiece = 1e-6;

/// A triangle as seen along the normal: the space in front of its three edges' planes.
using Shade = std::array<Planed, 3>;

struct OpenPiece {
  Polygon polygon;
  std::vector<uint32_t> shades;  ///< Only these may reach into it.
};

std::vector<Shade> shadesOf(std::span<const std::array<Vec3d, 3>> triangles, Vec3d normal) {
  auto seenArea = [&](const auto& corners) { return dot(areaVector(corners), normal); };
  std::vector sorted(triangles.begin(), triangles.end());
  std::ranges::stable_sort(sorted, {}, [&](const auto& each) { return -std::abs(seenArea(each)); });
  std::vector<Shade> shades;
  for (const auto& corners : sorted) {
    if (std::abs(seenArea(corners)) < kTouchesPiece * kTouchesPiece) break;
    const Vec3d front = seenArea(corners) > 0 ? normal : -normal;
    shades.push_back(
        {edgePlane(corners, front, 0), edgePlane(corners, front, 1), edgePlane(corners, front, 2)});
  }
  return shades;
}

/// Returns the hull of the triangles as seen along the normal, less a rim. It is empty if nothing
/// is left.
Polygon withinRim(std::span<const std::array<Vec3d, 3>> triangles, Vec3d normal, double rim) {
  std::vector<Vec3d> points;
  for (const auto& corners : triangles)
    for (const Vec3d corner : corners) points.push_back(Planed{normal, 0}.project(corner));
  const Polygon hull = convexHull(points, normal);
  if (hull.size() < 3) return {};
  Polygon inner = hull;
  for (size_t edge = 0; edge < hull.size(); ++edge) {
    // The two sides of a leaf project to points that only rounding parts, and give no direction.
    if (distance(hull[edge], hull[(edge + 1) % hull.size()]) < rim / 10) continue;
    if (!clip(inner, widened(edgePlane(hull, normal, edge), -rim))) return {};
  }
  return inner;
}

bool reachesInto(const Shade& shade, Polygon polygon) {
  return std::ranges::all_of(
      shade, [&](const Planed& side) { return clip(polygon, side, kTouchesPiece); });
}

double perimeterOf(const Polygon& polygon) {
  double sum = 0;
  for (size_t edge = 0; edge < polygon.size(); ++edge)
    sum += distance(polygon[edge], polygon[(edge + 1) % polygon.size()]);
  return sum;
}

}  // namespace

bool coversOutline(std::span<const std::array<Vec3d, 3>> opaque,
                   std::span<const std::array<Vec3d, 3>> whole, Vec3d normal, double clearance) {
  const Polygon outline = withinRim(whole, normal, clearance);
  if (opaque.empty() || outline.empty()) return !opaque.empty();
  const std::vector<Shade> shades = shadesOf(opaque, normal);
  double areaOfSeam = clearance * length(boundsOf(outline).size());

  std::vector<OpenPiece> pieces = {{outline, {}}};
  for (uint32_t shade = 0; shade < shades.size(); ++shade) pieces[0].shades.push_back(shade);
  while (!pieces.empty()) {
    OpenPiece piece = std::move(pieces.back());
    pieces.pop_back();
    std::erase_if(piece.shades,
                  [&](uint32_t shade) { return !reachesInto(shades[shade], piece.polygon); });
    if (piece.shades.empty()) {
      // For a long strip, twice the area over the perimeter is the width.
      const double area = areaOf(piece.polygon);
      areaOfSeam -= area;
      if (areaOfSeam < 0 || 2 * area > clearance * perimeterOf(piece.polygon)) return false;
      continue;
    }
    for (const Planed& side : shades[piece.shades[0]]) {
      if (Polygon outside = piece.polygon; clip(outside, side.flipped(), kTouchesPiece))
        pieces.push_back({outside, {piece.shades.begin() + 1, piece.shades.end()}});
      if (!clip(piece.polygon, side, kTouchesPiece)) break;
    }
  }
  return true;
}

}  // namespace warren
