// A region is air if it holds a seed or a probe that is indoors, or if it is enclosed and its faces
// mostly front into it. When in doubt this chooses air: space that is wrongly solid breaks a game,
// and space that is wrongly empty only costs a little.
#include "compiler/stages/air/air.hpp"

#include "compiler/stages/air/seed_guess.hpp"
#include "compiler/stages/portals/ways.hpp"
#include "compiler/support/buckets.hpp"
#include "compiler/support/parallel.hpp"

namespace warren {
namespace {

class AirFinder {
 public:
  AirFinder(const Geometry& geometry, const Bsp& bsp)
      : geometry_(geometry),
        bsp_(bsp),
        tree_(bsp.tree),
        graph_(bsp.graph),
        air_{{graph_, [](const LeafPortal& /*portal*/) { return true; }}},
        regions_(air_.regions),
        outer_(regions_.outer()),
        fills_(regions_.size(), Fill::Solid) {}

  Air run(const ProbeSet& probeSet, ProgressShare progress) {
    progress.advance(0.3);  // The regions have been flooded.
    fillEnclosedRegions(probeSet);
    for (const AirProbe& seed : probeSet.seeds) {
      // A seed that has strayed behind the walls of a sealed level is no leak.
      const bool hasStrayed = seed.seesBacks() && regionOf(seed) == outer_ && air_.enclosesMainAir;
      if (!hasStrayed) air_.seeds.push_back(plant(seed));
    }
    const std::vector<Seed> indoors = plantIndoorProbes(probeSet);
    if (air_.seeds.empty()) plantGuess(probeSet);

    auto leaks = [&](const Seed& seed) { return regions_.reachesOutside(seed.leaf); };
    std::ranges::copy_if(air_.seeds, back_inserter(air_.leakingSeeds), leaks);
    if (air_.leakingSeeds.empty() && fills_[outer_] == Fill::Air)
      std::ranges::copy_if(indoors, back_inserter(air_.leakingSeeds), leaks);

    followSight();
    progress.advance(0.4);
    for (uint32_t leaf = 0; leaf < graph_.leaves.size(); ++leaf)
      air_.fills.push_back(fills_[regions_.indexOf(leaf)]);
    openThinLeaves();
    return std::move(air_);
  }

 private:
  uint32_t regionOf(const AirProbe& probe) const {
    return regions_.indexOf(tree_.leafAt(probe.point));
  }

  Seed plant(const AirProbe& probe) {
    const Seed seed{probe.point, tree_.leafAt(probe.point)};
    const uint32_t region = regions_.indexOf(seed.leaf);
    if (region != outer_ && fills_[region] == Fill::Solid && probe.isSurelyIndoors())
      air_.pocketSeeds.push_back(seed);
    fills_[region] = Fill::Air;
    return seed;
  }

  void fillEnclosedRegions(const ProbeSet& probeSet) {
    // Faces that are doubled to show from both sides balance exactly, but for rounding.
    constexpr double kBalanced = 0.999;
    // Enclosed air is the main part of the level from this share of the outer faces' area.
    constexpr double kMainShare = 0.25;
    // Rooms whose walls face out are, only if little else is outside. Large blocks look the same.
    constexpr double kMainShareFacingOut = 0.9;

    double enclosedArea = 0;
    for (uint32_t index = 0; index < regions_.size(); ++index) {
      const LeafRegions::Totals& region = regions_[index];
      if (index == outer_) continue;
      if (region.thickness < geometry_.tolerances.sliver ||
          region.frontArea + region.backArea == 0) {
        fills_[index] = Fill::Sliver;
      } else if (region.frontArea > kBalanced * region.backArea) {
        fills_[index] = Fill::Air;
        enclosedArea += region.frontArea;
      }
    }
    double areaFacingOut = 0;
    for (const AirProbe& probe : probeSet.probes) {
      const uint32_t index = regionOf(probe);
      if (!probe.isInTwoSidedRoom() || index == outer_ || fills_[index] == Fill::Air) continue;
      fills_[index] = Fill::Air;
      areaFacingOut += regions_[index].twoSidedBackArea;
    }
    const double outerArea = regions_[outer_].frontArea + regions_[outer_].backArea;
    roomsFaceOut_ = areaFacingOut > kMainShareFacingOut * outerArea;
    air_.enclosesMainAir = roomsFaceOut_ || enclosedArea > kMainShare * outerArea;
  }

  std::vector<Seed> plantIndoorProbes(const ProbeSet& probeSet) {
    // The skin of a kit or of a map's brushes fronts outward, and has deep nooks that look like
    // rooms. Seeds that are shut in say that they are none, and so do rooms that face out.
    const bool isSkin = air_.enclosesMainAir && (roomsFaceOut_ || !air_.seeds.empty()) &&
                        fills_[outer_] != Fill::Air &&
                        regions_[outer_].frontArea > regions_[outer_].backArea;
    std::vector<Seed> indoors;
    for (const AirProbe& probe : probeSet.probes)
      if (probe.isSurelyIndoors() && !(isSkin && regionOf(probe) == outer_))
        indoors.push_back(plant(probe));
    return indoors;
  }

