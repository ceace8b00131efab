// A region is air if it holds a seed or a probe that is indoors, or if it is enclosed and its
// faces mostly front into it. When in doubt this chooses air: space that is wrongly solid breaks a
// game, and space that is wrongly empty only costs a little.
#include "compiler/stages/sealing/air.hpp"

#include <fmt/format.h>

#include <map>

#include "compiler/stages/sealing/regions.hpp"

namespace warren {
namespace {

/// Enclosed air is the level itself, and no mere closet, from this share of the outer faces' area.
constexpr double kMainShare = 0.25;
/// Play is taken to be indoors if this share of the probes in the main region are.
constexpr double kIndoorShare = 0.125;
/// Faces that are doubled to show from both sides balance exactly, but for rounding.
constexpr double kBalanced = 0.999;

class Labelling {
 public:
  Labelling(const Geometry& geometry, const Bsp& bsp)
      : geometry_(geometry),
        tree_(bsp.tree),
        graph_(bsp.graph),
        regions_(airRegionsOf(graph_)),
        outer_(regions_.indexOf(graph_.outside())),
        isAir_(regions_.size()) {}

  Air run(const ProbeSet& probeSet, std::span<const InLevel<Vec3d>> seeds) {
    const bool enclosesMainAir = markEnclosedAir();
    for (const InLevel<Vec3d>& seed : seeds) plant(seed, enclosesMainAir);
    // The skin of a kit or of a map's brushes fronts outward, and has deep nooks that look like
    // rooms. Seeds that are shut in say that they are none.
    const LeafRegions::Totals& outer = regions_[outer_];
    const bool isSkin = enclosesMainAir && !air_.seeds.empty() && !isAir_[outer_] &&
                        outer.frontArea > outer.backArea;
    std::vector<Seed> indoors;
    for (const AirProbe& probe : probeSet.probes) {
      if (!probe.isSurelyIndoors() || (isSkin && regionOf(seedAt(probe)) == outer_)) continue;
      isAir_[regionOf(indoors.emplace_back(seedAt(probe)))] = true;
    }
    if (air_.seeds.empty()) {
      isAir_[outer_] = isAir_[outer_] || !enclosesMainAir;
      air_.guess = guessSeed(probeSet);
      if (air_.guess) air_.seeds.push_back(*air_.guess);
    }
    auto leaks = [&](const Seed& seed) { return regionOf(seed) == outer_; };
    std::ranges::copy_if(air_.seeds, back_inserter(air_.leakingSeeds), leaks);
    if (air_.leakingSeeds.empty())
      std::ranges::copy_if(indoors, back_inserter(air_.leakingSeeds), leaks);
    if (!air_.leakingSeeds.empty()) seedLargerRooms(probeSet);
    air_.sealed = !isAir_[outer_];
    fillLeaves();
    return std::move(air_);
  }

 private:
  Seed seedAt(const AirProbe& probe) const { return {probe.point, tree_.leafAt(probe.point)}; }
  uint32_t regionOf(const Seed& seed) const { return regions_.indexOf(seed.leaf); }

  bool isSliver(const LeafRegions::Totals& region) const {
    return region.thickness < geometry_.tolerances.sliver;
  }

  bool hasFloor(const Seed& seed) const {
    Vec3d below = geometry_.frame.out(seed.point).value;
    below.y = geometry_.mesh.bounds.value.min.y - geometry_.tolerances.gap;
    return geometry_.tracer.firstHit(seed.point, geometry_.frame.in(InLevel(below))).has_value();
  }

  /// Returns whether that air is the main part of the level.
  bool markEnclosedAir() {
    double enclosedArea = 0;
    for (uint32_t index = 0; index < regions_.size(); ++index) {
      const LeafRegions::Totals& region = regions_[index];
      isAir_[index] =
          index != outer_ && !isSliver(region) && region.frontArea > kBalanced * region.backArea;
      if (isAir_[index]) enclosedArea += region.frontArea;
    }
    return enclosedArea > kMainShare * (regions_[outer_].frontArea + regions_[outer_].backArea);
  }

