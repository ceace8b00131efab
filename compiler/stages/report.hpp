// The parts of the report that sealing does not write. Each adds to it in level coordinates.
#pragma once

#include "compiler/stages/pvs/pvs.hpp"

namespace warren {

/// The counts, the precision, and the warnings about size and precision.
void reportMesh(const Geometry& geometry, const Structure& structure, double nookSize,
                const CompileSettings& settings, Report& report);

/// A warning for each object whose faces cross so often that the tree gave up on them.
void reportTangles(const Geometry& geometry, const Bsp& bsp, std::span<const SceneObject> objects,
                   Report& report);

/// How much the cells list, and a warning if any ran out of work.
void reportPvs(const Geometry& geometry, const CellGraph& cells, const Clusters& clusters,
               const Pvs& pvs, std::span<const SceneObject> objects, Report& report);

/// Takes every position from the level's coordinates back to the scene's.
void moveToScene(Report& report, Vec3d origin);

}  // namespace warren
