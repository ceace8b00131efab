// Lights as views: the cells that a light reaches, and what may cast its shadows.
#pragma once

#include <vector>

#include "runtime/visibility/lister.hpp"

namespace warren {

class CasterFinder {
 public:
  /// The finder and the lister must outlive it.
  CasterFinder(const LevelData& level, CellFinder& finder, Lister& lister);

  /// Adds a light's casters to the lister, and leaves the cells that it reaches in the finder.
  void find(const ShadowLight& light, Doors doors);

 private:
  void lookFromSun(const ShadowLight& sun, Doors doors);
  void lookAllRound(const ShadowLight& lamp, Doors doors);
  void lookFromLamp(const ViewVolume& pyramid, Doors doors);
  void listCasters(bool portalsSuffice);
  bool showsSky(uint32_t cell, const BoxCuller& culler) const;
  bool shinesThroughSky() const;

  const LevelData& level_;
  CellFinder& finder_;
  Lister& lister_;
  bool hasSky_;
  std::vector<uint32_t> litCells_;  // a bit set
};

}  // namespace warren
