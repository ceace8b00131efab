#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"

namespace warren::test {

/// A scene within 10 m of the origin, taken through the stages as far as its leaves, with no
/// detail.
struct Partition {
  explicit Partition(const Scene& scene)
      : mesh(weldScene(scene, {})), structure(findStructure(geometry, scene.surfaces, false)) {
    bsp.faces = makeFaces(geometry, structure);
    bsp.tree = buildTree(bsp.faces, box, geometry.tolerances, progress);
    bsp.graph = cutLeafPortals(geometry, bsp.faces, bsp.tree, progress);
  }

  uint32_t leafAt(Vec3d levelPoint) const { return bsp.tree.leafAt(frame.in(InLevel(levelPoint))); }

  ProgressCallback silent;
  Progress progress{silent};
  Mesh mesh;
  Frame frame = findFrame(mesh);
  Boundsd box = frame.in(InLevel(Boundsd{{-11, -11, -11}, {11, 11, 11}}));
  Bvh bvh = buildBvh(mesh);
  Tracer tracer{mesh, bvh, frame};
  Geometry geometry{mesh, frame, tracer, {0.002, mesh.floatSpacing()}};
  Structure structure;
  Bsp bsp;
};

}  // namespace warren::test
