#include "runtime/visibility/part_lister.hpp"

#include "runtime/level/tree_walk.hpp"

namespace warren {

PartLister::PartLister(const LevelData& level)
    : level_(level),
      hasSky_(std::ranges::any_of(level.surfaces, [](auto& surface) { return isSky(surface); })) {
  parts_.reserve(level.parts.size());
}

/// The sky is drawn as if it were far away, so what stands beyond it, in no cell, shows through.
bool PartLister::mayLieBeyondSky(const Bounds& box) const {
  return hasSky_ && !anyCellTouching(level_, box, [](uint32_t) { return true; });
}

void PartLister::list(const PartsData* state, const BoxCuller& volume,
                      Callback<bool(const Bounds&)> mayShow, Lister& lister) {
  parts_.clear();
  if (!state) return;
  for (uint32_t part = 0; part < state->entries.size(); ++part) {
    const PartsData::Entry& entry = state->entries[part];
    if (entry.standing == PartsData::Standing::Off) continue;
    // A shut leaf may stand a little way off its portal, and must show from both sides of that.
    const bool isDoor = part < level_.doorNames.size();
    const Bounds box = entry.bounds.grown(isDoor ? format::kDoorReach : 0);
    if (!volume.mayShow(box) || !(mayShow(box) || mayLieBeyondSky(box))) continue;
    parts_.push_back(part);
    for (const uint32_t surface : format::slice(level_.partSurfaces, level_.parts[part].surfaces))
      lister.lists.addSurface(surface);
  }
}

}  // namespace warren
