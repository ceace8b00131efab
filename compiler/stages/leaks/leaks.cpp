#include "compiler/stages/leaks/leaks.hpp"

#include <fmt/format.h>

#include "compiler/stages/leaks/doors.hpp"
#include "compiler/stages/leaks/holes.hpp"
#include "compiler/stages/leaks/inside_out.hpp"

namespace warren {
namespace {

/// Whether a seed hangs in the void round a level that is shut in.
bool isStray(const Findings& findings, const AirProbe& seed) {
  const Geometry& geometry = findings.geometry;
  return findings.air.enclosesMainAir && !seed.seesBacks() && !seed.seemsIndoors() &&
         findings.air.regions.reachesOutside(findings.bsp.tree.leafAt(seed.point)) &&
         !geometry.tracer.firstHit(seed.point, pointBelow(geometry, seed.point));
}

/// Stray seeds unseal a level that has no hole. A cut round them would show one that is not there.
bool hasWayOut(const Findings& findings) {
  const auto strays = std::ranges::count_if(
      findings.probeSet.seeds, [&](const AirProbe& seed) { return isStray(findings, seed); });
  return std::ssize(findings.air.leakingSeeds) > strays;
}

void explainSeeds(const Findings& findings, std::span<const InLevel<Vec3d>> seeds, Report& report) {
  const Geometry& geometry = findings.geometry;
  const Air& air = findings.air;
  auto tell = [&](DiagnosticCode code, std::string message, Vec3d point) {
    report.diagnostics.push_back({code, std::move(message), {}, geometry.frame.out(point).value});
  };
  for (const InLevel<Vec3d>& seed : seeds)
    if (const Vec3d point = geometry.frame.in(seed); !findings.bsp.tree.box.contains(point))
      tell(DiagnosticCode::SeedOutOfBounds,
           "a seed lies far outside the level and is not used; check its units", point);

  for (const AirProbe& seed : findings.probeSet.seeds) {
    if (seed.seesBacks())
      tell(DiagnosticCode::SeedSeesBackFaces,
           fmt::format(
               "a seed sees back faces in {:.0f}% of directions, so it is inside a solid or "
               "the level is inside out; move it into open space or, if it is there already, "
               "flip the faces with --flip-winding",
               100 * seed.backs),
           seed.point);
    else if (isStray(findings, seed))
      tell(DiagnosticCode::SeedOutside,
           "a seed, such as a spawn point or a map's item, hangs outside the level's walls, which "
           "makes the outside air; if the level is meant to be sealed, move it into a room",
           seed.point);
  }

  if (seeds.empty())
    if (const std::optional<Vec3d> room = findInsideOutRoom(findings))
      tell(DiagnosticCode::InsideOut,
           "the level seems to be inside out: from its largest spaces, mostly back faces are in "
           "sight; if it is, flip the faces with --flip-winding",
           *room);
  report.seedsGuessed = air.isSeedGuessed;
  if (air.isSeedGuessed)
    tell(DiagnosticCode::SeedGuessed,
         "no seed or spawn marker says where play is, so a seed was guessed", air.seeds[0].point);
}

/// Reports either the holes of a level that leaks, or the sky as one leak if it was never meant to
/// be closed.
void explainWaysOut(const Findings& findings, Report& report, ProgressShare progress) {
  // Someone could mend this many holes one by one. More, over open ground, are a town's windows.
  constexpr size_t kMostHolesToMend = 32;
  constexpr double kMuchGround = 1.0 / 3;
  // Holes of fewer square metres keep play in a room of more cubic metres, whatever lies beyond.
  constexpr double kDoorwayArea = 1.5;
  constexpr double kRoomVolume = 8;

  const auto& [geometry, structure, probeSet, bsp, air, objects] = findings;
  const Skylight skylight = measureSkylight(geometry, structure, bsp.tree, air);
  progress.advance(0.1);
  report.isOpenToSky =
      skylight.isNearlyEverywhere() && isUnderSky(geometry, structure, air.leakingSeeds[0].point);
  if (!report.isOpenToSky) {
    const Holes holes = findHoles(findings, progress.part(0.9));
    const bool isShutIn = holes.area < kDoorwayArea && holes.volumeWithin >= kRoomVolume;
    const bool isTown =
        skylight.shareOfGround > kMuchGround && holes.leaks.size() > kMostHolesToMend;
    report.isOpenToSky = !isShutIn && (skylight.isNearlyEverywhere() || isTown);
    report.leaks = holes.leaks;
  }
  if (!report.isOpenToSky) return;
  report.leaks = {describeSky(findings, skylight)};
  report.diagnostics.push_back(
      {DiagnosticCode::OpenSky,
       "the level is open to the sky; to seal it, close it over with faces of the kind sky",
       {},
       report.leaks[0].position});
}

}  // namespace

Report explainLeaks(const Findings& findings, std::span<const InLevel<Vec3d>> seeds,
                    ProgressShare progress) {
  Report report;
  Report ofWaysOut;
  std::vector<Diagnostic> ofDoors;
  runSideBySide(
      [&] {
        if (hasWayOut(findings)) explainWaysOut(findings, ofWaysOut, progress.part(0.8));
      },
      [&] {
        explainSeeds(findings, seeds, report);
        progress.advance(0.1);
        ofDoors = checkDoors(findings);
        progress.advance(0.1);
      });
  report.isOpenToSky = ofWaysOut.isOpenToSky;
  report.leaks = std::move(ofWaysOut.leaks);
  std::ranges::move(ofWaysOut.diagnostics, back_inserter(report.diagnostics));
  std::ranges::move(ofDoors, back_inserter(report.diagnostics));
  return report;
}

}  // namespace warren
