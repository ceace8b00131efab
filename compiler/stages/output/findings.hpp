// The parts of the report that no one stage owns.
#pragma once

#include "compiler/stages/mesh/mesh.hpp"
#include "compiler/support/tolerances.hpp"
#include "warren/compiler/report.hpp"

namespace warren {

/// Adds the counts, the precision, and the warnings about size, precision and budget. Then takes
/// every position from the level's coordinates back to the scene's.
void completeReport(Report& report, const Mesh& mesh, const Tolerances& tolerances,
                    const CompileSettings& settings);

}  // namespace warren
