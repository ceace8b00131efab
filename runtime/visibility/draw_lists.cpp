#include "runtime/visibility/draw_lists.hpp"

namespace warren {
namespace {

/// Calls `visit(first, end)` for each run of set bits, in one step for a run of any length.
template <class Visitor>
void forEachRunOfOnes(uint32_t word, Visitor visit) {
  for (uint64_t bits = word; bits != 0; bits &= bits - 1) {
    const auto first = uint32_t(std::countr_zero(bits));
    // Adding the lowest bit carries through its run, and sets the bit after it.
    bits += uint64_t{1} << first;
    visit(first, uint32_t(std::countr_zero(bits)));
  }
}

}  // namespace

DrawLists::DrawLists(const LevelData& level)
    : level_(level),
      clustersOfGroup_(level.groups.size()),
      listedGroups_(format::wordsFor(level.groups.size())),
      listedSurfaces_(format::wordsFor(level.surfaces.size())),
      listedObjects_(format::wordsFor(level.objectNames.size())) {
  objects.reserve(level.objectNames.size());
  primitives.reserve(level.surfaces.size());
  ranges.reserve(format::clusterCount(level));
}

void DrawLists::clear() {
  forEachBit(listedGroups_, [&](uint32_t group) { clustersOfGroup_[group] = 0; });
  for (std::vector<uint32_t>* bits : {&listedGroups_, &listedSurfaces_, &listedObjects_})
    std::ranges::fill(*bits, 0U);
  objects.clear();
  primitives.clear();
  ranges.clear();
}

void DrawLists::addClusters(uint32_t group, uint32_t clusters) {
  if (clusters == 0) return;
  addSurface(level_.groups[group].surface);
  if (listing.grain != Grain::Triangles) return;
  setBit(listedGroups_, group);
  clustersOfGroup_[group] |= clusters;
}

void DrawLists::addSurface(uint32_t surface) {
  if (hasBit(listedSurfaces_, surface)) return;
  setBit(listedSurfaces_, surface);
  const format::Surface& run = level_.surfaces[surface];
  if (listing.grain != Grain::Objects)
    primitives.push_back({run.object,
                          surface < level_.primitives.size() ? level_.primitives[surface] : kNone,
                          run.material});
  if (!hasBit(listedObjects_, run.object)) objects.push_back(run.object);
  setBit(listedObjects_, run.object);
}

// The draw order is by material, so all that lies between two ranges of one material has it too.
void DrawLists::addRange(uint32_t firstCluster, uint32_t endCluster, uint32_t material) {
  const uint32_t first = level_.clusters[firstCluster].firstSlot;
  const uint32_t end = level_.clusters[endCluster].firstSlot;
  if (first == end) return;
  if (ranges.empty() || ranges.back().material != material ||
      first - (ranges.back().first + ranges.back().count) > listing.drawCost)
    ranges.push_back({first, 0, material});
  ranges.back().count = end - ranges.back().first;
}

void DrawLists::makeRanges() {
  forEachBit(listedGroups_, [&](uint32_t index) {
    const format::Group& group = level_.groups[index];
    const uint32_t material = level_.surfaces[group.surface].material;
    forEachRunOfOnes(clustersOfGroup_[index], [&](uint32_t first, uint32_t end) {
      addRange(group.firstCluster + first, group.firstCluster + end, material);
    });
  });
}

}  // namespace warren
