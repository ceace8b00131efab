#pragma once

#include "common/box_tree.hpp"
#include "compiler/export/cell_shapes.hpp"

namespace warren {

/// The triangles that enclose a volume. A level has them whatever its contents.
inline std::vector<Polygon> facetsOf(const Level& level, uint32_t volume) {
  const format::Sections& data = sectionsOf(level);
  std::vector<Polygon> facets;
  forEachLeaf(
      format::slice(data.facetBoxes, data.volumes[volume].facetBoxes),
      [](const Bounds&) { return true; },
      [&](uint32_t facet) { facets.push_back(toPolygon(asPoints(data.facets[facet]))); });
  return facets;
}

}  // namespace warren