  void plantGuess(const ProbeSet& probeSet) {
    const bool isPlayOutside = !air_.enclosesMainAir;
    auto airOf = [&](const AirProbe& probe) {
      const uint32_t region = regionOf(probe);
      return fills_[region] == Fill::Air || (region == outer_ && isPlayOutside) ? region : kNone;
    };
    std::optional<AirProbe> guess = guessSeed(probeSet.underDome, airOf);
    if (!guess) {
      if (isPlayOutside) fills_[outer_] = Fill::Air;
      guess = guessSeed(probeSet.probes, airOf);
    }
    air_.isSeedGuessed = guess.has_value();
    if (guess) air_.seeds.push_back(plant(*guess));
  }

  /// A step that sight can take into a region, through either a pane or the back of a face.
  struct Step {
    uint32_t region;
    uint32_t portal : 31;  ///< This is the index of a leaf portal for a pane, or of a one-way one.
    bool isPane : 1;
  };

  bool isClip(const LeafPortal& pane) const {
    return !geometry_.tracer.isNear(
        Vec3d(pane.middle), geometry_.tolerances.gap, [&](uint32_t triangle) {
          return geometry_.mesh.kindOf(triangle) == SurfaceKind::SeeThrough;
        });
  }

  /// Opens every region that sight reaches from the air, so that what shows in it has a cell. A
  /// camera can follow where clip is all that is in the way.
  void followSight() {
    using StepFrom = std::pair<uint32_t, Step>;
    const auto throughBacks =
        parallelCollect<StepFrom>(graph_.oneWayPortals.size(), [&](uint32_t index, auto& found) {
          const OneWayLeafPortal& portal = graph_.oneWayPortals[index];
          const uint32_t from = regions_.indexOf(portal.from);
          const uint32_t to = regions_.indexOf(portal.to);
          if (from != to && fills_[to] != Fill::Air) found.push_back({from, {to, index, false}});
        });
    const auto throughPanes =
        parallelCollect<StepFrom>(graph_.portals.size(), [&](uint32_t index, auto& found) {
          const LeafPortal& portal = graph_.portals[index];
          if (portal.barrier != Barrier::Transparent) return;
          const uint32_t front = regions_.indexOf(portal.front);
          const uint32_t back = regions_.indexOf(portal.back);
          found.push_back({front, {back, index, true}});
          found.push_back({back, {front, index, true}});
        });
    const Buckets<Step> steps(regions_.size(), [&](auto add) {
      for (const auto& [from, step] : throughBacks) add(from, step);
      for (const auto& [from, step] : throughPanes) add(from, step);
    });
    std::vector<uint32_t> pending;
    for (uint32_t region = 0; region < regions_.size(); ++region)
      if (fills_[region] == Fill::Air) pending.push_back(region);
    while (!pending.empty()) {
      const uint32_t from = pending.back();
      pending.pop_back();
      for (const Step step : steps[from]) {
        const uint32_t to = step.region;
        if (fills_[to] == Fill::Air) continue;
        const Fill fill = step.isPane && to != outer_ && isClip(graph_.portals[step.portal])
                              ? fills_[from]
                              : Fill::Seen;
        if (fills_[to] >= fill ||
            (!step.isPane && !isInSight(geometry_, bsp_, graph_.oneWayPortals[step.portal])))
          continue;
        fills_[to] = fill;
        pending.push_back(to);
      }
    }
  }

  /// A leaf that no way leads into may still reach far out into a room, as a film across a doorway
  /// does. If it were solid it would hide what lies behind it, so it takes its neighbour's fill.
  void openThinLeaves() {
    auto mayOpen = [&](uint32_t leaf) {
      return !air_.isOpen(leaf) &&
             (air_.fills[leaf] == Fill::Sliver ||
              graph_.leaves[leaf].thickness() < geometry_.tolerances.thinLeaf);
    };
    const auto steps = parallelCollect<
        std::pair<uint32_t, uint32_t>>(graph_.portals.size(), [&](uint32_t index, auto& found) {
      const LeafPortal& portal = graph_.portals[index];
      if (portal.way == std::array{portal.front, portal.back} || portal.back == graph_.outside())
        return;
      if (mayOpen(portal.back)) found.emplace_back(portal.front, portal.back);
      if (mayOpen(portal.front)) found.emplace_back(portal.back, portal.front);
    });
    const Buckets<uint32_t> neighbours(graph_.leaves.size(), [&](auto add) {
      for (const auto& [from, to] : steps) add(from, to);
    });
    std::vector<uint32_t> pending;
    for (uint32_t leaf = 0; leaf < graph_.outside(); ++leaf)
      if (air_.isOpen(leaf) && !neighbours[leaf].empty()) pending.push_back(leaf);
    while (!pending.empty()) {
      const uint32_t from = pending.back();
      pending.pop_back();
      for (const uint32_t to : neighbours[from]) {
        if (air_.isOpen(to)) continue;
        air_.fills[to] = air_.fills[from];
        pending.push_back(to);
      }
    }
  }

  const Geometry& geometry_;
  const Bsp& bsp_;
  const Tree& tree_;
  const LeafGraph& graph_;
  Air air_;
  const LeafRegions& regions_;
  const uint32_t outer_;
  std::vector<Fill> fills_;  ///< Each region has one.
  bool roomsFaceOut_ = false;
};

}  // namespace

Air findAir(const Geometry& geometry, const Bsp& bsp, const ProbeSet& probeSet,
            ProgressShare progress) {
  return AirFinder(geometry, bsp).run(probeSet, progress);
}

}  // namespace warren