  void plant(InLevel<Vec3d> levelPoint, bool enclosesMainAir) {
    if (!tree_.box.contains(geometry_.frame.in(levelPoint))) {
      air_.diagnostics.push_back(
          {DiagnosticCode::SeedOutOfBounds,
           "a seed lies far outside the level and is not used; check its units",
           {},
           levelPoint.value});
      return;
    }
    const AirProbe probe = lookFromSeed(geometry_, levelPoint);
    const Seed seed = seedAt(probe);
    if (probe.seesBacks()) {
      air_.diagnostics.push_back(
          {DiagnosticCode::SeedSeesBackFaces,
           fmt::format("a seed sees back faces in {:.0f}% of directions, so it is inside a solid "
                       "or the level is inside out; move it into open space, or flip the faces "
                       "with --flip-winding",
                       100 * probe.backs),
           {},
           geometry_.frame.out(seed.point).value});
      // A seed that has strayed behind the walls of a sealed level is no leak.
      if (regionOf(seed) == outer_ && enclosesMainAir) return;
    } else if (regionOf(seed) == outer_ && enclosesMainAir && !probe.seemsIndoors() &&
               !hasFloor(seed)) {
      air_.diagnostics.push_back(
          {DiagnosticCode::SeedOutside,
           "a seed hangs outside the level's walls, which makes the outside air; "
           "if the level is meant to be sealed, move it into a room",
           {},
           geometry_.frame.out(seed.point).value});
    }
    isAir_[regionOf(seed)] = true;
    air_.seeds.push_back(seed);
  }

  /// In the air with the most probes: the roomiest place indoors, or else the most sheltered.
  std::optional<Seed> guessSeed(const ProbeSet& probeSet) const {
    std::map<uint32_t, std::vector<AirProbe>> byRegion;
    for (const AirProbe& probe : probeSet.probes)
      if (const uint32_t region = regionOf(seedAt(probe));
          isAir_[region] && probe.fronts > probe.backs)
        byRegion[region].push_back(probe);
    if (byRegion.empty()) return {};
    std::vector<AirProbe>& main = std::ranges::max_element(byRegion, {}, [](const auto& entry) {
                                    return entry.second.size();
                                  })->second;
    const bool isPlayIndoors = double(std::ranges::count_if(main, &AirProbe::seemsIndoors)) >=
                               kIndoorShare * double(main.size());
    // Outdoors, the most sheltered of all is some cranny, so the narrowest quarter is passed over.
    std::ranges::stable_sort(main, {}, &AirProbe::medianDistance);
    const auto candidates = std::span(main).subspan(isPlayIndoors ? 0 : main.size() / 4);
    return seedAt(std::ranges::max(candidates, {}, [&](const AirProbe& probe) {
      const double shelter =
          isPlayIndoors ? double(probe.seemsIndoors()) : probe.fronts - probe.backs;
      return std::pair(shelter, probe.medianDistance);
    }));
  }

  /// The smaller half of the probes may stand in shafts and hollow walls.
  void seedLargerRooms(const ProbeSet& probeSet) {
    std::vector<AirProbe> rooms;
    std::ranges::copy_if(probeSet.probes, back_inserter(rooms), [&](const AirProbe& probe) {
      return probe.seemsIndoors() && regionOf(seedAt(probe)) == outer_;
    });
    std::ranges::stable_sort(rooms, std::greater(), &AirProbe::medianDistance);
    air_.roomSeeds = air_.leakingSeeds;
    for (const AirProbe& room : std::span(rooms).first(rooms.size() / 2))
      air_.roomSeeds.push_back(seedAt(room));
  }

  void fillLeaves() {
    DisjointSets sight(regions_.size());
    for (const LeafPortal& portal : graph_.portals)
      if (!portal.letsAirThrough())
        sight.join(regions_.indexOf(portal.front), regions_.indexOf(portal.back));
    std::vector<bool> isSeen(regions_.size());
    for (uint32_t region = 0; region < regions_.size(); ++region)
      if (isAir_[region]) isSeen[sight.find(region)] = true;

    for (uint32_t leaf = 0; leaf < graph_.leaves.size(); ++leaf) {
      const uint32_t region = regions_.indexOf(leaf);
      air_.fills.push_back(isAir_[region]               ? Fill::Air
                           : isSeen[sight.find(region)] ? Fill::Seen
                           : isSliver(regions_[region]) ? Fill::Sliver
                                                        : Fill::Solid);
    }
  }

  const Geometry& geometry_;
  const Tree& tree_;
  const LeafGraph& graph_;
  const LeafRegions regions_;
  const uint32_t outer_;
  std::vector<bool> isAir_;  // by region
  Air air_;
};

}  // namespace

Air findAir(const Geometry& geometry, const Bsp& bsp, const ProbeSet& probeSet,
            std::span<const InLevel<Vec3d>> seeds) {
  return Labelling(geometry, bsp).run(probeSet, seeds);
}

}  // namespace warren
