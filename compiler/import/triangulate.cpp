#include "compiler/import/triangulate.hpp"

#include "compiler/support/input_error.hpp"

namespace warren {
namespace {

/// The least thickness of an ear in each round, as a share of the polygon's size. Rounding leaves
/// collinear corners slightly off their edge, by an amount that only the exporter knows, so thin
/// ears are cut only once no thicker one is left.
constexpr std::array kMargins = {1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 0.0};

}  // namespace

double Triangulator::flatten(std::span<const Vec3d> vertices, std::span<const uint32_t> polygon) {
  const auto count = uint32_t(polygon.size());
  auto offset = [&](uint32_t i) { return vertices[polygon[i]] - vertices[polygon[0]]; };
  Vec3d normal;
  for (uint32_t i = 2; i < count; ++i) normal += cross(offset(i - 1), offset(i));
  const int axis = longestAxis(normal);
  const double sign = normal[axis] < 0 ? -1 : 1;

  ring_.clear();
  double size = 0;
  for (uint32_t i = 0; i < count; ++i) {
    const Vec3d point = offset(i);
    ring_.push_back({point[(axis + 1) % 3] * sign, point[(axis + 2) % 3], (i + count - 1) % count,
                     (i + 1) % count});
    size = std::max({size, std::abs(ring_[i].x), std::abs(ring_[i].y)});
  }
  return size;
}

bool Triangulator::isEar(uint32_t tip, double margin) const {
  auto turn = [](const Corner& p, const Corner& q, const Corner& r) {
    return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  };
  auto span = [](const Corner& p, const Corner& q) {
    return std::max(std::abs(q.x - p.x), std::abs(q.y - p.y));
  };
  const Corner& b = ring_[tip];
  const Corner& a = ring_[b.previous];
  const Corner& c = ring_[b.next];
  const double ab = span(a, b), bc = span(b, c), ca = span(c, a);
  // A repeated corner has no area to give, and would block its neighbours for ever.
  if (ab == 0 || bc == 0 || ca == 0) return true;
  if (turn(a, b, c) <= margin * std::max({ab, bc, ca})) return false;

  for (uint32_t other = c.next; other != b.previous; other = ring_[other].next) {
    const Corner& p = ring_[other];
    const bool touches = turn(c, a, p) >= -margin * ca && turn(a, b, p) >= 0 && turn(b, c, p) >= 0;
    // The two ends of a bridge to a hole each appear twice.
    if (touches && span(p, a) > 0 && span(p, b) > 0 && span(p, c) > 0) return false;
  }
  return true;
}

void Triangulator::triangulate(std::span<const Vec3d> vertices, std::span<const uint32_t> polygon,
                               std::vector<std::array<uint32_t, 3>>& triangles) {
  if (polygon.size() == 3) return triangles.push_back({polygon[0], polygon[1], polygon[2]});
  if (polygon.size() > kMaxPolygonCorners)
    throw InputError("a polygon has {} corners, and the limit is {}; triangulate it on export",
                     polygon.size(), kMaxPolygonCorners);

  const double size = flatten(vertices, polygon);
  size_t left = polygon.size();
  uint32_t tip = 1;
  auto cutTip = [&] {
    const Corner& corner = ring_[tip];
    triangles.push_back({polygon[corner.previous], polygon[tip], polygon[corner.next]});
    ring_[corner.previous].next = corner.next;
    ring_[corner.next].previous = corner.previous;
    tip = corner.next;
    --left;
  };
  for (const double margin : kMargins) {
    for (size_t misses = 0; left > 3 && misses < left;) {
      if (isEar(tip, margin * size)) {
        cutTip();
        misses = 0;
      } else {
        tip = ring_[tip].next;
        ++misses;
      }
    }
  }
  // More than three corners are left only of a polygon that crosses itself or has no area.
  while (left > 2) cutTip();
}

}  // namespace warren
