// When in doubt this chooses air: space that is wrongly solid breaks a game, and space that is
// wrongly empty only costs a little.
#include "compiler/stages/regions/air.hpp"

#include "compiler/stages/regions/seeds.hpp"

namespace warren {
namespace {

/// A point that sees this share of front faces is indoors.
constexpr double kEnclosed = 0.9;
/// With no such point, one that sees this share will do for tracing leaks.
constexpr double kSheltered = 0.5;
/// Enclosed air is the level itself, and no mere closet, from this share of the outer faces' area.
constexpr double kMainShare = 0.25;

class Labelling {
 public:
  Labelling(const Space& space, const LeafGraph& graph)
      : space_(space),
        graph_(graph),
        regions_(graph, [](const Link& link) { return link.letsAirThrough(); }),
        outer_(regions_.indexOf(graph.outside())),
        isAir_(regions_.size()) {}

  Air run(std::span<const Vec3d> seeds) {
    const bool enclosesMainAir = markEnclosedAir();
    for (Vec3d seed : seeds) plant(seed, enclosesMainAir);
    if (seeds.empty())
      if (auto warning = insideOutWarning(space_, graph_)) air_.warnings.push_back(*warning);
    const bool isAirKnown = enclosesMainAir || !air_.seededLeaves.empty();
    inferOuterSeeds(!isAirKnown);
    isAir_[outer_] = !air_.leakingSeeds.empty() || !isAirKnown;
    air_.sealed = !isAir_[outer_];
    fillLeaves();
    return std::move(air_);
  }

 private:
  bool isSliver(const Regions::Region& region) const {
    return region.thickness < space_.tolerances.sliver;
  }

  /// Returns whether that air is the main part of the level.
  bool markEnclosedAir() {
    double enclosedArea = 0;
    for (uint32_t index = 0; index < regions_.size(); ++index) {
      const Regions::Region& region = regions_[index];
      // Faces that are doubled to show from both sides balance exactly, but for rounding.
      isAir_[index] =
          index != outer_ && !isSliver(region) && region.frontArea > 0.999 * region.backArea;
      if (isAir_[index]) enclosedArea += region.frontArea;
    }
    return enclosedArea > kMainShare * (regions_[outer_].frontArea + regions_[outer_].backArea);
  }

  void plant(Vec3d levelPoint, bool enclosesMainAir) {
    if (!space_.domain.contains(levelPoint)) {
      air_.warnings.push_back({"seed-out-of-bounds",
                               "a seed lies far outside the level and is not used; check its units",
                               {},
                               levelPoint});
      return;
    }
    const Lookout given = placeSeed(space_, levelPoint);
    const uint32_t region = regions_.indexOf(given.seed.leaf);
    if (given.seesBacks()) {
      air_.warnings.push_back(backFaceWarning(space_, given));
      // A seed that has strayed behind the walls of a sound level is no leak.
      if (region == outer_ && enclosesMainAir) return;
    }
    isAir_[region] = true;
    air_.seededLeaves.push_back(given.seed.leaf);
    if (region == outer_) air_.leakingSeeds.push_back(given.seed);
  }

  // The outer skin of a kit fronts outward too, so facing alone does not make outer space air.
  void inferOuterSeeds(bool mustBeAir) {
    std::vector<Lookout> lookouts = surveyRooms(space_, graph_, [&](uint32_t index) {
      const Leaf& leaf = graph_.leaves[index];
      return regions_.indexOf(index) == outer_ && leaf.frontArea > 1.001 * leaf.backArea;
    });
    std::ranges::stable_sort(lookouts, {}, [](const Lookout& l) { return -l.seen.fronts; });
    for (const Lookout& lookout : lookouts) {
      const bool isFirst = air_.leakingSeeds.empty();
      if (lookout.seen.fronts < (isFirst && mustBeAir ? kSheltered : kEnclosed)) break;
      (isFirst ? air_.leakingSeeds : air_.spareSeeds).push_back(lookout.seed);
    }
  }

  void fillLeaves() {
    DisjointSets sight(regions_.size());
    for (const Link& link : graph_.links)
      if (!link.letsAirThrough())
        sight.join(regions_.indexOf(link.front), regions_.indexOf(link.back));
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

  const Space& space_;
  const LeafGraph& graph_;
  const Regions regions_;
  const uint32_t outer_;
  std::vector<bool> isAir_;  // by region
  Air air_;
};

}  // namespace

Air findAir(const Space& space, const LeafGraph& graph, std::span<const Vec3d> seeds) {
  return Labelling(space, graph).run(seeds);
}

}  // namespace warren
