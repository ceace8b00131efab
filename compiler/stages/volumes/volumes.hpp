// Turning the closed meshes of the kind `volume` into regions that the runtime can search.
#pragma once

#include "compiler/stages/mesh/mesh.hpp"
#include "compiler/stages/volumes/grid.hpp"
#include "warren/compiler/report.hpp"

namespace warren {

struct Volumes {
  std::vector<format::Volume> volumes;  ///< These are in the order of their objects.
  VolumeLookup grid;
  std::vector<format::SideQuad> sides;
  std::vector<format::Facet> facets;
  std::vector<format::BoxNode> facetBoxes;
};

/// An object with a slit wider than `gap` metres gets a warning, and makes no volume.
Volumes makeVolumes(const Scene& scene, const Mesh& mesh, double gap, Report& report,
                    ProgressShare progress = {});

}  // namespace warren
