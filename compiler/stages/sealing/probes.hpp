// Looking round from points of the level, to tell rooms from nooks, solids and the open air.
#pragma once

#include "compiler/stages/detail/structure.hpp"
#include "warren/compiler/report.hpp"

namespace warren {

/// A point in frame coordinates, and what it sees of the triangles that seal.
struct AirProbe {
  Vec3d point;
  double fronts = 0, backs = 0;  // as shares of all directions
  double medianDistance = 0;     // in metres

  /// A room may have windows.
  static constexpr double kAllRound = 0.9;

  bool seesBacks() const { return backs > fronts; }
  /// Enough to show that it stands in air.
  bool isSurelyIndoors() const { return fronts >= kAllRound; }
  /// This allows for the back of the floor above, and for faces that are turned wrongly.
  bool seemsIndoors() const { return fronts + backs >= kAllRound && fronts > 2 * backs; }
};

struct ProbeSet {
  /// Space narrower than this is a nook and not a room, by the level's own scale. In metres.
  double nookSize = 0;
  /// Spread by area before the faces, and in no nook. A whole region would not do in their place:
  /// one hole joins inside and outside, and their faces then balance.
  std::vector<AirProbe> probes;
};

ProbeSet probeLevel(const Geometry& geometry, const Structure& structure);

/// A seed that lies on a surface, as a spawn point does on its floor, is moved off it into air.
AirProbe lookFromSeed(const Geometry& geometry, InLevel<Vec3d> levelPoint);

/// If most of the bounds is room that sees only back faces, says so.
std::optional<Diagnostic> insideOutWarning(const Geometry& geometry, const ProbeSet& probeSet);

}  // namespace warren
