// Telling air from solid.
#pragma once

#include "compiler/stages/space/leaf_graph.hpp"
#include "warren/compiler/report.hpp"

namespace warren {

enum class Fill : uint8_t {
  Solid,
  Sliver,  // cut off, but too thin for it to matter what it holds
  Air,
  Seen,  // not playable, but in sight of air, through glass or clip
};

/// A point in playable space, in frame coordinates.
struct Seed {
  Vec3d point;
  uint32_t leaf;
};

struct Air {
  std::vector<Fill> fills;  // by leaf
  /// Seeds whose air reaches the outside: those to trace leaks from, and more that were inferred.
  std::vector<Seed> leakingSeeds, spareSeeds;
  std::vector<uint32_t> seededLeaves;
  bool sealed = true;
  std::vector<Warning> warnings;  // positions in level coordinates

  bool isOpen(uint32_t leaf) const { return fills[leaf] == Fill::Air || fills[leaf] == Fill::Seen; }
};

/// `seeds` are in level coordinates.
Air findAir(const Space& space, const LeafGraph& graph, std::span<const Vec3d> seeds);

}  // namespace warren
