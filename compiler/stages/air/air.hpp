// Telling air from solid.
#pragma once

#include "compiler/stages/air/regions.hpp"
#include "compiler/stages/probes/probes.hpp"

namespace warren {

enum class Fill : uint8_t {
  Solid,
  Sliver,  ///< It is cut off, but so thin that it does not matter what it holds.
  Seen,    ///< It is not playable, but sight gets there: through glass, clip or the back of a face.
  Air,
};

/// A point in playable space.
struct Seed {
  Vec3d point;
  uint32_t leaf;
};

struct Air {
  bool isOpen(uint32_t leaf) const { return fills[leaf] >= Fill::Seen; }
  bool isSealed() const { return fills.back() != Fill::Air; }

  LeafRegions regions;        ///< These are flooded with every door open.
  std::vector<Fill> fills{};  ///< Each leaf has one.
  std::vector<Seed> seeds{};  ///< These are the given seeds that are of use, or else the guess.
  bool isSeedGuessed = false;
  /// These are the seeds whose air reaches the outside or, if none does, the probes that surely do.
  std::vector<Seed> leakingSeeds{};
  /// These stand in air that the tree takes for solid, since detail is all that encloses it.
  std::vector<Seed> pocketSeeds{};
  bool enclosesMainAir = false;  ///< What is enclosed is the level itself, and no mere closet.
};

Air findAir(const Geometry& geometry, const Bsp& bsp, const ProbeSet& probeSet,
            ProgressShare progress = {});

}  // namespace warren
