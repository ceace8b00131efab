// The leaf graph says where air can go past the faces, but those are not quite the level: they were
// moved onto shared planes, and the detail is missing. So wherever the graph's answer is in doubt,
// the true triangles have the last word.
#include "compiler/stages/sealing/sealing.hpp"

#include "compiler/stages/sealing/cracks.hpp"
#include "compiler/stages/sealing/doors.hpp"
#include "compiler/stages/sealing/holes.hpp"
#include "compiler/stages/sealing/leak_cut.hpp"
#include "compiler/stages/sealing/plugs.hpp"
#include "compiler/stages/sealing/sky.hpp"

namespace warren {
namespace {

Bsp divideAnew(const Geometry& geometry, const Structure& structure, Boundsd box) {
  const ProgressCallback silent;
  Progress progress(silent);
  Faces faces = makeFaces(geometry, structure);
  Tree tree = buildTree(faces, box, geometry.tolerances, progress);
  LeafGraph graph = cutLeafPortals(geometry, faces, tree, progress);
  return {std::move(faces), std::move(tree), std::move(graph)};
}

/// Each round reaches further round the plugs than the last, so there are few.
Air findAirWithPlugs(const Geometry& geometry, std::span<const InLevel<Vec3d>> seeds,
                     const ProbeSet& probeSet, Structure& structure, Bsp& bsp) {
  constexpr double kGrowthOfReach = 4;
  for (double reach = probeSet.nookSize;; reach *= kGrowthOfReach) {
    closeCracks(geometry, structure, bsp);
    Air air = findAir(geometry, bsp, probeSet, seeds);
    const std::vector<uint32_t> plugs = findPlugs(geometry, structure, bsp, air.leakingSeeds);
    if (plugs.empty()) return air;
    promoteAround(plugs, reach, structure);
    const Boundsd box = bsp.tree.box;
    bsp = {};
    bsp = divideAnew(geometry, structure, box);
  }
}

}  // namespace

Sealing seal(const Geometry& geometry, std::span<const InLevel<Vec3d>> seeds,
             std::span<const SceneObject> objects, Structure& structure, Bsp& bsp, Report& report) {
  const ProbeSet probeSet = probeLevel(geometry, structure);
  Sealing sealing{
      findAirWithPlugs(geometry, seeds, probeSet, structure, bsp), {}, probeSet.nookSize};
  const Air& air = sealing.air;
  sealing.isBeyondHoles.resize(bsp.graph.leaves.size());

  std::ranges::copy(air.diagnostics, back_inserter(report.diagnostics));
  if (seeds.empty())
    if (auto warning = insideOutWarning(geometry, probeSet)) report.diagnostics.push_back(*warning);
  report.seedsGuessed = air.guess.has_value();
  if (air.guess)
    report.diagnostics.push_back(
        {DiagnosticCode::SeedGuessed,
         "no seed or spawn marker says where play is, so a seed was guessed",
         {},
         geometry.frame.out(air.guess->point).value});

  if (auto sky = findOpenSky(geometry, structure, bsp, air)) {
    report.isOpenToSky = sealing.isOpenToSky = true;
    report.diagnostics.push_back(
        {DiagnosticCode::OpenSky,
         "the level is open to the sky; to seal it, close it over with faces of "
         "the kind sky",
         {},
         sky->position});
    report.leaks.push_back(*std::move(sky));
  } else if (!air.leakingSeeds.empty()) {
    sealing.isBeyondHoles = cutAtHoles(bsp.graph, air.roomSeeds);
    report.leaks = describeHoles(geometry, structure, bsp, sealing, objects);
  }
  std::ranges::copy(checkDoors(geometry, bsp, air, objects), back_inserter(report.diagnostics));
  return sealing;
}

}  // namespace warren
