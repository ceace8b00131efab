#pragma once

#include "compiler/export/cell_shapes.hpp"
#include "runtime/shared/box_tree.hpp"

namespace warren {

/// The triangles that enclose a volume. A level has them whatever its contents.
inline std::vector<Polygon> facetsOf(const Level& level, uint32_t volume) {
  const LevelData& data = dataOf(level);
  std::vector<Polygon> facets;
  forEachLeaf(
      format::slice(data.facetBoxes, data.volumes[volume].facetBoxes),
      [](const Bounds&) { return true; },
      [&](uint32_t facet) { facets.push_back(toPolygon(asPoints(data.facets[facet]))); });
  return facets;
}

}  // namespace warren
