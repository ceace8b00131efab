// Laying the stages' results out as a .wrn file.
#pragma once

#include "compiler/stages/sight/pvs.hpp"

namespace warren {

struct LevelParts {
  const Scene& scene;
  Vec3d origin;
  const Space& space;
  const Bvh& bvh;
  bool sealed;
  const Cells& cells;
  const Chunks& chunks;
  const Pvs& pvs;
};

std::vector<std::byte> writeLevel(const LevelParts& parts);

}  // namespace warren
