#include "runtime/visibility/answer.hpp"

namespace warren {

Answer::Answer(const LevelData& level)
    : level_(level),
      clusterBits_(level.groups.size()),
      groupBits_(format::wordsFor(level.groups.size())),
      surfaceBits_(format::wordsFor(level.surfaces.size())),
      objectBits_(format::wordsFor(level.objectNames.size())) {
  objects.reserve(level.objectNames.size());
  primitives.reserve(level.surfaces.size());
  ranges.reserve(format::clusterCount(level));
}

void Answer::clear() {
  forEachBit(groupBits_, [&](uint32_t group) { clusterBits_[group] = 0; });
  for (std::vector<uint32_t>* bits : {&groupBits_, &surfaceBits_, &objectBits_})
    std::ranges::fill(*bits, 0U);
  objects.clear();
  primitives.clear();
  ranges.clear();
}

void Answer::add(uint32_t group, uint32_t clusterBits) {
  if (clusterBits == 0) return;
  addSurface(level_.groups[group].surface);
  if (listing.grain != Grain::Triangles) return;
  setBit(groupBits_, group);
  clusterBits_[group] |= clusterBits;
}

void Answer::addSurface(uint32_t surface) {
  if (hasBit(surfaceBits_, surface)) return;
  setBit(surfaceBits_, surface);
  const format::Surface& run = level_.surfaces[surface];
  if (listing.grain != Grain::Objects)
    primitives.push_back({run.object,
                          surface < level_.primitives.size() ? level_.primitives[surface] : kNone,
                          run.material});
  if (!hasBit(objectBits_, run.object)) objects.push_back(run.object);
  setBit(objectBits_, run.object);
}

// The draw order is by material, so all that lies between two ranges of one material has it too.
void Answer::addRange(uint32_t firstCluster, uint32_t endCluster, uint32_t material) {
  const uint32_t first = level_.clusters[firstCluster].firstSlot;
  const uint32_t end = level_.clusters[endCluster].firstSlot;
  if (first == end) return;
  if (ranges.empty() || ranges.back().material != material ||
      first - (ranges.back().first + ranges.back().count) > listing.drawCost)
    ranges.push_back({first, 0, material});
  ranges.back().count = end - ranges.back().first;
}

void Answer::finish() {
  forEachBit(groupBits_, [&](uint32_t index) {
    const format::Group& group = level_.groups[index];
    const uint32_t material = level_.surfaces[group.surface].material;
    for (uint64_t bits = clusterBits_[index]; bits != 0;) {
      const auto first = uint32_t(std::countr_zero(bits));
      // Adding the lowest bit carries through its run of ones, and sets the bit after them.
      bits += uint64_t{1} << first;
      addRange(group.firstCluster + first, group.firstCluster + uint32_t(std::countr_zero(bits)),
               material);
      bits &= bits - 1;
    }
  });
}

}  // namespace warren
