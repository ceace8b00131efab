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
        boxes_(format::slice(level.facetBoxes, level.volumes[volume].facetBoxes)) {}

  bool holds(Vec3d point) const;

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
};

}  // namespace warren
