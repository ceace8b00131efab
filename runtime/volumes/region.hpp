// One volume's share of space, in the level's coordinates.
#pragma once

#include "runtime/shared/box_tree.hpp"
#include "runtime/shared/callback.hpp"
#include "runtime/shared/exact.hpp"

namespace warren {

class Region {
 public:
  Region(const LevelData& level, uint32_t volume)
      : facets_(level.facets),
        boxes_(format::slice(level.facetBoxes, level.volumes[volume].facetBoxes)),
        sides_(format::slice(level.volumeSides, level.volumes[volume].sides)) {}

  Bounds bounds() const { return toBounds(boxes_[0].bounds); }

  bool holds(Vec3d point) const;

  /// The same, but for a convex volume the planes settle all that is not too close to call.
  bool holds(Vec3 point) const {
    constexpr float kRounding = 1e-4F;  // of its size
    const Bounds box = bounds();
    const Vec3 local = point - box.centre();
    float height = -Bounds::kFar;
    for (const auto& [normal, offset] : sides_)
      height = std::max(height, dot(toVec3(normal), local) + offset);
    const Vec3 size = box.size();
    if (!sides_.empty() && std::abs(height) > kRounding * (size.x + size.y + size.z))
      return height < 0;
    return box.contains(point) && holds(Vec3d(point));
  }

  /// Whether `accept(corners)` holds for a facet whose box passes `meets(box)`.
  template <class BoxTest, class FacetTest>
  bool anyFacet(BoxTest meets, FacetTest accept) const {
    return anyLeaf(boxes_, meets, [&](const format::BoxNode& leaf) {
      const auto& [a, b, c] = facets_[leaf.item];
      return accept(std::array{toVec3(a), toVec3(b), toVec3(c)});
    });
  }

  /// Whether `test(box)` holds for one of some small boxes that cover the region. It must hold for
  /// every box round one for which it does.
  bool anyPart(Callback<bool(const Bounds&)> test) const;

 private:
  bool overlaps(const Bounds& box) const;
  bool anyPartIn(const Bounds& box, int halvings, Callback<bool(const Bounds&)> test) const;

  format::View<format::Facet> facets_;
  format::View<format::BoxNode> boxes_;
  format::View<format::Plane> sides_;
};

}  // namespace warren
