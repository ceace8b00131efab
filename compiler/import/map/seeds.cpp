#include "compiler/import/map/seeds.hpp"

#include <algorithm>

namespace warren::map {

std::vector<uint32_t> nodesInTheOpen(std::vector<PlayPoint> points,
                                     std::span<const PlacedBrush> brushes) {
  auto xOf = [](const PlayPoint& point) { return point.position.x; };
  std::ranges::stable_sort(points, {}, xOf);
  for (const PlacedBrush& brush : brushes) {
    if (brush.isMovable || brush.isVolume || brush.role == EntityRole::Illusionary ||
        brush.contents == Contents::Liquid || brush.contents == Contents::Mist)
      continue;
    const Boundsd bounds = brush.solid.bounds.grown(kThickness);
    for (auto point = std::ranges::lower_bound(points, bounds.min.x, {}, xOf);
         point != points.end() && point->position.x <= bounds.max.x; ++point) {
      auto isBehind = [&](const BrushFace& face) {
        return face.side->plane.distanceTo(point->position) <= kThickness;
      };
      if (bounds.contains(point->position) && std::ranges::all_of(brush.solid.faces, isBehind))
        point->node = kNone;
    }
  }
  std::vector<uint32_t> nodes;
  for (const PlayPoint& point : points)
    if (point.node != kNone) nodes.push_back(point.node);
  return nodes;
}

}  // namespace warren::map
