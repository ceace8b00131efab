#pragma once

#include "compiler/stages/space/leaf_graph.hpp"

namespace warren::test {

/// A scene within 10 m of the origin, taken through the stages as far as its leaves.
struct Partition {
  explicit Partition(const Scene& scene) : mesh(weldScene(scene, {})) {}

  ProgressCallback silent;
  Progress progress{silent};
  Mesh mesh;
  Tolerances tolerances{0.002, mesh.floatSpacing()};
  Frame frame = findFrame(mesh);
  Faces faces = makeFaces(mesh, frame, tolerances);
  Tree tree = buildTree(faces, tolerances, progress);
  Bvh bvh = buildBvh(mesh);
  Tracer tracer{mesh, bvh, frame};
  Boundsd domain{{-11, -11, -11}, {11, 11, 11}};
  Space space{mesh, frame, tolerances, tracer, faces, tree, domain, frame.in(domain)};
  LeafGraph graph = linkLeaves(space, progress);
};

}  // namespace warren::test
