// Telling air from solid.
#pragma once

#include "compiler/stages/portals/leaf_graph.hpp"
#include "compiler/stages/sealing/probes.hpp"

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
  std::vector<Seed> seeds;  // those that were given and are of use, or else the guess
  std::optional<Seed> guess;
  /// Those of them whose air reaches the outside or, failing that, the probes that surely do.
  std::vector<Seed> leakingSeeds;
  /// Those, and a seed in each larger room that leaks. A doorway can be a smaller cut than the hole
  /// behind it, and so can a fence round one seed's corner, so holes are sought from all of these.
  std::vector<Seed> roomSeeds;
  bool sealed = true;
  std::vector<Diagnostic> diagnostics;  // positions in level coordinates

  bool isOpen(uint32_t leaf) const { return fills[leaf] == Fill::Air || fills[leaf] == Fill::Seen; }
};

Air findAir(const Geometry& geometry, const Bsp& bsp, const ProbeSet& probeSet,
            std::span<const InLevel<Vec3d>> seeds);

}  // namespace warren
