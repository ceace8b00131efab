// Laying the stages' results out as a .wrn file.
#pragma once

#include "compiler/stages/sight/pvs.hpp"
#include "formats/sections.hpp"

namespace warren {

struct LevelParts {
  const Scene& scene;
  Vec3d origin;
  const Space& space;
  const Bvh& bvh;
  bool sealed;
  const Cells& cells;
  const Chunks& chunks;
};

template <class Record>
using Records = std::vector<Record>;

/// Every section but those of the PVS.
struct Layout {
  size_t bytes() const;

  format::SectionsOf<Records> sections;
};

Layout layOut(const LevelParts& parts);

std::vector<std::byte> writeLevel(Layout layout, Pvs pvs);

}  // namespace warren
