// Laying the stages' results out as a .wrn file.
#pragma once

#include "compiler/stages/antiportals/antiportals.hpp"
#include "compiler/stages/parts/parts.hpp"
#include "compiler/stages/props/props.hpp"
#include "compiler/stages/pvs/pvs.hpp"
#include "compiler/stages/volumes/volumes.hpp"

namespace warren {

struct StageResults {
  const Scene& scene;
  const CompileSettings& settings;
  const Mesh& mesh;
  const Frame& frame;
  InLevel<Boundsd> domain;
  bool sealed;
  const Structure& structure;
  Bvh bvh;
  Props props;
  Cells cells;
  Clusters clusters;
  Pvs pvs;
  Antiportals antiportals;
  Volumes volumes;
  StoredParts parts;
};

std::vector<std::byte> writeLevel(StageResults results, ProgressShare progress);

}  // namespace warren
