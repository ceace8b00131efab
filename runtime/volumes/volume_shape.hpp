// One volume's share of space, in the level's coordinates.
#pragma once

#include "common/box_tree.hpp"
#include "common/callback.hpp"
#include "common/exact.hpp"
#include "common/float4.hpp"
#include "runtime/level/level_data.hpp"

namespace warren {

class VolumeShape {
 public:
  VolumeShape(const LevelData& level, uint32_t volume)
      : level_(level), volume_(level.volumes[volume]) {}

  Bounds bounds() const { return toBounds(boxes()[0].bounds); }

  bool holds(Vec3d point) const;

  /// Whether the volume holds a point. A convex volume's planes settle that without a walk of its
  /// facets, unless the point is too close to one of them to call.
  bool holds(Vec3 point) const {
    if (volume_.sides.count == 0) return bounds().contains(point) && holds(Vec3d(point));
    const Vec3 local = point - toVec3(volume_.centre);
    Float4 heights = -Bounds::kFar;
    for (const auto& [normal, offset] : format::slice(level_.volumeSides, volume_.sides))
      heights = max(heights, (lanesOf(normal[0]) * local.x + lanesOf(normal[1]) * local.y) +
                                 (lanesOf(normal[2]) * local.z + lanesOf(offset)));
    const float height = greatestOf(heights).first();
    return std::abs(height) > volume_.margin ? height < 0 : holds(Vec3d(point));
  }

  /// Whether `accept(corners)` holds for a facet whose box passes `meets(box)`.
  template <class BoxTest, class FacetTest>
  bool anyFacet(BoxTest meets, FacetTest accept) const {
    return anyLeaf(boxes(), meets, [&](const format::BoxNode& leaf) {
      const auto& [a, b, c] = level_.facets[leaf.item];
      return accept(std::array{toVec3(a), toVec3(b), toVec3(c)});
    });
  }

  /// Whether `test(box)` holds for one of some small boxes that cover the volume. It must hold for
  /// every box round one for which it does.
  bool anyPart(Callback<bool(const Bounds&)> test) const;

 private:
  format::View<format::BoxNode> boxes() const {
    return format::slice(level_.facetBoxes, volume_.facetBoxes);
  }
  bool overlaps(const Bounds& box) const;
  bool anyPartIn(const Bounds& box, int halvings, Callback<bool(const Bounds&)> test) const;

  const LevelData& level_;
  const format::Volume& volume_;
};

}  // namespace warren
